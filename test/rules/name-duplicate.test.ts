import { expect, test } from 'vitest';
import { findings, map, problems } from '../support/memory.js';
import { oneRule, skillIn } from '../support/one-rule.js';

test('namesakes clash in one root, on the later path', () => {
  expect(findings({ ...skillIn('skills/b/pdf'), ...skillIn('skills/a/pdf') })).toMatchObject([
    {
      rule: 'name-duplicate',
      file: 'skills/b/pdf/SKILL.md',
      line: 2,
      message: expect.stringContaining('skills/a/pdf/SKILL.md'),
    },
  ]);
});

test('namesakes in two roots or two plugins do not clash', () => {
  const plugin = (name: string) => ({
    [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }),
    ...skillIn(`${name}/skills/status`),
  });
  expect(
    problems({
      ...plugin('a'),
      ...plugin('b'),
      ...skillIn('en/skills/pdf'),
      ...skillIn('fr/skills/pdf'),
    }),
  ).toEqual([]);
});

test('namesakes in two places name the root that links to both', () => {
  const files = {
    'a/skills/pot/SKILL.md': map('pot'),
    'b/skills/pot/SKILL.md': map('pot'),
    '.codex/skills/one': '-> ../../a/skills/pot',
    '.codex/skills/two': '-> ../../b/skills/pot',
  };
  expect(oneRule('name-duplicate').marks(files)).toEqual([
    expect.stringContaining('and `.codex/skills` loads both'),
  ]);
});
