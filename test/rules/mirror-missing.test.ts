import { describe, expect, test } from 'vitest';
import { config, type Files, findings, fixed, map, problems } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { found } = oneRule('mirror-missing');
const unlinked = {
  ...config({ rules: { 'mirror-missing': 'error' } }),
  '.agents/skills/tea/SKILL.md': map('tea'),
};

test('--fix makes a required link', () => {
  expect(found(unlinked)).toMatchObject([{ message: 'The link `.claude/skills/tea` is missing' }]);
  expect(fixed(unlinked)['.claude/skills/tea']).toBe('-> ../../.agents/skills/tea');
});

test('a copy in its place is never overwritten', () => {
  const files = { ...unlinked, '.claude/skills/tea/SKILL.md': map('tea') };
  expect(found(files)).toMatchObject([
    { message: expect.stringContaining('is a copy'), fix: undefined },
  ]);
});

describe("with the config's `mirrors`", () => {
  const [MAP, MIRROR] = ['skills/tea/SKILL.md', '.claude/skills/tea'];
  const LINK = { [MIRROR]: '-> ../../skills/tea' };
  const mirrored = (files: Files, copy = false) => ({
    ...config({ mirrors: { from: 'skills', to: ['.claude/skills'], copy } }),
    [MAP]: map('tea'),
    ...files,
  });

  test.each<[string, Files]>([
    ['a link', LINK],
    ['a copy that is up to date', { [`${MIRROR}/SKILL.md`]: map('tea') }],
    ['a linked root', { '.claude/skills': '-> ../skills' }],
    ['a mirror that git ignores', { '.gitignore': '.claude/\n' }],
    ["the root's own skill", { ...LINK, '.claude/skills/own/SKILL.md': map('own') }],
  ])('%s will do', (_, files) => {
    expect(problems(mirrored(files))).toEqual([]);
  });

  test.each<[string, Files, boolean?]>([
    [`The mirror \`${MIRROR}\` is missing`, {}],
    [
      'differs in `SKILL.md` and `a.txt`',
      { [`${MIRROR}/SKILL.md`]: map('tea', { body: 'Old.' }), [`${MIRROR}/a.txt`]: '' },
    ],
    ['Link points to `../tea`', { [MIRROR]: '-> ../tea' }],
    ['mirrors is gone', { ...LINK, '.claude/skills/old': '-> ../../skills/old' }],
    ['asks for a copy', LINK, true],
  ])('%s is the one finding', (message, files, copy) => {
    expect(findings(mirrored(files, copy))).toMatchObject([
      {
        severity: 'error',
        message: expect.stringContaining(message),
        help: expect.stringContaining('`skills sync`'),
      },
    ]);
  });
});

test('a source that is not there is told once, on the config', () => {
  const files = {
    ...config({ mirrors: { from: 'skils', to: ['.claude/skills'] } }),
    'skills/tea/SKILL.md': map('tea'),
    'skills/pot/SKILL.md': map('pot'),
  };
  expect(problems(files)).toEqual(['error mirror-missing .skillsrc.json:1:20']);
});
