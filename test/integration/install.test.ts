// Installs the package as a user would, far from this checkout and its node_modules.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { config, map } from '../support/memory.js';
import { repository, TOP } from '../support/repository.js';
import { runAction } from './action-runner.js';
import { publishedSource, run, succeed } from './support.js';

const source = publishedSource();
const PDF = 'skills/pdf/SKILL.md';

const CONSUMER = `import { lint, type LintReport, openRegistry } from 'skillsrc';
import { defineRule } from 'skillsrc/kit';

const rule = defineRule({
  id: 'house/typed',
  severity: 'error',
  docs: { summary: 'It compiles.' },
  check({ skill, report }) {
    report({ at: skill.frontmatter, message: skill.map.tree.type });
    // @ts-expect-error The model has real types, not \`any\`.
    skill.map.tree.nothing;
  },
});
const report: LintReport = await lint();
// @ts-expect-error So has the library.
(await lint()).nothing;
console.log(rule.id, report.summary.errors, openRegistry().list()[0]?.name);
`;

function installedFrom(spec: string) {
  const repo = repository({
    'package.json': '{ "private": true, "type": "module" }',
    '.gitignore': 'node_modules\n',
    [PDF]: map('pdf', { body: '[x](no.md)' }),
    // A schema of the project's own is compiled at run time, by a library that is loaded on demand.
    ...config({ frontmatter: { required: ['name'] } }),
    'use.ts': CONSUMER,
  });
  succeed(repo.dir, ['npm', 'install', '--save-dev', spec], { NPM_CONFIG_ALLOW_GIT: 'root' });
  return repo;
}

function expectItToWork(repo) {
  for (const name of ['skills', 'skillsrc'])
    expect(run(repo.dir, [repo.at(`node_modules/.bin/${name}`), 'lint'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('[link-dangling]'),
    });
  const cost = succeed(repo.dir, [repo.at('node_modules/.bin/skills'), 'cost', '--format', 'json']);
  expect(JSON.parse(cost).skills[0].map).toBeGreaterThan(0);
  expect(JSON.parse(repo.read('node_modules/skillsrc/dist/schema.json')).type).toBe('object');

  const tsc = path.join(TOP, 'node_modules/typescript/bin/tsc');
  succeed(repo.dir, ['node', tsc, '--strict', '--module', 'nodenext', 'use.ts']);
  expect(succeed(repo.dir, ['node', 'use.js'])).toBe('house/typed 1 pdf\n');
}

test('from a git URL, which init then points at', () => {
  const repo = installedFrom(`git+${source.url}`);
  expectItToWork(repo);

  succeed(repo.dir, [repo.at('node_modules/.bin/skills'), 'init', '--hook']);
  const commit = succeed(source.dir, ['git', 'rev-parse', 'HEAD']).trim();
  expect(repo.read('.pre-commit-config.yaml')).toContain(`"${source.url}"\n    rev: "${commit}"`);
});

test('from the tarball of `npm pack`, which holds a working action and hook', async () => {
  const tarball = succeed(source.dir, ['npm', 'pack', '--pack-destination', source.scratch]).trim();
  expect(fs.readdirSync(source.scratch)).toContain(tarball);
  const repo = installedFrom(path.join(source.scratch, tarball));
  expectItToWork(repo);

  const action = runAction(repo.at('node_modules/skillsrc'), { workspace: repo.dir });
  expect(action).toMatchObject({ status: 1, annotations: [`error ${PDF}:5`] });

  await repo.run(['init', '--hook']);
  repo.git('add', '-A');
  const env = { PRE_COMMIT_HOME: path.join(source.scratch, 'pre-commit') };
  expect(run(repo.dir, ['pre-commit', 'run', '--all-files'], env).output).toContain(
    '[link-dangling]',
  );
});
