import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { config, type Files, map } from '../../support/memory.js';
import { repository } from '../../support/repository.js';

const [MAP, MIRROR] = ['skills/pdf/SKILL.md', '.claude/skills/pdf'];
const COPY = `${MIRROR}/SKILL.md`;

function library(copy: boolean, more: Files = {}, to = ['.claude/skills']) {
  const repo = repository({
    [MAP]: map('pdf'),
    'skills/office/docx/SKILL.md': map('docx'),
    ...config({ mirrors: { from: 'skills', to, copy } }),
    ...more,
  });
  const sync = (...flags: string[]) => repo.run(['sync', ...flags]);
  const mirrors = () => fs.readdirSync(repo.at('.claude/skills')).sort();
  return {
    ...repo,
    sync,
    mirrors,
    linkAt: (path: string) =>
      fs.lstatSync(repo.at(path)).isSymbolicLink() && fs.readlinkSync(repo.at(path)),
  };
}

describe.each([
  ['links', false],
  ['copies', true],
])('%s', (_, copy) => {
  test('lint fails until it has run, and a second run changes nothing', async () => {
    const repo = library(copy);
    expect((await repo.run(['lint'])).stdout).toContain('skills sync');
    expect((await repo.sync('--dry-run')).stdout).toContain(MIRROR);
    expect(repo.exists('.claude')).toBe(false);
    await repo.sync();
    expect(repo.linkAt('.claude/skills/docx')).toBe(!copy && '../../skills/office/docx');
    expect(await repo.problems()).toEqual([]);
    expect((await repo.sync()).stdout).toMatch(/^Nothing to change/);
  });

  test.each(['before', 'after'])(
    'drops a mirror %s its removal is committed, and no other skill',
    async (when) => {
      const repo = library(copy, {
        '.claude/skills/own/SKILL.md': map('own'),
        'vendor/x/SKILL.md': map('x'),
        '.claude/skills/x': '-> ../../vendor/x',
      });
      await repo.sync();
      repo.commit();
      repo.remove('skills/pdf');
      if (when === 'after') repo.commit();
      await repo.sync();
      expect(repo.mirrors()).toEqual(['docx', 'own', 'x']);
    },
  );

  test('new, rename, move and remove keep them in step', async () => {
    const repo = library(copy, {
      [MAP]: map('pdf', { body: 'Read [it](a.md).' }),
      'skills/pdf/a.md': 'A.\n',
    });
    await repo.sync();
    const steps: [string[], string[]][] = [
      [
        ['new', 'csv', '--description', 'Use when sorting tables.'],
        ['csv', 'docx', 'pdf'],
      ],
      [
        ['rename', 'pdf', 'kit'],
        ['csv', 'docx', 'kit'],
      ],
      [
        ['move', 'skills/kit/a.md', 'skills/kit/references/b.md'],
        ['csv', 'docx', 'kit'],
      ],
      [
        ['move', 'kit', 'skills/office'],
        ['csv', 'docx', 'kit'],
      ],
      [
        ['move', 'docx', 'attic/'],
        ['csv', 'kit'],
      ],
      [['remove', 'csv'], ['kit']],
    ];
    for (const [args, expected] of steps) {
      repo.commit();
      expect((await repo.run(args)).stderr, args.join(' ')).toBe('');
      expect(repo.mirrors(), args.join(' ')).toEqual(expected);
      expect((await repo.sync()).stdout, args.join(' ')).toMatch(/^Nothing to change/);
    }
    expect(await repo.problems()).toEqual([]);
  });

  test('work that git could not bring back stops everything, until --force', async () => {
    const repo = library(copy, { [COPY]: 'Only here.\n' });
    const { status, stderr } = await repo.sync();
    expect([status, repo.mirrors(), repo.read(COPY)]).toEqual([2, ['pdf'], 'Only here.\n']);
    expect(stderr).toContain(COPY);
    await repo.sync('--force');
    expect(repo.read(COPY)).toBe(map('pdf'));
  });
});

test('a copy follows content, run bits and deletions, and ignores what is generated', async () => {
  const repo = library(true, {
    '.gitignore': '*.log\n',
    'skills/pdf/old/a.md': 'A.\n',
    'skills/pdf/run.sh': 'true\n',
    'skills/pdf/a.log': '',
  });
  await repo.sync();
  repo.commit();
  repo.remove('skills/pdf/old');
  repo.write({ 'skills/pdf/a.bin': new Uint8Array([0, 255]), [`${MIRROR}/b.log`]: 'Mine.' });
  fs.chmodSync(repo.at('skills/pdf/run.sh'), 0o755);
  expect(await repo.problems()).toEqual([`error mirror-missing ${MAP}:1`]);
  await repo.sync();
  expect(fs.readdirSync(repo.at(MIRROR)).sort()).toEqual(['SKILL.md', 'a.bin', 'b.log', 'run.sh']);
  expect(fs.statSync(repo.at(`${MIRROR}/run.sh`)).mode & 0o100).toBe(0o100);
});

test('an ignored copy of a committed version is safe to overwrite', async () => {
  const repo = library(true, { '.gitignore': '.claude/\n' });
  repo.commit();
  await repo.sync();
  repo.write({ [MAP]: map('pdf', { body: 'New.' }) });
  repo.commit();
  expect((await repo.sync()).stderr).toBe('');
  expect(repo.read(COPY)).toContain('New.');
});

