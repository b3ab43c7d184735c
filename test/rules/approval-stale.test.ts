import { expect, test } from 'vitest';
import { oneRule, tea } from '../support/one-rule.js';

const { marks } = oneRule('approval-stale');

const approvals = { '.skills-approved.json': '{ "version": 1, "skills": {} }' };

test('asks for approval only once the file of approvals exists', () => {
  expect(marks(tea('Brew.'))).toEqual([]);
  expect(marks({ ...tea('Brew.'), ...approvals })).toEqual([
    'SKILL.md:1:1-1:1 Skill has not been approved',
  ]);
});

test('no comment silences it', () => {
  expect(marks({ ...tea('<!-- skills-disable approval-stale -->'), ...approvals })).toHaveLength(1);
});
