import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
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

const kit = { '.claude-plugin/plugin.json': '{ "name": "kit" }', 'commands/pour.md': 'Pour.\n' };

test.each([
  'Run `/kit:taa`.',
  'Use the `kit:taa` skill.',
  'Call Skill(kit:taa).',
  'Skill(skill="kit:taa")',
  '**Sub-skill:** Use kit:taa',
])('knows what its own plugin lacks in %j', (body) => {
  expect(helps({ ...tea(body), ...kit })).toEqual(['Change it to `kit:tea`']);
});

test.each([
  '/kit:tea',
  '/kit:pour',
  '/other:gone',
  '/kit:<name>',
  '/kit:command-name',
  'npm run kit:build',
  'a/kit:latest',
])('accepts %j in a plugin', (text) => {
  expect(marks({ ...tea(`Run \`${text}\`.`), ...kit })).toEqual([]);
});

test.each([
  ['hot-milk', 'Use the hot-milk skill.', 1],
  ['hot-milk', '- `hot-milk`', 1],
  ['milk', 'Run /milk now.', 1],
  ['milk', 'Use the `milk` skill.', 1],
  ['milk', 'Call load_skill("milk").', 1],
  ['milk', 'Add `milk` and stir the milk.', 0],
  ['hot-milk', 'This replaces the `hot-milk` skill.', 0],
  ['hot-milk', 'Use the `hot-milk-foam` skill.', 0],
])('after a branch removes %s, finds it in %j %i times', (name, body, times) => {
  const before = { ...tea(body), [`skills/${name}/SKILL.md`]: map(name) };
  expect(marks(tea(body), { before })).toHaveLength(times);
  expect(marks(before, { before })).toEqual([]);
});
