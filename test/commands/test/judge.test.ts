import { execFileSync } from 'node:child_process';
import fs from 'node:fs/promises';
import { expect, test } from 'vitest';
import { choiceOf } from '../../../src/commands/test/judge.js';
import { library, requests, skills, TRIGGERS } from '../../routing/support.js';
import { config } from '../../support/memory.js';
import { repository } from '../../support/repository.js';

const entrants = ['forms', 'sheets'].map((name) => ({ name, description: '' }));
const judged = (repo, command: string, ...flags: string[]) =>
  repo.run(['test', '--judge', command, '--format', 'json', ...flags]);

test.each([
  ['forms\r\n', 'forms'],
  ['**`Forms`**.', 'forms'],
  ['\u001b[1m/kit:forms\u001b[0m', 'forms'],
  ['<think>\nsheets\n</think>\n\nforms', 'forms'],
  ['forms\n\nSince it signs.', 'forms'],
  ['```text\nforms\n```\n', 'forms'],
  ['"None"', undefined],
])('the answer %j is %s', (output, name) => expect(choiceOf(output, entrants)?.name).toBe(name));

test.each(['', 'not forms', 'forms or sheets', 'pdf'])('%j is no answer', (output) => {
  expect(() => choiceOf(output, entrants)).toThrow(/neither a skill|nothing/);
});

test('a judge gets the catalog and one request, and is asked nothing twice', async () => {
  const repo = repository(library);
  const command = 'tee -a ../asked | tail -n 1 | grep -qi pdf && echo forms || echo sheets';
  const { status, stdout } = await judged(repo, command, '--judge-jobs', '1');
  expect([status, JSON.parse(stdout).summary]).toMatchObject([0, { requests: 6, judged: true }]);
  expect(repo.read('../asked').match(/- forms: Joins.*\n- sheets: .*\n\nRequest:/g)).toHaveLength(
    5,
  );
});

test('a wrong answer fails the run', async () => {
  const { status, stdout } = await judged(repository(library), 'echo none');
  expect([status, JSON.parse(stdout).summary.failed]).toEqual([1, 4]);
});

test('a row that names another skill needs that one', async () => {
  const repo = repository({ ...skills, [TRIGGERS]: '[{"q": "a", "expected_skill": "sheets"}]' });
  expect((await judged(repo, 'echo sheets')).status).toBe(0);
  expect((await judged(repo, 'echo none')).status).toBe(1);
});

test('requests are judged side by side', async () => {
  const waitsForAnother =
    'touch ../here-$$; until [ $(ls .. | grep -c here-) -gt 1 ]; do sleep 0.05; done; echo none';
  expect((await judged(repository(library), waitsForAnother)).status).toBe(1);
});

test.each([
  ['echo forms; echo No key >&2; exit 3', 'exited with 3: `No key`'],
  ['echo pdf', 'answered `pdf`'],
  ['true', 'printed nothing'],
  ['yes', 'more than 1 MiB'],
])('`%s` gives no verdict', async (command, cause) => {
  expect(await judged(repository(library), command)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

/** A pipe that the judge's child holds open, so that reading it ends only once that child is gone. */
function withLifeline() {
  const repo = repository({ ...skills, [TRIGGERS]: requests(['a']) });
  execFileSync('mkfifo', [repo.at('~/pipe')]);
  return { repo, gone: fs.readFile(repo.at('~/pipe'), 'utf8') };
}

test('a judge that hangs is stopped, with all that it started', async () => {
  const { repo, gone } = withLifeline();
  const { status, stderr } = await judged(repo, 'sleep 600 > ~/pipe | cat', '--judge-timeout=2');
  expect([status, stderr]).toEqual([2, expect.stringContaining('no answer in 2 seconds')]);
  expect(await gone).toBe('');
});

test('Ctrl-C stops the judge too', async () => {
  const { repo, gone } = withLifeline();
  const command = 'exec > ~/pipe; kill -INT $PPID; sleep 600';
  expect(repo.spawn(['test', '--judge', command]).status).toBe(130);
  expect(await gone).toBe('');
});

test('a config cannot name a judge', async () => {
  const repo = repository({ ...library, ...config({ judge: 'touch ran' }) });
  expect([(await repo.run(['test'])).status, repo.exists('ran')]).toEqual([2, false]);
});
