import { expect, test } from 'vitest';
import { oneRule, tea } from '../support/one-rule.js';

const { marks, helps } = oneRule('skill-unknown');

test('a call of a skill that is not there gets the nearest name', () => {
  expect(helps(tea('Call load_skill("teas").'))).toEqual(['Change it to `tea`']);
});

test.each([
  'Call load_skill("tea").',
  'Call load_skill("<name>").',
  '```py\nload_skill("pot")\n```',
])('%j is fine', (body) => {
  expect(helps(tea(body))).toEqual([]);
});

test('a path into a root is checked in AGENTS.md', () => {
  expect(marks({ ...tea('Brew.'), 'AGENTS.md': 'Read `skills/pot/SKILL.md`.\n' })).toEqual([
    expect.stringMatching(/^AGENTS.md:1:7.* leads to no skill or file in `skills`$/),
  ]);
});
