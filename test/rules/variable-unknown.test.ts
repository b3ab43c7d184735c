import { expect, test } from 'vitest';
import { fixed, map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { found } = oneRule('variable-unknown');
const runs = (root: string, variable: string, more = '') => ({
  [`${root}/tea/SKILL.md`]: map('tea', {
    body: `Run \`python "${variable}/scripts/brew.py"\`.\n\n${more}`,
  }),
  [`${root}/tea/scripts/brew.py`]: '',
});

test.each([
  '${CLAUDE_SKILL_ROOT}',
  '$SKILL_DIR',
  '${SKILL_PATH}',
  '$CLAUDE_SKILL_DIR',
  '$BASE_DIR',
])("replaces %s with the harness's own variable", (variable) => {
  expect(fixed(runs('.claude/skills', variable))).toEqual(
    runs('.claude/skills', '${CLAUDE_SKILL_DIR}'),
  );
});

test.each([
  ['.codex/skills', '${CLAUDE_SKILL_DIR}'],
  ['skills', '$SKILL_DIR'],
  ['skills', '${CLAUDE_SKILL_ROOT}'],
])('reports, and cannot fix, in %s: %s', (root, variable) => {
  expect(found(runs(root, variable)).map(({ message, fix }) => [message, fix])).toEqual([
    [`Nothing sets \`${variable}\`, so a shell reads it as empty`, undefined],
  ]);
});

test.each([
  ['skills', '${CLAUDE_SKILL_DIR}', ''],
  ['skills', '${ACME_SKILL_DIR}', ''],
  ['.claude/skills', '<skill-dir>', ''],
  ['.claude/skills', '${SKILL_DIR:-.}', ''],
  ['.claude/skills', '$SKILL_DIR', 'SKILL_DIR=$(pwd)'],
  ['.claude/skills', '$SKILL_DIR', '`$SKILL_DIR` is the folder of this file.'],
  ['.claude/skills', '$SKILL_DIR', 'Set $SKILL_DIR first.'],
  ['.claude/skills', '${SKILL_DIR}', '${SKILL_DIR} 是本目录'],
  ['.claude/skills', '$BASE_DIR/out', ''],
])('accepts in %s: %s %s', (root, variable, more) => {
  expect(found(runs(root, variable, more))).toEqual([]);
});
