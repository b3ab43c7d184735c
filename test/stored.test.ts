import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { map } from './support/memory.js';
import { repository, TOP } from './support/repository.js';

// These samples are never regenerated: they stand for files that users have committed.
test('version 1 of the config, the baseline and the approvals is still read', async () => {
  const repo = repository();
  fs.cpSync(path.join(TOP, 'fixtures/stored/v1'), repo.dir, { recursive: true });
  expect(await repo.problems()).toEqual([]);
  expect((await repo.json('lint')).summary).toMatchObject({
    baselined: 3,
    staleBaselineEntries: 0,
  });

  const file = 'skills/invoices/SKILL.md';
  repo.write({ [file]: `${repo.read(file).replace(/^owner.*\n/m, '')}\nMore.\n` });
  expect((await repo.problems()).map((problem) => problem.split(' ')[1]).sort()).toEqual([
    'approval-stale',
    'frontmatter-schema',
    'map-budget',
  ]);
});

describe.each([
  ['.skills-baseline.json', 'findings', ['lint', '--update-baseline']],
  ['.skills-approved.json', 'skills', ['approve']],
])('%s', (name, key, rewrite) => {
  test.each([
    ['is cut short', `{ "version": 1, "${key}": {`, 'Not valid JSON'],
    ['is empty', '', 'is empty'],
    [
      'has merge markers',
      '{\n<<<<<<< HEAD\n=======\n>>>>>>> topic\n}\n',
      ':2:1: The file has merge',
    ],
    ['is of a newer version', '{ "version": 2 }', 'Upgrade'],
    ['has no version', `{ "${key}": {} }`, '`version` must be 1'],
    ['has the wrong shape', `{ "version": 1, "${key}": { "a": 1 } }`, `\`${key}.a\``],
  ])('that %s stops the run, and is left untouched', async (_, text, cause) => {
    const repo = repository({ 'skills/pdf/SKILL.md': map('pdf'), [name]: text });
    for (const args of [['lint'], rewrite]) {
      const { status, stdout, stderr } = await repo.run(args);
      expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
      expect(stderr).toContain(name);
      expect(stderr).toContain(cause);
    }
    expect(repo.read(name)).toBe(text);
  });
});
