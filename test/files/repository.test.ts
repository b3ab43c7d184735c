// States that real repositories get into.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { locateTarget } from '../../src/project/locate.js';
import { LiveProject, openProject } from '../../src/project/project.js';
import { config, map } from '../support/memory.js';
import { repository } from '../support/repository.js';

const DEMO = 'skills/demo/SKILL.md';
const skill = (dir: string, body = 'Go.') => ({
  [`${dir}/SKILL.md`]: map(dir.split('/').at(-1), { body, description: `Use when ${dir}.` }),
});
const faulty = (dir: string) => skill(dir, 'Read [it](gone.md).');
const dangling = (dir: string) => `error link-dangling ${dir}/SKILL.md:5`;
const errors = async (repo, ...args: string[]) =>
  (await repo.problems(...args)).filter((row: string) => row.startsWith('error'));
const open = (cwd: string) => openProject({ cwd });

function committed(files) {
  const repo = repository(files);
  repo.git('add', '--all', '--force');
  repo.commit();
  return repo;
}

function addSubmodule(repo, folder: string, files) {
  repo.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    '-q',
    'add',
    committed(files).dir,
    folder,
  );
  repo.commit();
  const git = (...args: string[]) =>
    repo.git('-C', folder, '-c', 'user.name=a', '-c', 'user.email=a@example.invalid', ...args);
  return { git, commit: () => [git('add', '-A'), git('commit', '-qm', 'Change')] };
}

/** Writes every tracked file anew, as a clone with these settings would. */
function checkOutWith(repo, settings: Record<string, string>) {
  for (const [key, value] of Object.entries(settings)) repo.git('config', key, value);
  for (const file of repo.git('ls-files').trim().split('\n')) fs.unlinkSync(repo.at(file));
  repo.git('checkout', '-q', '--', '.');
}

describe('what the project holds', () => {
  test('a tracked skill, though ignored, and not its untracked neighbour', async () => {
    const repo = committed({
      '.gitignore': '.claude/\n*.log\n',
      ...skill('.claude/skills/team', '[a](gone.md) [b](made.log)'),
    });
    repo.write(faulty('.claude/skills/mine'));
    expect(await repo.problems()).toEqual([dangling('.claude/skills/team')]);
  });

  test('approval covers a tracked file that is ignored, and no untracked one', async () => {
    const repo = committed({
      ...skill('skills/demo'),
      '.gitignore': 'lib/\n',
      'skills/demo/lib/a.py': '1',
    });
    await repo.run(['approve']);
    repo.write({ 'skills/demo/lib/cache.bin': 'x' });
    expect(await errors(repo)).toEqual([]);
    repo.write({ 'skills/demo/lib/a.py': '2' });
    expect(await errors(repo)).toEqual([`error approval-stale ${DEMO}:1`]);
  });

  test("not what the repository ignores above the project, but what only the user's lists do", async () => {
    const repo = committed({
      '.gitignore': 'out/\n',
      'agent/.skillsrc.json': '{}',
      ...skill('agent/skills/a', '[x](../../../out/x.md)'),
    });
    repo.write({
      ...faulty('agent/out/b'),
      ...faulty('agent/skills/c'),
      '.git/info/exclude': 'c/\n',
    });
    expect(await errors(repo, 'agent')).toEqual([dangling('agent/skills/c')]);
  });

  test('all of a project that the repository around it ignores', async () => {
    const repo = repository({
      '.gitignore': '*\n',
      'tmp/.skillsrc.json': '{}',
      ...faulty('tmp/skills/a'),
    });
    const { stdout } = await repo.run(['lint'], { cwd: 'tmp' });
    expect(stdout).toContain('link-dangling');
  });

  test('a root that holds only ignored files', () => {
    const repo = repository({ '.gitignore': '.DS_Store\n', '.neo/skills/.DS_Store': '' });
    expect(
      open(repo.dir)
        .workspace()
        .roots.map(({ path }) => path),
    ).toEqual(['.neo/skills']);
  });

  test('a submodule, under its own ignore rules, but no other checkout', async () => {
    const repo = committed({ ...faulty('skills/own'), '.gitignore': 'draft/\n' });
    addSubmodule(repo, 'library', { ...faulty('kept'), '.gitignore': 'kept/\nlocal/\n' });
    repo.git('worktree', 'add', '-q', 'topic');
    repo.write({ ...faulty('library/local'), ...faulty('library/draft') });
    expect(await errors(repo)).toEqual(
      ['library/draft', 'library/kept', 'skills/own'].map(dangling),
    );
  });

  test('clones in a folder that is no repository', async () => {
    const repo = repository(faulty('skills/a'));
    fs.renameSync(repo.at('.git'), repo.at('skills/a/.git'));
    expect(await errors(repo)).toEqual([dangling('skills/a')]);
  });

  test("no Markdown in macOS's `._` files", async () => {
    const repo = repository({
      ...skill('skills/demo'),
      'skills/demo/._SKILL.md': '\0\x05\x16\x07',
    });
    expect(await errors(repo)).toEqual([]);
  });
});

