import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { config, map } from '../support/memory.js';
import { BIN, repository } from '../support/repository.js';

const files = {
  'skills/demo/SKILL.md': map('demo'),
  'skills/demo/scripts/run.sh': 'exit\n',
  'skills/demo/guide.md': '-> ../../docs/guide.md',
  'docs/guide.md': '# Guide\n',
  'alias.md': '-> skills/demo/SKILL.md',
  'AGENTS.md': 'Hello.\n',
  ...config({}),
};

test.each(Object.keys(files))('a report never replaces %s', async (file) => {
  const repo = repository(files);
  const before = repo.read(file);
  for (const command of ['lint', 'cost'])
    expect(await repo.run([command, '--output', file])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('a report never replaces'),
    });
  expect(repo.read(file)).toBe(before);
});

test.each(['skills/fresh/SKILL.md', '.skills-baseline.json', '.gitignore', '.git/index'])(
  'a report never becomes %s',
  async (file) => {
    const repo = repository(files);
    expect((await repo.run(['lint', '--output', file])).status).toBe(2);
    expect(repo.exists(file)).toBe(false);
  },
);

test('a report never replaces the file that --config names', async () => {
  const repo = repository({ ...files, 'ci.json': '{}' });
  expect((await repo.run(['lint', '--config', 'ci.json', '--output', './ci.json'])).status).toBe(2);
  expect(repo.read('ci.json')).toBe('{}');
});

test('a report replaces the last one, even in a project that is one skill', async () => {
  const repo = repository({
    'SKILL.md': map('repo'),
    'report.json': 'Old.',
    'latest.json': '-> report.json',
  });
  fs.chmodSync(repo.at('report.json'), 0o640);
  await repo.run(['lint', '--output', 'latest.json']);
  expect(JSON.parse(repo.read('report.json')).version).toBe(1);
  expect(fs.statSync(repo.at('report.json')).mode & 0o777).toBe(0o640);
  expect((await repo.run(['lint', '--output', 'SKILL.md'])).status).toBe(2);
});

test('a report can go to a new folder, but not in place of one', async () => {
  const repo = repository(files);
  await repo.run(['lint', '--output', 'out/deep/report.json']);
  expect(JSON.parse(repo.read('out/deep/report.json')).version).toBe(1);
  expect((await repo.run(['lint', '--output', 'out'])).stderr).toBe(
    'Cannot write `out`: it is a folder.\n',
  );
});

test.each([
  [['lint', '--fix', '--dry-run'], 1],
  [['lint', '--fix', '--dry-run', '--format', 'json'], 1],
  [['lint', 'gone/'], 2],
  [['list'], 0],
])('closed pipes leave the exit code of %j at %i', async (args, status) => {
  const repo = repository({
    'skills/demo/SKILL.md': map('demo', { description: 'Sorts: fast', body: '[x](no.md)' }),
  });
  const child = spawn(process.execPath, [BIN, ...args], { cwd: repo.dir, env: repo.env });
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, 'close')).toEqual([status, null]);
});
