import { expect, test } from 'vitest';
import { config, fixed, map, open, problems } from '../support/memory.js';

const demo = { 'skills/demo/SKILL.md': map('demo') };
/** Each view as "path in root as profile". */
const views = (files) =>
  open(files).workspace.skills.map(
    ({ path, root, harness }) => `${path} in ${root.path} as ${harness.id}`,
  );
const DEMO = 'skills/demo/SKILL.md in skills as agentskills';

test('a root is the nearest folder named skills, or else the parent', () => {
  expect(
    views({
      'skills/.curated/a/SKILL.md': map('a'),
      'lib/b/SKILL.md': map('b'),
      'c/SKILL.md': map('c'),
    }),
  ).toEqual([
    'c/SKILL.md in  as agentskills',
    'lib/b/SKILL.md in lib as agentskills',
    'skills/.curated/a/SKILL.md in skills as agentskills',
  ]);
});

test('ignored folders hold no skills', () => {
  const hidden = ['out/a', 'node_modules/b', '.git/c', 'vendor/d', 'docs/tmp/e', 'house'].map(
    (dir) => [`${dir}/SKILL.md`, 'x'],
  );
  const rules = {
    '.gitignore': '/out/\n',
    'docs/.gitignore': 'tmp\n',
    ...config({ ignore: ['vendor/**'], template: './house' }),
  };
  expect(views({ ...demo, ...rules, ...Object.fromEntries(hidden) })).toEqual([DEMO]);
});

test('a nearer .gitignore can take a folder back', () => {
  expect(views({ ...demo, '.gitignore': 'demo\n', 'skills/.gitignore': '!demo\n' })).toEqual([
    DEMO,
  ]);
});

test('a mirror is the same skill, seen by another profile', () => {
  for (const mirror of [
    { '.claude/skills': '-> ../skills' },
    { '.claude/skills/demo': '-> ../../skills/demo' },
    { '.claude/skills/demo/SKILL.md': '-> ../../../skills/demo/SKILL.md' },
  ]) {
    expect(views({ ...demo, ...mirror })).toEqual([
      DEMO,
      'skills/demo/SKILL.md in .claude/skills as claude-code',
    ]);
  }
});

test('a Map that links to a plain file is a skill where the link is', () => {
  expect(
    views({ 'base/demo.md': map('demo'), 'skills/demo/SKILL.md': '-> ../../base/demo.md' }),
  ).toEqual([DEMO]);
});

test('link cycles end', () => {
  const loops = {
    'skills/demo/up': '-> ..',
    'skills/self': '-> .',
    'a/to-b': '-> ../b',
    'b/to-a': '-> ../a',
  };
  expect(views({ ...demo, ...loops })).toEqual([DEMO]);
  expect(problems({ ...demo, ...loops })).toEqual([]);
});

test('a dead link is reported in a root or a skill, and nowhere else', () => {
  const dead = {
    'skills/old': '-> ../nowhere',
    'skills/demo/a.md': '-> b.md',
    'skills/demo/x': '-> x',
    'src/old': '-> ../nowhere',
  };
  expect(problems({ ...demo, ...dead })).toEqual(
    ['skills/demo/a.md', 'skills/demo/x', 'skills/old'].map(
      (path) => `error symlink-broken ${path}:1:1`,
    ),
  );
});

test('a file belongs to its nearest Map', () => {
  const { workspace } = open({
    ...demo,
    'skills/demo/a.md': '',
    'skills/demo/inner/SKILL.md': map('inner'),
    'skills/demo/inner/b.md': '',
  });
  expect(workspace.skills.map(({ files }) => files.map(({ name }) => name))).toEqual([
    ['SKILL.md', 'a.md'],
    ['SKILL.md', 'b.md'],
  ]);
});

test.each(['skill.md', 'Skill.md', 'SKILL.MD'])('%s is linted, reported and renamed', (name) => {
  const text = map('demo', { body: '[x](no.md)' });
  const file = `skills/demo/${name}`;
  expect(problems({ [file]: text })).toEqual([
    `error entry-filename ${file}:1:1`,
    `error link-dangling ${file}:5:1`,
  ]);
  expect(fixed({ [file]: text })).toEqual({ 'skills/demo/SKILL.md': text });
});

test('a page that is merely called skill.md is no skill', () => {
  expect(
    views({
      ...demo,
      'docs/skill.md': '# What a skill is\n',
      'skills/demo/references/skill.md': map('x'),
    }),
  ).toEqual([DEMO]);
});

test('a copy of a skill made with `...` has its lazy members too', () => {
  const [skill] = open({ 'skills/demo/SKILL.md': map('demo') }).workspace.skills;
  expect({ ...skill }).toMatchObject({
    name: 'demo',
    map: { path: skill.path },
    links: expect.any(Function),
  });
});