describe('what git makes of a file', () => {
  test('which pattern keeps it out', () => {
    const repo = committed({
      '.gitignore': '# Ours\r\n*.log\r\n',
      'a/.gitignore': 'out/\n!keep.log\n',
      'old.log': '',
    });
    const { files } = open(repo.dir).workspace();
    expect(
      ['new.log', 'a/out/deep/x', 'a/keep.log', 'old.log'].map((path) => files.ignoredBy(path)),
    ).toEqual([
      { file: '.gitignore', line: 2, pattern: '*.log' },
      { file: 'a/.gitignore', line: 1, pattern: 'out/' },
      undefined,
      undefined,
    ]);
    expect(['a', 'old.log', 'new.log'].map((path) => files.isTracked(path))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test.each([
    ['true', [true, true]],
    ['false', [true, false]],
  ])('whether it ships with its run bit, with core.fileMode=%s', (fileMode, expected) => {
    const repo = committed({ 'in-git.sh': 'a', 'on-disk.sh': 'b' });
    repo.git('config', 'core.fileMode', fileMode);
    repo.git('update-index', '--chmod=+x', 'in-git.sh');
    fs.chmodSync(repo.at('on-disk.sh'), 0o755);
    const { files } = open(repo.dir).workspace();
    expect(['in-git.sh', 'on-disk.sh'].map((path) => files.isExecutable(path))).toEqual(expected);
  });

  test('whether it could be brought back', () => {
    const repo = committed({
      'a/same': '1',
      'a/"odd\nname': '2',
      'a/edited': '3',
      'a/link': '-> same',
    });
    repo.write({ 'a/edited': '4', 'a/deep/new': '5', 'a/copy': '1', 'a/new-link': '-> same' });
    expect(open(repo.dir).unrecoverable(['a'])).toEqual(['a/deep/new', 'a/edited', 'a/new-link']);
    repo.remove('.git');
    expect(open(repo.dir).unrecoverable(['a/same', 'gone'])).toEqual(['a/same']);
  });

  test('an open project asks again after a change on disk, and not after a buffer edit', () => {
    const repo = committed(skill('skills/demo'));
    repo.write({ 'new.txt': '' });
    const project = new LiveProject(locateTarget(repo.dir), { cwd: repo.dir });
    const isTracked = () => project.current.workspace().files.isTracked('new.txt');
    expect(isTracked()).toBe(false);
    repo.git('add', '-A');
    project.setBuffer(DEMO, 'Typed.');
    expect(isTracked()).toBe(false);
    project.invalidate('.git/index');
    expect(isTracked()).toBe(true);
  });
});

describe.each([[['--staged']], [['--base', 'HEAD']]])('the past, for %j', (flags) => {
  test('has the commit of a submodule that was recorded then', async () => {
    const repo = committed(skill('skills/own'));
    const library = addSubmodule(repo, 'library', { ...faulty('old'), ...skill('edited') });
    repo.write({ ...faulty('library/fresh'), ...faulty('library/edited') });
    library.commit();
    repo.git('add', '-A');
    expect(await errors(repo, ...flags)).toEqual(['library/edited', 'library/fresh'].map(dangling));
  });

  test('excuses nothing in a submodule that lacks that commit', async () => {
    const repo = committed(skill('skills/own'));
    addSubmodule(repo, 'library', faulty('old'));
    repo.git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},library`);
    repo.git('commit', '-qm', 'Point at a commit that was never fetched');
    repo.git('add', '-A');
    expect(await errors(repo, ...flags)).toEqual([dangling('library/old')]);
  });

  test('has its own config and baseline', async () => {
    const repo = repository({
      ...faulty('skills/a'),
      ...faulty('skills/b'),
      ...config({ ignore: ['skills/b'] }),
    });
    await repo.run(['lint', '--update-baseline']);
    repo.write(faulty('skills/old'));
    repo.commit();
    repo.git('rm', '-q', '.skillsrc.json', '.skills-baseline.json');
    expect(await errors(repo, ...flags)).toEqual(['skills/a', 'skills/b'].map(dangling));
  });

  test("is judged by today's config if its own was broken", async () => {
    const repo = committed({ ...faulty('skills/a'), '.skillsrc.json': '{' });
    repo.write({ ...config({}), ...faulty('skills/b') });
    repo.git('add', '-A');
    expect(await errors(repo, ...flags)).toEqual([dangling('skills/b')]);
  });

  test('does not excuse an error by a warning', async () => {
    const path = '.claude/skills/demo/SKILL.md';
    const repo = committed({ [path]: map('demo', { description: 'Sorts: fast' }) });
    repo.write({ '.agents/skills/demo': '-> ../../.claude/skills/demo' });
    repo.git('add', '-A');
    expect(await errors(repo, ...flags)).toEqual([`error frontmatter-syntax ${path}:3`]);
  });
});

describe('--base', () => {
  const NEO = '.neo/skills/audit';

  test.each([
    ['core.autocrlf', {}, { 'core.autocrlf': 'true' }],
    ['an attribute', { '.gitattributes': '*.md eol=crlf\n' }, {}],
  ])('does not blame a branch for the CRLF that %s asks for', async (_, files, settings) => {
    const repo = committed({ ...skill(NEO), ...files });
    checkOutWith(repo, settings);
    expect(await errors(repo)).toEqual([`error file-encoding ${NEO}/SKILL.md:1`]);
    expect(await errors(repo, '--base', 'HEAD')).toEqual([]);
    fs.appendFileSync(repo.at(`${NEO}/SKILL.md`), 'More.\r\n');
    expect(await errors(repo, '--base', 'HEAD')).toEqual([]);
  });

  test('blames it for CRLF that it brings', async () => {
    const repo = committed(skill(NEO));
    repo.write({ [`${NEO}/SKILL.md`]: repo.read(`${NEO}/SKILL.md`).replaceAll('\n', '\r\n') });
    expect(await errors(repo, '--base', 'HEAD')).toEqual([`error file-encoding ${NEO}/SKILL.md:1`]);
  });

  test('follows a link that core.symlinks=false checked out as a file', async () => {
    const repo = committed({ 'base/demo.md': map('demo'), [DEMO]: '-> ../../base/demo.md' });
    checkOutWith(repo, { 'core.symlinks': 'false' });
    expect(await errors(repo, '--base', 'HEAD')).toEqual([]);
    repo.write({ 'base/demo.md': map('demo', { body: '[x](gone.md)' }) });
    expect(await errors(repo, '--base', 'HEAD')).toEqual([dangling('skills/demo')]);
  });

  test.each(['--assume-unchanged', '--skip-worktree'])(
    'sees an edit that %s hides from git',
    async (flag) => {
      const repo = committed(skill('skills/demo'));
      repo.git('update-index', flag, DEMO);
      repo.write(faulty('skills/demo'));
      expect(await errors(repo, '--base', 'HEAD')).toEqual([dangling('skills/demo')]);
    },
  );
});

describe('during a merge', () => {
  function merging() {
    const repo = committed({
      ...skill('skills/demo'),
      'docs/api.md': 'x\n',
      'docs/index.md': 'y\n',
    });
    repo.git('branch', 'topic');
    repo.write({ ...faulty('skills/theirs'), ...skill('skills/reader', '[x](../../docs/api.md)') });
    repo.commit();
    repo.git('switch', '-q', 'topic');
    repo.remove('docs/api.md');
    repo.commit();
    repo.git('merge', '-q', '--no-commit', 'main');
    return repo;
  }

  test.each([[['--staged']], [['--base', 'main']]])(
    '%j reports only what neither side had',
    async (flags) => {
      expect(await errors(merging(), ...flags)).toEqual([dangling('skills/reader')]);
    },
  );
});

test('--staged says that a link target is only not staged', async () => {
  const repo = repository(skill('skills/demo', '[x](guide.md)'));
  repo.git('add', '-A');
  repo.write({ 'skills/demo/guide.md': 'x\n' });
  expect((await repo.json('lint', '--staged')).findings).toMatchObject([
    { rule: 'link-dangling', help: 'Run `git add skills/demo/guide.md`' },
  ]);
});

test("a repository that git refuses gets git's reason and remedy", async () => {
  const repo = committed({ ...skill('skills/demo'), '.gitignore': 'out/\n' });
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
  for (const flags of [['--staged'], ['--base', 'HEAD']])
    expect(await repo.run(['lint', ...flags], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/dubious ownership.*safe\.directory/),
    });
  expect(await repo.run(['lint'], { env })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('safe.directory'),
  });
});

test('an old finding about the catalog of a plugin at the top is not new', async () => {
  const repo = committed({
    ...skill('skills/demo'),
    '.claude-plugin/plugin.json': '{ "name": "kit" }',
    ...config({ rules: { 'catalog-budget': ['error', { characters: 1 }] } }),
  });
  expect(await errors(repo)).toEqual([`error catalog-budget ${DEMO}:3`]);
  expect(await errors(repo, '--base', 'HEAD')).toEqual([]);
});

describe('what is not checked out', () => {
  const files = {
    ...skill('skills/demo', 'Read [it](../../docs/api.md#one).'),
    ...faulty('more/skills/far'),
    'docs/api.md': '# One\n',
  };
  const sparse = (repo) => repo.git('sparse-checkout', 'set', '--sparse-index', 'skills');

  test('--base does not take what a sparse checkout leaves out for deleted', async () => {
    const repo = committed(files);
    sparse(repo);
    expect(await errors(repo)).toEqual([dangling('skills/demo')]);
    expect(await errors(repo, '--base', 'HEAD')).toEqual([]);
    expect((await repo.json('diff', '--base', 'HEAD')).skills).toEqual([]);
  });

  test('--base sees what a branch broke outside a sparse checkout', async () => {
    const repo = committed(files);
    repo.write(faulty('more/skills/fresh'));
    repo.commit();
    sparse(repo);
    expect(await errors(repo, '--base', 'HEAD~1')).toEqual([dangling('more/skills/fresh')]);
  });

  test.each([
    ['a sparse checkout', sparse],
    ['a missing submodule', (repo) => repo.git('submodule', 'deinit', '--force', 'vendor')],
  ])('the baseline and the approvals keep the skills of %s', async (_, leaveOut) => {
    const repo = committed(skill('skills/demo'));
    repo.write(faulty('more/skills/far'));
    addSubmodule(repo, 'vendor', faulty('skills/lib'));
    const record = async () => {
      await repo.run(['lint', '--update-baseline']);
      await repo.run(['approve']);
      return [repo.read('.skills-baseline.json'), repo.read('.skills-approved.json')];
    };
    const before = await record();
    repo.commit();
    leaveOut(repo);
    expect(await record()).toEqual(before);
  });
});

test.each([
  ['rm', 'vendor'],
  ['mv', 'vendor', 'library'],
])('a link into a submodule is newly dead after git %s', async (...command) => {
  const repo = committed(skill('skills/demo', 'Read [it](../../vendor/api.md).'));
  addSubmodule(repo, 'vendor', { 'api.md': '# One\n' });
  repo.git(...command);
  for (const flags of [['--staged'], ['--base', 'HEAD']])
    expect(await errors(repo, ...flags)).toEqual([dangling('skills/demo')]);
});

test.each(['.git/info/exclude', '~/.config/git/ignore'])(
  'rename does not move a skill to where %s hides it',
  async (list) => {
    const repo = committed({ ...skill('ours/skills/demo'), 'ours/.skillsrc.json': '{}' });
    repo.write({ [list]: 'b*/\n!book/\n' });
    const rename = (name: string) => repo.run(['rename', 'demo', name], { cwd: 'ours' });
    expect(await rename('build')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Git would ignore `skills/build/SKILL.md` (`b*/` at '),
    });
    expect((await rename('book')).status).toBe(0);
  },
);

test('lint says what it skipped when git is missing or the index is damaged', async () => {
  const repo = committed({ ...skill('skills/demo'), ...faulty('out/x'), '.gitignore': 'out/\n' });
  const { stderr } = await repo.run(['lint'], { env: { PATH: repo.at('~/') } });
  expect(stderr).toMatch(/was skipped\. Cannot run git/);
  repo.write({ '.git/index': 'x' });
  expect((await repo.run(['lint'])).stderr).toMatch(/was skipped\..*index/);
});

test('--base names the cause when there is no commit, or it is given a range', async () => {
  const repo = repository(skill('skills/demo'));
  expect((await repo.run(['lint', '--base', 'HEAD'])).stderr).toContain('no commit yet');
  repo.commit();
  expect((await repo.run(['lint', '--base', 'main...HEAD'])).stderr).toContain('takes one branch');
});
