import { expect, test } from 'vitest';
import { oneRule, tea } from '../support/one-rule.js';

test('a link to a skill that moved is told where', () => {
  const files = { ...tea('Brew.'), '.gemini/skills/tea/SKILL.md': '-> ../../../tea/SKILL.md' };
  expect(oneRule('symlink-broken').helps(files)).toEqual([
    'Point it at `../../../skills/tea/SKILL.md`, or delete it',
  ]);
});
