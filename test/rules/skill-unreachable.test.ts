import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { lines } = oneRule('skill-unreachable');
const inRoot = (root: string, extra: string) => ({
  [`${root}/tea/SKILL.md`]: map('tea', { extra }),
});
const BOTH = 'disable-model-invocation: true\nuser-invocable: false';

test.each(['.claude/skills', '.github/skills'])('both flags in %s', (root) => {
  expect(lines(inRoot(root, BOTH))).toEqual([
    expect.stringMatching(/SKILL\.md:5 No one can invoke `tea`/),
  ]);
});

test.each([
  ['.claude/skills', 'user-invocable: false'],
  ['.claude/skills', 'user-invocable: false\npaths: "*.ts"'],
  ['.codex/skills', BOTH],
])('someone can in %s with %j', (root, extra) => {
  expect(lines(inRoot(root, extra))).toEqual([]);
});

test('a skill that the settings turn off is meant to be off', () => {
  const settings = { '.claude/settings.json': '{ "skillOverrides": { "tea": "off" } }' };
  expect(lines({ ...inRoot('.claude/skills', 'user-invocable: false'), ...settings })).toEqual([]);
});

test('in Codex, a skill that must be named, and shares its name', () => {
  const manual = {
    ...inRoot('.agents/skills', ''),
    '.agents/skills/tea/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
  };
  expect(lines(manual)).toEqual([]);
  expect(lines({ ...manual, ...inRoot('.codex/skills', '') })).toEqual([
    expect.stringMatching(/openai\.yaml:2 .*`\.codex\/skills\/tea\/SKILL\.md` has the same name/),
  ]);
});

test('text that another skill reads by its path is hidden on purpose', () => {
  const reader = { '.claude/skills/pot/SKILL.md': map('pot', { body: 'Read `../tea/SKILL.md`.' }) };
  expect(lines({ ...inRoot('.claude/skills', BOTH), ...reader })).toEqual([]);
});
