import { expect, test } from 'vitest';
import { oneRule, tea } from '../support/one-rule.js';

const { marks } = oneRule('scaffold-unfilled');

test('marks the marker, in the Map and in the Atlas', () => {
  expect(marks(tea('TODO(skills): steps', { 'pots.md': '- TODO(skills)\n' }))).toEqual([
    'SKILL.md:5:1-5:13 This part of the scaffold is not filled in',
    'pots.md:1:3-1:15 This part of the scaffold is not filled in',
  ]);
});

test.each(['Search for `TODO(skills)`.', 'TODO: steps'])('%j is no marker', (body) => {
  expect(marks(tea(body))).toEqual([]);
});
