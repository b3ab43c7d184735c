import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { GLOBAL_OPTIONS } from '../../src/commands/command.js';
import { commands } from '../../src/commands/index.js';
import { builtInRules } from '../../src/project/rules.js';
import { config, findings } from '../support/memory.js';
import { TOP } from '../support/repository.js';

const DIR = 'skills/create-skill';
const files = Object.fromEntries(
  fs
    .readdirSync(path.join(TOP, DIR), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.posix.join(DIR, ...name.split(path.sep)))
    .map((file) => [file, fs.readFileSync(path.join(TOP, file), 'utf8')]),
);
const code = Object.values(files).flatMap((text) =>
  [...text.matchAll(/`([^`\n]+)`/g)].map(([, span]) => span),
);

test.each([
  [[]],
  [['claude-code', 'claude-api', 'codex', 'gemini', 'copilot', 'cursor', 'opencode']],
])('passes the strict preset with profiles %j', (profiles) => {
  expect(Object.keys(files)).toContain(`${DIR}/SKILL.md`);
  expect(findings({ ...files, ...config({ extends: 'skillsrc:strict' }) }, { profiles })).toEqual(
    [],
  );
});

test('teaches only commands and flags that exist', () => {
  const taught = code.filter((span) => /^skills \w/.test(span)).map((span) => span.split(' '));
  expect(taught.map(([, name]) => name)).toEqual(
    expect.arrayContaining(commands.map(({ name }) => name)),
  );
  for (const [, name, ...words] of taught) {
    const command = commands.find((each) => each.name === name);
    expect(command, name).toBeDefined();
    for (const flag of words.filter((word) => word.startsWith('--')))
      expect({ ...GLOBAL_OPTIONS, ...command.options }).toHaveProperty(flag.slice(2));
  }
  const options = Object.assign({}, GLOBAL_OPTIONS, ...commands.map((each) => each.options));
  for (const span of code.filter((each) => each.startsWith('--')))
    expect(options).toHaveProperty(span.slice(2).split(' ')[0]);
});

test('names only rules that exist', () => {
  const table = files[`${DIR}/references/mending.md`].match(/^\| `[^|]+/gm).join('');
  expect(builtInRules.map(({ id }) => id)).toEqual(expect.arrayContaining(table.match(/[a-z-]+/g)));
});
