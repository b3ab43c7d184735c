import { expect, test } from 'vitest';
import { repository } from '../../support/repository.js';

const NEW = ['new', 'tea', '--description', 'Use when brewing tea.'];

test.each([
  [[], 'skills/tea/evals/triggers.json'],
  [['--profile', 'visvoai', '--flat'], 'evals/triggers/tea.json'],
])('with %j, sample requests go to %s, where `skills test` finds them', async (flags, file) => {
  const repo = repository();
  const samples = ['--should-trigger', 'brew "green" tea', '--should-not-trigger', 'grind coffee'];
  expect((await repo.run([...NEW, ...flags, ...samples])).stdout).toContain(file);
  expect((await repo.json('test')).requests).toMatchObject([
    { file, query: 'brew "green" tea', shouldTrigger: true, passed: true },
    { file, query: 'grind coffee', shouldTrigger: false, passed: true },
  ]);
});

test.each([
  [['--should-trigger', ' '], 'blank'],
  [['--should-trigger', 'a', '--should-not-trigger', 'a'], 'cannot both'],
])('%j is refused', async (flags, cause) => {
  const repo = repository();
  expect((await repo.run([...NEW, ...flags])).stderr).toContain(cause);
  expect(repo.exists('skills')).toBe(false);
});
