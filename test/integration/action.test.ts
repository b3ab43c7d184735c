import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { config, map } from '../support/memory.js';
import { repository, TOP } from '../support/repository.js';
import { runAction } from './action-runner.js';
import { publishedSource, run, succeed } from './support.js';

// The first run builds the action in this folder, as it would on a runner.
const source = publishedSource();
const read = (...parts: string[]) => fs.readFileSync(path.join(...parts), 'utf8');

const [OLD, PDF] = ['skills/old/SKILL.md', 'skills/pdf/SKILL.md'];
const onMain = { [OLD]: map('old', { body: '[x](no.md)' }), [PDF]: map('pdf') };
const breaking = { [PDF]: map('pdf', { body: '[a](#nowhere)\n\n[b](gone.md)' }) };

/** A pull request, checked out as actions/checkout does it: one commit, and no other branch. */
function pullRequest(changes, { commits = 0, ref = 'merge', base = onMain } = {}) {
  const host = repository(base);
  host.commit();
  host.git('switch', '-qc', 'topic');
  host.write(changes);
  host.commit();
  for (let count = 0; count < commits; count++) host.git('commit', '-qm', 'More', '--allow-empty');
  host.git('update-ref', 'refs/pull/1/head', 'HEAD');
  host.git('switch', '-q', 'main');
  host.write({ 'README.md': 'main has moved on.\n' });
  host.commit();
  host.git('switch', '-q', '--detach');
  host.git('merge', '-q', '--no-edit', 'topic');
  host.git('update-ref', 'refs/pull/1/merge', 'HEAD');

  const clone = repository();
  clone.git('remote', 'add', 'origin', `file://${host.dir}`);
  clone.git('fetch', '-q', '--depth=1', 'origin', `refs/pull/1/${ref}`);
  clone.git('checkout', '-q', 'FETCH_HEAD');
  return {
    ...clone,
    host,
    check: (inputs = {}, baseRef = 'main') =>
      runAction(source.dir, { workspace: clone.dir, inputs, baseRef }),
  };
}

test('in a shallow clone it reports what the pull request brought, in every form', async () => {
  const request = pullRequest(breaking);
  const { status, log, annotations, summary, outputs } = request.check({
    'sarif-file': 'out/skills.sarif',
  });
  expect(annotations, log).toEqual([`error ${PDF}:7`, `warning ${PDF}:5`]);
  expect(status).toBe(1);
  expect(outputs).toEqual({ errors: '1', warnings: '1', skills: '2' });

  const [{ map: growth }] = (await request.json('cost', '--base', 'HEAD^')).changes;
  expect(summary).toContain('gone.md');
  expect(summary).not.toContain('no.md');
  expect(summary).toMatch(new RegExp(String.raw`pdf.*\+${growth}\b`));
  expect(JSON.parse(request.read('out/skills.sarif')).runs[0].results).toHaveLength(3);
});

test('old faults pass, unless only-new is off or there is no base', () => {
  const request = pullRequest({ [PDF]: map('pdf', { body: 'Better.' }) });
  const failed = { status: 1, annotations: [`error ${OLD}:5`] };
  expect(request.check()).toMatchObject({ status: 0, annotations: [], outputs: { errors: '0' } });
  expect(request.check({ 'only-new': 'false' })).toMatchObject(failed);
  expect(request.check({}, '')).toMatchObject(failed);
});

test('it deepens the clone until a long branch meets its base', () => {
  const request = pullRequest(breaking, { commits: 70, ref: 'head' });
  expect(request.check().annotations).toEqual([`error ${PDF}:7`, `warning ${PDF}:5`]);
});

test('the base may be a commit, and a full clone needs no fetch', () => {
  const request = pullRequest(breaking);
  const base = request.host.git('rev-parse', 'main').trim();
  expect(request.check({ base }, '').outputs.errors).toBe('1');
  request.git('fetch', '-q', '--depth=1000', 'origin');
  request.host.remove('.git');
  expect(request.check().outputs.errors).toBe('1');
});

