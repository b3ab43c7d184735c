import { expect, test } from 'vitest';
import { problems } from '../support/memory.js';
import { oneRule, tea } from '../support/one-rule.js';

test('a link to a skill that moved is told where', () => {
  const files = { ...tea('Brew.'), '.gemini/skills/tea/SKILL.md': '-> ../../../tea/SKILL.md' };
  expect(oneRule('symlink-broken').helps(files)).toEqual([
    'Point it at `../../../skills/tea/SKILL.md`, or delete it',
  ]);
});

test.each([
  ['.claude/skills', '../skills'],
  ['.claude/skills/tea', '../../skills/tea'],
  ['.claude/skills/tea/SKILL.md', '../../../skills/tea/SKILL.md'],
  ['.claude/skills/gone/SKILL.md', '../../../skills/gone/SKILL.md'],
  ['skills/tea/scripts', '../../tools'],
  ['skills/tea/brew.py', '../../tools/brew.py'],
])('%s that was checked out as plain text has one finding', (path, target) => {
  expect(problems({ ...tea('Brew.'), 'tools/brew.py': '', [path]: target })).toEqual([
    `error symlink-broken ${path}:1:1`,
  ]);
});

test('a short file is not a link', () => {
  const files = tea('Brew.', { VERSION: '1.2', 'next.md': 'SKILL.md', 'note.md': 'note.md' });
  expect(problems(files)).toEqual([]);
});
