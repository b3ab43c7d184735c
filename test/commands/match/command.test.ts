import { expect, test } from 'vitest';
import { described, skills } from '../../routing/support.js';
import { config, type Files } from '../../support/memory.js';
import { repository } from '../../support/repository.js';

const claude = (name: string, description: string, extra?: string) =>
  described(name, description, extra, '.claude/skills');
const names = async (files: Files, ...args: string[]) =>
  (await repository(files).json('match', ...args)).matches.map(({ name }) => name);

test('shows the ranking, and the words that scored', async () => {
  const repo = repository(skills);
  expect((await repo.json('match', 'Joining', 'PDFs')).matches).toMatchObject([
    { name: 'forms', path: 'skills/forms/SKILL.md', terms: ['pdfs', 'joining'] },
    { name: 'sheets', terms: ['joining'] },
  ]);
  expect((await repo.run(['match', 'join PDFs'])).stdout).toMatch(
    /^forms {3}█{10} [\d.]+ {2}pdfs, join\nsheets {2}█+ +[\d.]+ {2}join\n\n2 of 2 skills share/,
  );
  expect((await repo.run(['match', 'zebra'])).stdout).toMatch(/^None of 2 skills shares/);
});

test('judges the entry that the model sees', async () => {
  const files = {
    ...claude('told', 'Brews.', 'when_to_use: For oolong.'),
    ...claude('manual', 'Brews oolong.', 'disable-model-invocation: true'),
    ...claude('long', `${'Brews. '.repeat(250)}Oolong.`),
  };
  expect(await names(files, 'oolong')).toEqual(['told']);
});

test('a budget cuts as on the default model, unless the config names a window', async () => {
  const files = Object.assign(
    {},
    ...Array.from({ length: 10 }, (_, i) => claude(`s${i}`, `${'Brews. '.repeat(100)}Tea${i}.`)),
  );
  expect(await names(files, 'tea9')).toEqual(['s9']);
  expect(await names({ ...files, ...config({ contextWindow: 200_000 }) }, 'tea9')).toEqual([]);
});

test('ranks all catalogs as one with each copy once, or the one that is asked for', async () => {
  const files = {
    ...skills,
    ...claude('tea', 'Joins tea.'),
    ...described('tea', 'Joins tea.', undefined, '.gemini/skills'),
    ...described('mine', 'Joins tea leaves.', undefined, '~/.claude/skills'),
  };
  expect(await names(files, 'join tea')).toEqual(['tea', 'forms', 'sheets']);
  expect(await names(files, 'join', '--for', '.claude/skills', '--user')).toEqual(['tea', 'mine']);
});

test.each([
  [skills, ' ', 'Give a request'],
  [{}, 'tea', 'No skill found'],
])('refusal %#', async (files, request, cause) => {
  expect(await repository(files).run(['match', request])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});
