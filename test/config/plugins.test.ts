import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { config, map } from '../support/memory.js';
import { problemsIn, repository, TOP } from '../support/repository.js';

const PDF = 'skills/pdf/SKILL.md';
const ruleWith = (check: string) =>
  `{ id: 'always', severity: 'error', docs: { summary: 'Never met.' }, ${check} }`;
const ALWAYS = ruleWith(
  "check({ skill, report }) { report({ at: skill.frontmatter, message: 'No' }); }",
);
const withPlugin = (code: string, more = {}) =>
  repository({
    [PDF]: map('pdf'),
    ...config({ plugins: ['./house.mjs'] }),
    'house.mjs': code,
    ...more,
  });
// Loading a plugin changes how a process resolves modules, so each run gets its own.
const report = (repo, ...flags: string[]) =>
  JSON.parse(repo.spawn(['lint', ...flags, '--format', 'json']).stdout);

test("the manual's example reports and fixes, in a project that lacks the package", () => {
  const manual = fs.readFileSync(path.join(TOP, 'docs/configuration.md'), 'utf8');
  const [, plugin, settings] = /```js\n([^]+?)```\s+```json\n([^]+?)```/.exec(manual);
  const repo = repository({
    'lint/house.mjs': plugin,
    '.skillsrc.json': settings,
    [PDF]: map('pdf', { extra: 'owner: Billing' }),
  });
  expect(problemsIn(report(repo))).toEqual([`error house/known-owner ${PDF}:4`]);
  expect(report(repo).findings[0].help).toBe('Use one of billing, platform');
  expect(repo.spawn(['lint', '--format', 'sarif']).stdout).toContain('a team that exists');
  expect(repo.spawn(['lint', '--fix']).status).toBe(0);
  expect(repo.read(PDF)).toBe(map('pdf', { extra: 'owner: billing' }));
});

test('a plugin may be CommonJS, or a package that exports only to `import`', () => {
  const repo = repository({
    [PDF]: map('pdf'),
    ...config({ plugins: ['./old.cjs', '@team/rules', './old.cjs'] }),
    'old.cjs': `module.exports = [${ALWAYS}];`,
    'node_modules/@team/rules/package.json': '{ "exports": { "import": "./index.mjs" } }',
    'node_modules/@team/rules/index.mjs': `export default [${ALWAYS}];`,
  });
  expect(problemsIn(report(repo))).toEqual([
    `error @team/rules/always ${PDF}:1`,
    `error old/always ${PDF}:1`,
  ]);
});

const failed = `Rule \`house/always\` failed on \`${PDF}\`: `;
test.each([
  ['throws', `[${ruleWith("check() { throw new Error('Boom'); }")}]`, `${failed}Boom`],
  [
    'is async',
    `[${ruleWith('async check() { throw 1; }')}]`,
    `${failed}\`check\` must not be async`,
  ],
  [
    'reports no place',
    `[${ALWAYS.replace('skill.frontmatter', 'skill.map')}]`,
    '`at.file` is missing',
  ],
  [
    'makes up a severity',
    `[${ALWAYS.replace("'No'", "'No', severity: 'fatal'")}]`,
    'but is `fatal`',
  ],
  ['does not parse', '[{', 'Plugin `./house.mjs` failed to load'],
  ['is not an array', ALWAYS, 'must have an array of rules'],
  ['lacks docs', "[{ id: 'a', severity: 'error', check() {} }]", '`docs` is missing'],
  ['repeats an id', `[${ALWAYS}, ${ALWAYS}]`, 'already defined'],
])('a plugin that %s stops the run with one line', (_, exported, cause) => {
  const { status, stdout, stderr } = withPlugin(`export default ${exported};`).spawn(['lint']);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(cause)]);
});

test("--no-plugins runs no code, and leaves a plugin's settings, comments and entries be", () => {
  const repo = withPlugin(`export default [${ALWAYS}];`, {
    ...config({ plugins: ['./house.mjs'], rules: { 'house/always': 'warning' } }),
    'skills/ocr/SKILL.md': map('ocr', { body: '<!-- skills-disable house/always -->' }),
  });
  repo.spawn(['lint', '--update-baseline']);
  const baseline = repo.read('.skills-baseline.json');
  expect(baseline.match(/house\/always/g)).toHaveLength(1);

  repo.write({ 'house.mjs': "throw new Error('It ran');" });
  expect(report(repo, '--no-plugins')).toMatchObject({
    findings: [],
    summary: { staleBaselineEntries: 0 },
  });
  expect(repo.spawn(['lint', '--no-plugins', '--update-baseline']).status).toBe(0);
  expect(repo.read('.skills-baseline.json')).toBe(baseline);
  expect(repo.spawn(['lint']).stderr).toContain('It ran');
});
