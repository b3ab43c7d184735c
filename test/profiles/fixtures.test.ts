import path from 'node:path';
import { expect, test } from 'vitest';
import { lint } from '../../src/index.js';
import { TOP } from '../support/repository.js';

test.each([
  ['neomjs', 2, []],
  ['neo', 2, ['name-shadowed']],
  ['adk-runbooks', 3, []],
  ['botassembly', 4, ['name-shadowed']],
  ['visvoai', 3, []],
])('fixtures/%s is detected, and has no error or warning', async (id, count, notes) => {
  const { skills, findings } = await lint({ cwd: path.join(TOP, 'fixtures', id) });
  expect(skills.filter(({ profiles }) => profiles.includes(id))).toHaveLength(count);
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(
    notes.map((rule) => `info ${rule}`),
  );
});
