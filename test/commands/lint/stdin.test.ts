import { expect, test } from 'vitest';
import { map } from '../../support/memory.js';
import { problemsIn, repository } from '../../support/repository.js';

const MAP = 'skills/tea/SKILL.md';
const DEAD = map('tea', { body: '[x](no.md)' });

async function lint(repo, file, input, { cwd = '', more = [] } = {}) {
  const { status, stdout } = await repo.run(
    ['lint', ...more, '--stdin-filename', file, '--format', 'json'],
    { input, cwd },
  );
  return [status, ...problemsIn(JSON.parse(stdout))];
}

test('the input stands in for the file, which is left alone', async () => {
  const repo = repository({ [MAP]: DEAD, 'skills/pot/SKILL.md': 'Broken.' });
  expect(await lint(repo, MAP, map('tea'), { more: ['-'] })).toEqual([0]);
  expect(await lint(repo, 'SKILL.md', `${map('tea')}[y](y.md)`, { cwd: 'skills/tea' })).toEqual([
    1,
    'error link-dangling SKILL.md:6',
  ]);
  expect(repo.read(MAP)).toBe(DEAD);
});

test('the file and its folder need not exist', async () => {
  expect(await lint(repository(), MAP, DEAD)).toEqual([1, `error link-dangling ${MAP}:5`]);
});

test('empty input, and bytes that are not UTF-8, are judged as such a file would be', async () => {
  const repo = repository({ [MAP]: map('tea') });
  expect(await lint(repo, MAP, '')).toEqual([1, `error frontmatter-missing ${MAP}:1`]);
  expect(await lint(repo, MAP, Buffer.from(`\ufeff${map('tea')}`, 'utf16le'))).toEqual([
    1,
    `error file-encoding ${MAP}:1`,
  ]);
});

test('a file that concerns no skill passes', async () => {
  expect(await lint(repository({ [MAP]: DEAD }), 'README.md', '[x](no.md)')).toEqual([0]);
});

test.each([
  [['-'], /--stdin-filename FILE/],
  [['--stdin-filename', MAP, '--fix'], /cannot be used with --fix/],
  [['--stdin-filename', MAP, '--staged'], /cannot be used with --staged/],
  [['--stdin-filename', MAP, '--watch'], /cannot be used with --stdin-filename/],
  [['--stdin-filename', MAP, 'skills'], /leave out `skills`/],
  [['--stdin-filename', 'skills'], /is a folder/],
  [['--watch', '--update-baseline'], /cannot be used with --update-baseline/],
])('lint %j is refused', async (args, reason) => {
  const { status, stderr } = await repository({ [MAP]: DEAD }).run(['lint', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(reason)]);
});
