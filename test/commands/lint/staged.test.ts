import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CONFIG_NAME } from '../../../src/config/config.js';
import { lintWorkspace } from '../../../src/lint/lint.js';
import { selectStaged } from '../../../src/lint/select-staged.js';
import { builtInRules } from '../../../src/project/rules.js';
import { APPROVALS_NAME } from '../../../src/workspace/approvals.js';
import { config, findings, map, open } from '../../support/memory.js';
import { BIN, repository } from '../../support/repository.js';

const [PDF, OCR] = ['skills/pdf/SKILL.md', 'skills/ocr/SKILL.md'];
const GUIDE = 'skills/pdf/references/guide.md';
const pdf = (body: string) => ({ [PDF]: map('pdf', { body }) });
const ocr = (body: string) => ({ [OCR]: map('ocr', { body, description: 'Use when scanning.' }) });
const linked = { ...pdf('Read [it](references/guide.md).'), [GUIDE]: '# Forms\n' };
const dangling = (file: string) => `error link-dangling ${file}:5`;

describe('what a commit selects', () => {
  const keyOf = ({ rule, owner, subject }) => `${rule} ${owner} ${subject}`;

  /** @param changes `undefined` deletes a file. */
  function commit(before, changes) {
    const after = Object.fromEntries(
      Object.entries({ ...before, ...changes }).filter(([, text]) => text !== undefined),
    );
    const changed = Object.keys(changes).filter((path) => before[path] !== after[path]);
    const { workspace } = open(after);
    const selection = selectStaged(
      workspace,
      { paths: changed, redirects: false, before: () => open(before).workspace },
      [CONFIG_NAME, APPROVALS_NAME],
    );
    const settings = { rules: builtInRules, selection, withPlugins: false };
    const known = findings(before).map(keyOf);
    return {
      reported: lintWorkspace(workspace, settings).map(keyOf),
      brought: findings(after)
        .map(keyOf)
        .filter((key) => !known.includes(key)),
    };
  }

  const withExamples = builtInRules.filter(({ docs, needsBase }) => docs.good && !needsBase);
  test.each(withExamples)('all that each file of the examples of $id can break', ({ docs }) => {
    const examples = [docs.good, docs.bad];
    for (const before of examples)
      for (const path of Object.keys({ ...docs.good, ...docs.bad }))
        for (const text of [undefined, ...examples.map((files) => files[path])]) {
          const clashes = Object.keys(before).some(
            (other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`),
          );
          if (clashes) continue;
          const { reported, brought } = commit(before, { [path]: text });
          expect(reported, path).toEqual(expect.arrayContaining(brought));
        }
  });

  const shared = { ...pdf('Read [it](guide.md).'), 'docs/guide.md': 'Fine.\n' };
  test.each([
    [
      "a deleted file of another skill's",
      { ...linked, ...ocr('[x](../pdf/references/guide.md)') },
      { [GUIDE]: undefined },
    ],
    [
      "a renamed heading of another skill's",
      { ...linked, ...ocr('[x](../pdf/references/guide.md#forms)') },
      { [GUIDE]: '# Fields\n' },
    ],
    [
      'a deleted skill',
      { ...pdf('Fine.'), ...ocr('[x](../pdf/SKILL.md)'), 'AGENTS.md': `Read \`${PDF}\`.\n` },
      { [PDF]: undefined },
    ],
    [
      'a deleted file outside any skill',
      { ...pdf('[x](../../docs/caf%C3%A9%20(1).png)'), 'docs/café (1).png': 'x' },
      { 'docs/café (1).png': undefined },
    ],
    [
      'a file of the skill around it',
      {
        ...linked,
        'skills/pdf/sub/SKILL.md': map('sub', {
          description: 'Use when signing.',
          body: '[x](../references/guide.md)',
        }),
      },
      { [GUIDE]: undefined },
    ],
    [
      'the target of a linked file',
      { ...shared, 'skills/pdf/guide.md': '-> ../../docs/guide.md' },
      { 'docs/guide.md': '[x](no.md)\n' },
    ],
    [
      'the loss of the target of a link',
      { ...pdf('[x](run.sh)'), 'skills/pdf/run.sh': '-> ../../bin/go', 'bin/go': 'x' },
      { 'bin/go': undefined },
    ],
    [
      'a file in a linked folder',
      { ...pdf('[x](lib/run.sh#a)'), 'skills/pdf/lib': '-> ../../lib', 'lib/run.sh': 'x' },
      { 'lib/notes.md': '[x](no.md)\n' },
    ],
    [
      'the first skill of another harness, which then reads the old ones too',
      { '.claude/skills/pdf/SKILL.md': '---\ndescription: Use when printing.\n---\nGo.\n' },
      { '.github/skills/ocr/SKILL.md': ocr('Fine.')[OCR] },
    ],
    [
      "a skill on an audience's list",
      { ...linked, ...ocr('Fine.'), ...config({ audiences: { desk: { skills: ['ocr'] } } }) },
      { [OCR]: undefined },
    ],
    [
      'a namesake that sorts first',
      pdf('Fine.'),
      { 'skills/a/pdf/SKILL.md': map('pdf', { description: 'Use when printing.' }) },
    ],
    [
      'the small skill that fills a catalog',
      {
        ...Object.fromEntries(
          [...'abcde'].map((name) => [
            `skills/${name}/SKILL.md`,
            map(name, { description: name.repeat(1000) }),
          ]),
        ),
        ...config({ rules: { 'catalog-budget': ['error', { characters: 6000 }] } }),
      },
      { [PDF]: map('pdf', { description: 'z'.repeat(900) }) },
    ],
  ])('%s', (_, before, changes) => {
    const { reported, brought } = commit(before, changes);
    expect(brought).not.toEqual([]);
    expect(reported).toEqual(expect.arrayContaining(brought));
  });

  test('not the faults of skills that it leaves alone', () => {
    const before = { ...linked, ...ocr('A pdf, a guide.md and [x](no.md).') };
    expect(commit(before, { [GUIDE]: 'New.\n', 'README.md': 'x' }).reported).toEqual([]);
  });
});

describe('the index', () => {
  function committed(files) {
    const repo = repository(files);
    repo.commit();
    return repo;
  }
  const stage = (repo, files) => {
    repo.write(files);
    repo.git('add', '-A');
  };

  test('is read in place of the work tree, from the first commit on', async () => {
    const repo = repository();
    stage(repo, pdf('Read [it](references/guide.md).'));
    repo.write(linked);
    expect(await repo.problems('--staged')).toEqual([dangling(PDF)]);
    repo.git('add', '-A');
    repo.remove('skills');
    expect(await repo.problems('--staged')).toEqual([]);
  });

  test.each(['sha1', 'sha256'])(
    'with %s ids, only an exact copy stands in for it',
    async (format) => {
      const repo = repository();
      repo.remove('.git');
      repo.git('init', '-q', `--object-format=${format}`);
      stage(repo, { ...pdf('[x](no.md)'), ...ocr('[x](no.md)') });
      const both = [dangling(OCR), dangling(PDF)];
      expect(await repo.problems('--staged')).toEqual(both);

      // An edit of the same size, which git has been told not to notice.
      repo.git('update-index', '--assume-unchanged', PDF);
      repo.write(pdf('All fixed.'));
      expect(await repo.problems('--staged')).toEqual(both);

      repo.remove(OCR);
      execFileSync('mkfifo', [repo.at(OCR)]);
      expect(await repo.problems('--staged')).toEqual(both);
    },
  );

  test('lacks a file that is only meant to be added', async () => {
    const repo = repository();
    stage(repo, { ...pdf('[a](references/guide.md) [b](empty.txt)'), 'skills/pdf/empty.txt': '' });
    repo.write({ [GUIDE]: 'x\n' });
    repo.git('add', '--intent-to-add', GUIDE);
    expect(await repo.problems('--staged')).toEqual([dangling(PDF)]);
  });

  test('holds the config, what that extends, and the baseline', async () => {
    const repo = committed({ ...linked, ...config({ extends: './team.json' }), 'team.json': '{}' });
    stage(repo, pdf('Read [it](references/guide.md) and [x](no.md).'));
    await repo.run(['lint', '--update-baseline']);
    repo.write({ 'team.json': '{ "rules": { "link-dangling": "warning" } }', [CONFIG_NAME]: '{' });
    expect(await repo.problems('--staged')).toEqual([dangling(PDF)]);
    repo.git('add', 'team.json');
    expect(await repo.problems('--staged')).toEqual([`warning link-dangling ${PDF}:5`]);
    repo.git('add', '.skills-baseline.json');
    expect(await repo.problems('--staged')).toEqual([]);
  });

  test('a change to the config or a plugin is judged in every skill', async () => {
    const plugins = ['./house.mjs'];
    const repo = committed({
      ...ocr('[x](no.md)'),
      ...config({ plugins, rules: { 'link-dangling': 'warning' } }),
      'house.mjs': 'export default [];',
    });
    stage(repo, config({ plugins }));
    expect(await repo.problems('--staged')).toEqual([dangling(OCR)]);
    repo.commit();
    stage(repo, { 'house.mjs': 'export default [];\n' });
    expect((await repo.json('lint', '--staged')).summary).toMatchObject({ skills: 1, errors: 0 });
  });

  test('a renamed skill is checked, with those that point at its old place', async () => {
    const repo = committed({ ...pdf('Fine.'), ...ocr('[x](../pdf/SKILL.md)') });
    repo.git('mv', 'skills/pdf', 'skills/é forms');
    expect(await repo.problems('--staged')).toEqual([
      dangling(OCR),
      'error name-matches-directory skills/é forms/SKILL.md:2',
    ]);
  });

  test('with nothing relevant staged it passes in silence', async () => {
    const repo = committed(ocr('[x](no.md)'));
    const silence = { status: 0, stdout: '', stderr: '' };
    expect(await repo.run(['lint', '--staged'])).toEqual(silence);
    stage(repo, { 'src/app.js': '1;\n', 'README.md': '[x](no.md)\n' });
    expect(await repo.run(['lint', '--staged'])).toEqual(silence);
    expect((await repo.json('lint', '--staged')).summary.skills).toBe(0);
  });

  test('paths narrow it further', async () => {
    const repo = repository();
    stage(repo, { ...pdf('[x](no.md)'), ...ocr('[x](no.md)') });
    expect(await repo.problems('--staged', OCR)).toEqual([dangling(OCR)]);
  });

  test('an unfinished merge, --fix and a folder outside git are refused', async () => {
    const repo = committed(pdf('One.'));
    expect((await repo.run(['lint', '--staged', '--fix'])).status).toBe(2);
    for (const branch of ['a', 'b']) {
      repo.git('switch', '-qc', branch, 'main');
      repo.write(pdf(branch));
      repo.commit();
    }
    expect(() => repo.git('merge', 'a')).toThrow();
    expect((await repo.run(['lint', '--staged'])).stderr).toContain(
      `\`${PDF}\` has a merge conflict`,
    );
    repo.remove('.git');
    expect((await repo.run(['lint', '--staged'])).stderr).toContain('needs a git repository');
  });

  describe.each(['', 'agent/'])('in a git hook, with the project at /%s', (prefix) => {
    const moved = (files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));

    test.each(['.', '../linked'])('judges what is being committed in %s', (tree) => {
      const repo = committed(moved({ ...linked, ...ocr('[x](no.md)'), ...config({}) }));
      repo.write({
        '.git/hooks/pre-commit': `#!/bin/sh\nexec node '${BIN}' lint --pre-commit ${prefix}\n`,
      });
      fs.chmodSync(repo.at('.git/hooks/pre-commit'), 0o755);
      if (tree !== '.') repo.git('worktree', 'add', '-q', tree);
      const commit = (...args) => repo.git('-C', tree, 'commit', '-m', 'Change', ...args);

      repo.write({ [`${tree}/${prefix}${GUIDE}`]: '[x](no.md)\n' });
      expect(() => commit('-a')).toThrow('link-dangling');
      expect(() => commit(prefix + GUIDE)).toThrow('link-dangling');
      repo.write({ [`${tree}/${prefix}skills/pdf/notes.txt`]: 'x' });
      repo.git('-C', tree, 'add', `${prefix}skills/pdf/notes.txt`);
      expect(commit()).toContain('1 file changed');
    });
  });
});

test('a staged file too large for one batch hides none of the others', async () => {
  const repo = repository({
    'skills/a/SKILL.md': map('a', { body: 'word '.repeat(8_000_000) }),
    'skills/b/SKILL.md': map('b', { body: '[x](no.md)' }),
  });
  repo.git('add', '-A');
  repo.remove('skills');
  expect(await repo.problems('--staged')).toEqual([
    'error file-unreadable skills/a/SKILL.md:1',
    'error link-dangling skills/b/SKILL.md:5',
  ]);
});
