import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { profiles } from '../../src/profiles/index.js';
import { TOP } from '../support/repository.js';

const read = (file: string) => fs.readFileSync(path.join(TOP, file), 'utf8');

test('no code outside src/profiles has a profile id as a value, which a branch on one would need', () => {
  const sources = ['src', 'rules']
    .flatMap((dir) =>
      fs
        .readdirSync(path.join(TOP, dir), { recursive: true })
        .map((file) => path.join(dir, String(file))),
    )
    .filter((file) => file.endsWith('.ts') && !file.startsWith(path.join('src', 'profiles')));
  expect(sources.length).toBeGreaterThan(0);
  expect(
    sources.filter((file) => profiles.some(({ id }) => read(file).includes(`'${id}'`))),
  ).toEqual([]);
});

test("every profile has a row in the manual's table", () => {
  const page = read('docs/profiles.md');
  expect(
    profiles.map(({ id }) => id).filter((id) => !new RegExp(`^\\| \`${id}\` +\\|`, 'm').test(page)),
  ).toEqual([]);
});
