import { expect, test } from 'vitest';
import { at, branch, skill } from './support.js';

const tasks = (...names: string[]) => ({
  'package.json': JSON.stringify({ scripts: Object.fromEntries(names.map((n) => [n, 'true'])) }),
});
const FARM = {
  ...tasks('harvest', 'plant'),
  'src/barn.ts': 'export const barn = 1;\n',
  'src/field.ts': 'export const field = 2;\n',
  'src/seeds.ts': 'export const seeds = 3;\n',
  ...skill('reap', { body: 'Edit `src/field.ts`, then run `npm run harvest`.' }),
  ...skill('sow', { body: 'Read `src/seeds.ts`.\n\nThen edit `src/seeds.ts` and `src/field.ts`.' }),
};

test('a skill that cites a removed file is stale, though it did not change', async () => {
  const { skills, stale } = await branch(FARM, { 'src/seeds.ts': null }).report();
  expect(skills).toEqual([]);
  expect(stale).toEqual([{ name: 'sow', path: at('sow'), missing: ['src/seeds.ts'] }]);
});

test('each skill has all that it lost, tasks included', async () => {
  const { stale } = await branch(FARM, { 'src/field.ts': null, ...tasks('plant') }).report();
  expect(stale.map(({ name, missing }) => [name, missing.sort()])).toEqual([
    ['reap', [expect.stringContaining('harvest'), 'src/field.ts']],
    ['sow', ['src/field.ts']],
  ]);
});

test.each([
  ['what no skill cites is removed', { 'src/barn.ts': null, ...tasks('harvest') }],
  ['the skill follows', { 'src/seeds.ts': null, ...skill('sow', { body: 'Edit `src/barn.ts`.' }) }],
])('none is stale where %s', async (_title, changes) => {
  expect((await branch(FARM, changes).report()).stale).toEqual([]);
});

test('what went before the branch is not counted', async () => {
  const repo = branch(FARM, { 'src/seeds.ts': null });
  repo.commit();
  repo.remove('src/barn.ts');
  expect((await repo.report()).stale).toEqual([]);
});

test.each(['pretty', 'markdown'])('the %s report has a section for them', async (format) => {
  const repo = branch(FARM, { 'src/seeds.ts': null });
  const { status, stdout } = await repo.run(['diff', '--base', 'HEAD', '--format', format]);
  expect(status).toBe(0);
  expect(stdout).toContain('1 skill made stale');
  expect(stdout).toMatch(/Made stale[^]*sow.*src\/seeds\.ts/);
});
