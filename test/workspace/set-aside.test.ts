import { expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/config/config.js';
import { buildWorkspace } from '../../src/workspace/workspace.js';
import { type Files, map, open, problems, treeOf } from '../support/memory.js';

const pdf = { 'skills/pdf/SKILL.md': map('pdf') };
const plugin = { '.claude-plugin/plugin.json': '{ "name": "office" }' };
const kinds = (files: Files, options = {}) =>
  open(files, options).workspace.setAside.map(({ kind }) => kind);
const beside = (dir: string, name: string, parts = {}) => ({
  ...pdf,
  [`${dir}/SKILL.md`]: map(name, parts),
});

test.each([
  ['docs/ja-JP/skills/pdf', 'pdf'],
  ['docs/skills/tr/pdf', 'pdf'],
  ['docs/zh-Hant-TW/pdf', 'PDF 工具'],
  ['docs-zh/pdf', 'pdf'],
  ['es-419/docs/pdf', 'pdf'],
  ['i18n/pt_BR/skills/pdf', 'pdf'],
  ['translations/japanese/pdf-ja', 'pdf-ja'],
  ['locales/ko', 'pdf'],
  ['skills/pdf/i18n/zh-CN', 'pdf-zh-cn'],
])('%s, named %s, is a translation', (dir, name) => {
  const files = beside(dir, name, { description: '説明: 壊れた', body: '[a](a.md)' });
  expect(kinds(files)).toEqual(['translation']);
  expect(problems(files)).toEqual([]);
});

test.each([
  ['template', 'your-skill-name'],
  ['template', 'template-skill'],
  ['skills/_template', 'anything'],
  ['skill-template', '<name>'],
  ['templates/basic', '{{name}}'],
  ['cookiecutter/{{cookiecutter.slug}}', 'x'],
  ['skills/pdf/assets/skill-template', 'my-skill'],
])('%s, named %s, is a template', (dir, name) => {
  expect(kinds(beside(dir, name))).toEqual(['template']);
});

test.each([
  ['docs/ja-JP/skills/csv', 'csv'],
  ['docs/go/skills/pdf', 'pdf'],
  ['docs/skills/pdf', 'pdf'],
  ['fr/skills/pdf', 'pdf'],
  ['skills/docs/it/pdf', 'pdf'],
  ['docs/ja/.claude/skills/pdf', 'pdf'],
  ['.claude/skills/_template', 'your-skill-name'],
  ['skills/template', 'template'],
  ['skills/template', 'mail-template'],
  ['templates/skills/deploy', 'deploy'],
  ['skills/my-skill', 'my-skill'],
])('%s, named %s, is a skill', (dir, name) => {
  expect(kinds(beside(dir, name))).toEqual([]);
});

test("in a plugin's folder, what counts is whether the plugin looks there", () => {
  const files = { ...plugin, ...beside('docs/ja/skills/pdf', 'pdf') };
  expect(kinds(files)).toEqual(['translation']);
  expect(kinds(files, { profiles: ['codex'] })).toEqual(['translation']);
  expect(kinds({ ...plugin, ...beside('skills/_template', 'my-skill') })).toEqual([]);
});

test('of copies that are all under a locale, the English one is the skill', () => {
  const files = { 'i18n/de/pdf/SKILL.md': map('pdf'), 'i18n/en/pdf/SKILL.md': map('pdf') };
  expect(open(files).workspace.skills.map(({ dir }) => dir)).toEqual(['i18n/en/pdf']);
});

test('a project that is nothing but a template is linted', () => {
  expect(kinds({ 'template/SKILL.md': map('my-skill') })).toEqual([]);
});

test.each([
  ['skills/_template', 0],
  ['docs', 0],
  ['skills', 1],
])('naming %s leaves %i aside there', (path, amount) => {
  const tree = treeOf({ ...beside('skills/_template', 'x'), ...beside('docs/ja/pdf', 'pdf') });
  const { setAside } = buildWorkspace({ tree, config: DEFAULT_CONFIG, named: [path] });
  expect(setAside.filter((each) => each.path.startsWith(path))).toHaveLength(amount);
});
