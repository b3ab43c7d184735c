import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import * as library from '../src/index.js';
import { config, map } from './support/memory.js';
import { repository, TOP } from './support/repository.js';

const { lint, openRegistry, SkillsError } = library;
const fixture = (name: string) => path.join(TOP, 'fixtures', name);

test('the exports are these three', () => {
  expect(Object.keys(library).sort()).toEqual(['SkillsError', 'lint', 'openRegistry']);
});

test("the manual's example prints what the manual says", () => {
  const page = fs.readFileSync(path.join(TOP, 'docs/library.md'), 'utf8');
  const [, code, printed] = /```js\n(.*?)```.*?```text\n(.*?)```/s.exec(page);
  const args = ['--input-type=module', '--eval', code];
  expect(execFileSync(process.execPath, args, { cwd: TOP, encoding: 'utf8' })).toBe(printed);
});

describe('lint', () => {
  const broken = {
    'skills/a/SKILL.md': map('a', { body: '[B](b.md)' }),
    'skills/c/SKILL.md': map('c'),
  };

  test('gives what the command prints', async () => {
    const repo = repository(broken);
    const report = await lint({ cwd: repo.dir });
    expect(report.summary.errors).toBe(1);
    expect(report).toEqual(await repo.json('lint'));
  });

  test('takes paths and profiles', async () => {
    const report = await lint({
      cwd: repository(broken).dir,
      paths: ['skills/c'],
      profiles: ['neo'],
    });
    expect(report).toMatchObject({ skills: [{ name: 'c', profiles: ['neo'] }], findings: [] });
  });

  test("can leave the project's code alone", async () => {
    const cwd = repository({ ...broken, ...config({ plugins: ['./gone.js'] }) }).dir;
    await expect(lint({ cwd })).rejects.toThrow(SkillsError);
    expect((await lint({ cwd, plugins: false })).summary.skills).toBe(2);
  });
});

describe('a registry', () => {
  test('lists by category, and makes a catalog of chosen skills after a prompt', () => {
    const skills = openRegistry({ cwd: fixture('adk-runbooks') });
    expect(skills.list({ category: 'common' }).map(({ name }) => name)).toEqual([
      'close-case',
      'enrich-indicator',
    ]);
    expect(skills.catalog({ skills: ['triage_alert'], prompt: 'Be brief.' })).toBe(
      'Be brief.\n\n### Available Skills (Progressive Disclosure)\n\n- **`triage-alert`**: Use when a new alert needs a verdict.',
    );
    expect(skills.catalog({ skills: [] })).toBe('');
  });

  test('loads a Map with its arguments, then a resource', () => {
    const skills = openRegistry({ cwd: fixture('visvoai') });
    expect(skills.load('release-notes', { named: { since: 'v1' } })).toContain(
      '--oneline v1..HEAD',
    );
    expect(skills.resource('release-notes', 'format.md')).toMatch(/^# Format\n/);
    expect(skills.expand('$standup')).toBe('$standup');
  });

  test("a stage's prompt is what the harness passes on: no frontmatter and no comments", () => {
    const cwd = repository({
      'ASSEMBLY.md': '---\n---\n',
      'flows/a/FLOW.md': '---\n---\n',
      'flows/a/01-go.md': '---\nlocal-context: ignore\n---\nGo.<!-- A note. -->\n',
    }).dir;
    expect(openRegistry({ cwd }).catalog({ prompt: true })).toBe('Go.');
  });
});

test.each([
  ['folder', () => openRegistry({ cwd: fixture('gone') })],
  ['folder to lint', () => lint({ cwd: fixture('gone') })],
  ['path', () => lint({ cwd: fixture('neo'), paths: ['gone'] })],
  ['config', () => openRegistry({ cwd: fixture('neo'), config: 'gone' })],
  ['profile', () => openRegistry({ cwd: fixture('neo'), profiles: ['gone'] })],
  ['audience', () => openRegistry({ cwd: fixture('neo'), audience: 'gone' })],
  ['skill', () => openRegistry({ cwd: fixture('neo') }).load('gone')],
  ['chosen skill', () => openRegistry({ cwd: fixture('neo') }).catalog({ skills: ['gone'] })],
  ['resource', () => openRegistry({ cwd: fixture('neo') }).resource('review', 'gone')],
])('an unknown %s is a SkillsError that names it', async (what, act) => {
  const failure = Promise.resolve().then(act);
  await expect(failure).rejects.toThrow(SkillsError);
  await expect(failure).rejects.toThrow(/gone/);
  await expect(failure).rejects.toHaveProperty('code', what === 'profile' ? 'usage' : 'not-found');
});

test.each([
  ['config', { '.skillsrc.json': '{' }, {}],
  ['config', { '.skills-baseline.json': '{}' }, {}],
  ['plugin', config({ plugins: ['./gone.js'] }), {}],
  ['git', {}, { base: 'gone' }],
])('a SkillsError has the code %s', async (code, files, options) => {
  const cwd = repository({ 'skills/a/SKILL.md': map('a'), ...files }).dir;
  await expect(lint({ cwd, ...options })).rejects.toHaveProperty('code', code);
});