test('a missing base or a bad config fails the job with the cause', () => {
  expect(pullRequest(breaking).check({ base: 'trunk' })).toMatchObject({
    status: 2,
    log: expect.stringContaining('::error::Found no history in common'),
  });
  expect(pullRequest(config({ rule: {} })).check()).toMatchObject({
    status: 2,
    log: expect.stringContaining('did you mean `rules`?'),
  });
});

test('plugins run only if the input allows it', () => {
  const request = pullRequest({
    ...config({ plugins: ['./house.mjs'] }),
    'house.mjs': "import fs from 'node:fs'; fs.writeFileSync('ran', ''); export default [];",
  });
  expect(request.check({ 'sarif-file': 'a.sarif' }).status).toBe(0);
  expect(request.exists('ran')).toBe(false);
  expect(request.check({ plugins: 'true' }).status).toBe(0);
  expect(request.exists('ran')).toBe(true);
});

test('inputs arrive as they were typed', () => {
  const [first, second] = ["my $HOME's skills", '-more *'];
  const request = pullRequest({
    [`agent/${first}/ocr/SKILL.md`]: map('ocr', { body: '[x](no.md)' }),
    [`agent/${second}/fax/SKILL.md`]: map('fax'),
    'agent/unasked/zip/SKILL.md': map('zip'),
    'agent/our rules.json': '{ "rules": { "link-dangling": "warning" } }',
  });
  const inputs = {
    'working-directory': 'agent',
    paths: `${first}\n${second}\n`,
    config: 'our rules.json',
    profile: 'claude-code, codex',
  };
  expect(request.check(inputs)).toMatchObject({
    status: 0,
    annotations: [`warning agent/${first}/ocr/SKILL.md:5`],
    outputs: { skills: '2' },
  });
  expect(request.check({ ...inputs, 'max-warnings': '0' }).status).toBe(1);
});

test('no expression stands in a script', () => {
  const { steps } = parse(read(TOP, 'action.yml')).runs;
  expect(steps.map(({ run }) => run).join('\n')).not.toContain('${{');
});

test('the workflow that init writes for a host other than GitHub gets a working action', async () => {
  const request = pullRequest(breaking);
  await request.run(['init', '--workflow', '--from', `${source.url}#v0.1`]);
  const [, clone, { uses }] = parse(request.read('.github/workflows/skills.yml')).jobs.skills.steps;
  succeed(request.dir, ['bash', '-ec', clone.run]);
  const { outputs } = runAction(request.at(uses), { workspace: request.dir, baseRef: 'main' });
  expect(outputs).toEqual({ errors: '1', warnings: '1', skills: '2' });
});

describe('actionlint', () => {
  const WORKFLOW = '.github/workflows/skills.yml';
  // It checks a local action's metadata, and the inputs and outputs that a workflow uses.
  const verdictOn = (workflow: string) =>
    run(repository({ 'action.yml': read(TOP, 'action.yml'), [WORKFLOW]: workflow }).dir, [
      'actionlint',
    ]);
  const clean = { status: 0, output: '' };

  test('accepts the example, and would notice an input that the action lacks', () => {
    const example = read(TOP, WORKFLOW);
    expect(verdictOn(example)).toMatchObject(clean);
    expect(verdictOn(example.replace('paths:', 'path:')).output).toContain('"path" is not defined');
  });

  test('accepts the workflows in the manual', () => {
    const shown = read(TOP, 'docs/ci.md').match(/^name: [^`]+/gm);
    expect(shown).toHaveLength(2);
    for (const workflow of shown)
      expect(verdictOn(workflow.replace('OWNER/REPO@TAG', './'))).toMatchObject(clean);
  });

  test.each([[[]], [['--from', 'acme/tool#v1']], [['--from', 'https://git.example/tool.git#v1']]])(
    'accepts what init writes with %j',
    async (args) => {
      const repo = repository();
      await repo.run(['init', '--workflow', ...args]);
      expect(verdictOn(repo.read(WORKFLOW))).toMatchObject(clean);
    },
  );
});
