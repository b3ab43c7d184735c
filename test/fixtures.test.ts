import { expect, test } from 'vitest';
import { lint } from '../src/index.js';
import { TOP } from './support/repository.js';

test('the healthy library has no finding, even under the strict preset', async () => {
  expect(await lint({ cwd: `${TOP}/fixtures/library` })).toMatchObject({
    findings: [],
    summary: { skills: 3 },
  });
});

test('each skill of the faulty library has its one fault', async () => {
  const { findings } = await lint({ cwd: `${TOP}/fixtures/faulty` });
  expect(findings.map(({ file, rule }) => `${file.split('/')[1]}: ${rule}`)).toEqual([
    'cut-short: frontmatter-misread',
    'dead-link: link-dangling',
    'dead-path: path-dangling',
    'forgotten-page: reference-orphan',
    'hidden-by-colon: frontmatter-syntax',
    'misnamed: name-matches-directory',
    'swollen-map: map-holds-atlas',
    'too-free: capability-grant',
    'wrong-case: reference-case',
  ]);
});