test('a skill that was moved into a mirror root is its own', async () => {
  const repo = library(true, { '.claude/skills/.keep': '' });
  repo.commit();
  repo.git('mv', 'skills/pdf', MIRROR);
  await repo.sync();
  expect(repo.read(COPY)).toBe(map('pdf'));
});

test('never writes through a link in a copy', async () => {
  const repo = library(true, { 'notes.md': 'Notes.\n', [COPY]: '-> ../../../notes.md' });
  repo.commit();
  await repo.sync();
  expect([repo.read('notes.md'), repo.read(COPY)]).toEqual(['Notes.\n', map('pdf')]);
});

test('copies for a loader that refuses links', async () => {
  const repo = library(false, {}, ['.claude/skills', '.neo/skills']);
  expect((await repo.sync()).stdout).toContain('`.neo/skills` gets copies');
  expect([repo.linkAt(MIRROR), repo.linkAt('.neo/skills/pdf')]).toEqual([
    '../../skills/pdf',
    false,
  ]);
  expect((await repo.sync()).stdout).toMatch(/^Nothing to change/);
});

test('copies where the system cannot make a link', async () => {
  const repo = library(false);
  const symlink = vi.spyOn(fs, 'symlinkSync').mockImplementation(() => {
    throw Object.assign(new Error('not permitted'), { code: 'EPERM', syscall: 'symlink' });
  });
  onTestFinished(() => symlink.mockRestore());
  expect((await repo.sync()).stdout).toContain('cannot make symbolic links');
  expect([repo.linkAt(MIRROR), repo.read(COPY)]).toEqual([false, map('pdf')]);
  expect(await repo.problems()).toEqual([]);
  expect((await repo.sync()).stdout).toMatch(/^Nothing to change/);
});

test('flags need no config, and may name a root outside the project', async () => {
  const repo = repository({ [MAP]: map('pdf') });
  await repo.run(['sync', '--to', repo.at('~/.claude/skills')]);
  expect(fs.readlinkSync(repo.at(`~/${MIRROR}`))).toBe('../../../repo/skills/pdf');
});

test('a copy outside the project is updated, unless it was edited', async () => {
  const repo = repository({ [MAP]: map('pdf') });
  const sync = () => repo.run(['sync', '--to', repo.at('~/.claude/skills'), '--copy']);
  repo.commit();
  await sync();
  repo.write({ [MAP]: map('pdf', { body: 'New.' }) });
  repo.commit();
  expect((await sync()).stderr).toBe('');
  expect(repo.read(`~/${COPY}`)).toContain('New.');
  repo.write({ [`~/${COPY}`]: 'Mine.' });
  expect((await sync()).stderr).toContain('could not bring back');
});

test.each<[string[], Files, string]>([
  [[], {}, 'Give --to ROOT'],
  [['--to', 'out'], { 'more/skills/b/SKILL.md': map('b') }, 'Give --from ROOT'],
  [['--from', 'skils', '--to', 'out'], {}, 'No skill found in `skils`'],
  [['--from', 'skills/pdf', '--to', 'out'], {}, 'is no root'],
  [['--from', 'skills', '--to', 'skills/pdf/out'], {}, 'one is inside the other'],
  [['--from', 'skills', '--to', '.git/skills'], {}, "git's own"],
  [['--from', 'skills', '--to', 'own/b'], { 'own/b/SKILL.md': map('b') }, 'part of the skill'],
  [
    ['--from', 'skills', '--to', '.claude'],
    { '.claude/skills/b/SKILL.md': map('b') },
    'Did you mean `.claude/skills`',
  ],
  [['--from', 'skills', '--to', 'out', '--copy'], { out: '-> skills' }, 'can hold no copies'],
  [['--from', 'skills', '--to', 'out'], { 'skills/a/pdf/SKILL.md': map('pdf') }, 'would both be'],
  [[], config({ mirrors: { from: 'skills', to: ['../out'] } }), 'inside the project'],
])('refuses %j', async (flags, files, message) => {
  const { status, stderr } = await repository({ [MAP]: map('pdf'), ...files }).run([
    'sync',
    ...flags,
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([false, true])(
  'the source root moves, and its mirrors stay (copies: %s)',
  async (copy) => {
    const repo = library(copy);
    await repo.sync();
    await repo.run(['move', 'skills', 'library']);
    expect(JSON.parse(repo.read('.skillsrc.json')).mirrors.from).toBe('library');
    expect([repo.read(COPY), await repo.problems()]).toEqual([map('pdf'), []]);
  },
);

test.each([
  ['rename ocr scan', ['SKILL.md', 'scan']],
  ['move ocr skills/', ['SKILL.md']],
  ['remove ocr', ['SKILL.md']],
  ['remove skills/pdf/ocr', ['SKILL.md']],
])('a nested skill and its copy are one: %s', async (command, left) => {
  const repo = library(true, { 'skills/pdf/ocr/SKILL.md': map('ocr') });
  await repo.sync();
  repo.commit();
  expect((await repo.run(command.split(' '))).stderr).toBe('');
  expect(fs.readdirSync(repo.at(MIRROR)).sort()).toEqual(left);
  expect((await repo.sync()).stdout).toMatch(/^Nothing to change/);
});

test('a project that is one skill is told that it has no root', async () => {
  const repo = repository({ 'SKILL.md': map('pdf') });
  expect((await repo.run(['sync', '--to', '.claude/skills'])).stderr).toContain('is one skill');
});
