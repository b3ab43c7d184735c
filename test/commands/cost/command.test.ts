import { describe, expect, test } from 'vitest';
import { config, map } from '../../support/memory.js';
import { repository } from '../../support/repository.js';
import { library, referenceCount, steps } from './support.js';

const MAP = 'skills/pdf/SKILL.md';
const names = (items) => items.map(({ name, audience }) => name ?? audience);

describe('skills cost', () => {
  const files = {
    ...library('.claude/skills', 2),
    [MAP]: map('pdf', { body: 'नमस्ते दुनिया' }),
    'skills/pdf/forms.md': steps(2),
    'skills/csv/SKILL.md': map('csv'),
    ...config({ audiences: { clerk: { skills: ['csv'] } } }),
  };

  test('prints the terminal report, or writes a file without colour', async () => {
    const repo = repository(files);
    const { status, stdout } = await repo.run(['cost']);
    expect([status, stdout.split('\n')[0]]).toEqual([0, '4 skills, in o200k_base tokens']);
    const written = await repo.run(['cost', '--output', 'out/cost.txt'], {
      env: { NO_COLOR: '', FORCE_COLOR: '1' },
    });
    expect([written.stdout, repo.read('out/cost.txt')]).toEqual(['', stdout]);
  });

  test('a file selects its skill, and the whole catalogs that hold it', async () => {
    const { skills, catalogs } = await repository(files).json('cost', 'skills/pdf/forms.md');
    expect(names(skills)).toEqual(['pdf']);
    expect(catalogs).toMatchObject([{ audience: 'skills', skills: ['csv', 'pdf'] }]);
  });

  test('--for keeps to one audience, and counts what `catalog` prints', async () => {
    const repo = repository(files);
    const { skills, catalogs } = await repo.json('cost', '--for', 'clerk');
    expect([names(skills), names(catalogs)]).toEqual([['csv'], ['clerk']]);
    const printed = (await repo.run(['catalog', '--for', 'clerk'])).stdout.slice(0, -1);
    expect(catalogs[0].tokens).toBe(referenceCount(printed));
  });

  test('paths are from the working folder', async () => {
    const { stdout } = await repository(files).run(['cost', 'pdf', '--format', 'json'], {
      cwd: 'skills',
    });
    expect(JSON.parse(stdout).skills[0].path).toBe('pdf/SKILL.md');
  });

  test('--tokenizer and --context-window replace the config', async () => {
    const repo = repository({
      ...files,
      ...config({ tokenizer: 'o200k_base', contextWindow: 50_000 }),
    });
    const report = await repo.json(
      'cost',
      '--tokenizer',
      'cl100k_base',
      '--context-window',
      '1000000',
    );
    expect(report.tokenizer).toBe('cl100k_base');
    expect(report.skills.at(-1).map).toBe(referenceCount(files[MAP], 'cl100k_base'));
    expect(report.skills.at(-1).map).not.toBe(referenceCount(files[MAP]));
    expect(report.catalogs[0].budget.limit).toBe(30_000);
  });

  test.each([
    [['--for', 'clark'], '`clerk`'],
    [['--context-window', '0'], 'whole number'],
    [['--context-window', '200k'], 'whole number'],
    [['--tokenizer', 'gpt2'], 'cl100k_base'],
    [['nowhere'], 'nowhere'],
  ])('refuses %j', async (args, cause) => {
    expect(await repository(files).run(['cost', ...args])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });
});

describe('--base', () => {
  const BROKEN = map('pdf', { body: '[Forms](gone.md)' });
  const branched = (files) => {
    const repo = repository(files);
    repo.commit();
    repo.git('switch', '-qc', 'topic');
    return repo;
  };
  const statuses = (report) => report.changes.map(({ name, status }) => `${name} ${status}`);

  test('compares with the merge base, takes in uncommitted work, and changes nothing', async () => {
    const repo = branched(library('skills', 4));
    repo.git('switch', '-q', 'main');
    repo.write({ 'skills/later/SKILL.md': map('later') });
    repo.commit();
    repo.git('switch', '-q', 'topic');
    repo.remove('skills/s0');
    repo.commit();
    repo.write({ 'skills/s1/staged.md': steps(1) });
    repo.git('add', '-A');
    repo.write({ 'skills/s2/né en été.md': steps(1), [MAP]: BROKEN });

    const state = () => [
      repo.read('.git/index'),
      repo.git('--no-optional-locks', 'status', '-sb', '--ignored'),
      repo.git('reflog'),
    ];
    const untouched = state();
    expect(statuses(await repo.json('cost', '--base', 'main'))).toEqual([
      'pdf added',
      's1 changed',
      's2 changed',
      's0 removed',
    ]);
    expect(await repo.problems('--base', 'main')).toEqual([`error link-dangling ${MAP}:5`]);
    expect(statuses(await repo.json('cost', 'skills/s1', '--base', 'main'))).toEqual([
      's1 changed',
    ]);
    expect(state()).toEqual(untouched);
  });

  test('reports the removal of the last skill', async () => {
    const repo = branched({ [MAP]: map('pdf') });
    repo.remove('skills');
    expect(statuses(await repo.json('cost', '--base', 'main'))).toEqual(['pdf removed']);
  });

  test('sees no change in a CRLF checkout', async () => {
    const repo = branched({
      [MAP]: BROKEN,
      ...config({ rules: { 'growth-budget': ['error', { bytes: 0, tokens: 0 }] } }),
    });
    repo.write({ [MAP]: BROKEN.replaceAll('\n', '\r\n') });
    expect((await repo.json('cost', '--base', 'main')).changes).toEqual([]);
    expect(await repo.problems('--base', 'main')).toEqual([]);
  });

  test('works for a project in a subfolder of the repository', async () => {
    const repo = branched({
      'app/.skillsrc.json':
        '{ "rules": { "docs-not-updated": ["error", { "docs": ["doc.md"] }] } }',
      'app/doc.md': 'Old.\n',
      [`app/${MAP}`]: BROKEN,
      ...library('skills', 1),
    });
    repo.write({ [`app/${MAP}`]: `${BROKEN}More.\n`, 'skills/s0/more.md': 'More.\n' });
    const json = async (command) =>
      JSON.parse(
        (await repo.run([command, '--base', 'main', '--format', 'json'], { cwd: 'app' })).stdout,
      );
    expect((await json('cost')).changes).toMatchObject([{ path: MAP, status: 'changed' }]);
    expect((await json('lint')).findings).toMatchObject([{ file: MAP, rule: 'docs-not-updated' }]);
    repo.write({ 'app/doc.md': 'New.\n' });
    expect((await json('lint')).findings).toEqual([]);
  });

  test('works for a project that the branch created', async () => {
    const repo = branched({ 'README.md': 'Hello.\n' });
    repo.write({ 'app/.skillsrc.json': '{}', [`app/${MAP}`]: map('pdf') });
    expect(statuses(await repo.json('cost', 'app', '--base', 'main'))).toEqual(['pdf added']);
  });

  test('lint reports what a deletion broke in an untouched file', async () => {
    const repo = branched({
      [MAP]: map('pdf', { body: '[Old](gone.md)\n\n[Cells](../csv/cells.md)' }),
      'skills/csv/SKILL.md': map('csv'),
      'skills/csv/cells.md': 'Cells.\n',
    });
    repo.remove('skills/csv/cells.md');
    expect(await repo.problems('--base', 'main')).toEqual([`error link-dangling ${MAP}:7`]);
  });

  test('lint does not report an old finding that moved with its skill', async () => {
    const repo = branched({ [MAP]: BROKEN, 'skills/pdf/a.md': '[B](b.md)\n' });
    repo.git('mv', 'skills/pdf', 'skills/docs');
    repo.git('mv', 'skills/docs/a.md', 'skills/docs/c.md');
    repo.write({
      'skills/docs/SKILL.md': map('docs', {
        description: 'Use when working with pdf.',
        body: '# Docs\n\n[Forms](gone.md)',
      }),
    });
    expect(await repo.problems()).toHaveLength(2);
    expect(await repo.problems('--base', 'main')).toEqual([]);
  });

  test('lint does not report an old overlap with a skill that was renamed', async () => {
    const description = 'Extract text and tables from PDF files. Use when the user mentions forms.';
    const twin = (name) => ({ [`skills/${name}/SKILL.md`]: map(name, { description }) });
    const repo = branched({ ...twin('first'), ...twin('second') });
    repo.remove('skills/first');
    repo.write(twin('earlier'));
    expect(await repo.problems()).toEqual(['warning description-overlap skills/second/SKILL.md:3']);
    expect(await repo.problems('--base', 'main')).toEqual([]);
  });

  test('lint does not report an old finding that stands outside its skill', async () => {
    const repo = branched({
      '.agents/skills/pdf/SKILL.md': map('pdf'),
      '.agents/skills/csv/SKILL.md': map('csv'),
      '.claude/skills/csv': '-> ../../.agents/skills/csv',
      '.claude/skills/pdf': '-> ../../.agents/skills/csv',
      ...config({ rules: { 'mirror-missing': ['error', { folder: '.claude/skills' }] } }),
    });
    expect(await repo.problems()).toContain('error mirror-missing .claude/skills/pdf:1');
    expect(await repo.problems('--base', 'main')).toEqual([]);
  });

  test('lint reports a catalog that was over budget only if it grew, wherever it moved', async () => {
    const repo = branched(library('old/.claude/skills', 10, 900));
    repo.git('mv', 'old', 'new');
    expect(await repo.problems('--base', 'main')).toEqual([]);
    repo.write({ 'new/.claude/skills/pdf/SKILL.md': map('pdf') });
    expect((await repo.json('lint', '--base', 'main')).findings).toMatchObject([
      { rule: 'catalog-budget', message: expect.stringContaining('grown from 9,069 characters') },
    ]);
  });

  test('lint reports a second finding like one in the baseline', async () => {
    const repo = repository({ [MAP]: BROKEN });
    await repo.run(['lint', '--update-baseline']);
    repo.commit();
    repo.write({ [MAP]: `${BROKEN}\n[Again](gone.md)\n` });
    expect(await repo.problems('--base', 'main')).toEqual([`error link-dangling ${MAP}:7`]);
  });

  describe.each(['cost', 'lint'])('%s exits 2 with the fix', (command) => {
    const refusal = (fix) => ({ status: 2, stdout: '', stderr: expect.stringContaining(fix) });

    test('for a missing ref', async () => {
      const repo = branched({ [MAP]: map('pdf') });
      expect(await repo.run([command, '--base', 'origin/trunk'])).toEqual(
        refusal('git fetch origin trunk'),
      );
    });

    test('for a missing commit, which is no branch to fetch', async () => {
      const repo = branched({ [MAP]: map('pdf') });
      expect(await repo.run([command, '--base', 'HEAD~9'])).toEqual(refusal('run `git fetch`.'));
    });

    test('for a shallow clone', async () => {
      const repo = branched({ [MAP]: map('pdf') });
      repo.write(library('skills', 1));
      repo.commit();
      repo.git('clone', '-q', '--depth=1', '--no-single-branch', `file://${repo.dir}`, '../clone');
      for (const base of ['origin/main', 'HEAD~1'])
        expect(await repo.run([command, '--base', base], { cwd: '../clone' })).toEqual(
          refusal('fetch-depth: 0'),
        );
    });

    test('outside a repository', async () => {
      const repo = repository({ [MAP]: map('pdf') });
      repo.remove('.git');
      expect(await repo.run([command, '--base', 'main'])).toEqual(
        refusal('needs a git repository'),
      );
    });
  });
});
