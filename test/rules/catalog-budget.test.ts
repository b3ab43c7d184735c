import { expect, test } from 'vitest';
import { cost, library } from '../commands/cost/support.js';
import { config, map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const setting = (options) => config({ rules: { 'catalog-budget': ['error', options] } });

const found = oneRule('catalog-budget').lines;
const files = { ...library('.claude/skills', 2, 94), '.claude/skills/pdf/SKILL.md': map('pdf') };

test("fails one character past the harness's budget, and says what happens", () => {
  expect(found({ ...files, ...config({ contextWindow: 167_150 }) })).toEqual([]);
  expect(found({ ...files, ...config({ contextWindow: 167_125 }) })).toEqual([
    '.claude/skills/s0/SKILL.md:3 The catalog of `.claude/skills` is 6,686 characters (budget 6,685) for 3 skills; the largest entries are `s0`, `s1` and `pdf` (claude-code: the least-used skills lose their descriptions)',
  ]);
});

test.each([
  ['.codex/skills', 'tokens (budget 4,000)'],
  ['.github/skills', 'characters (budget 15,000)'],
])('knows the budget of %s', (root, excess) => {
  expect(found(library(root, 10, 900))).toEqual([]);
  expect(found(library(root, 20, 900))).toEqual([expect.stringContaining(excess)]);
});

test('takes `tokens` to be the figure that `cost` gives', () => {
  const [{ tokens }] = cost(files).catalogs;
  expect(found({ ...files, ...setting({ tokens }) })).toEqual([]);
  expect(found({ ...files, ...setting({ tokens: tokens - 1 }) })).toHaveLength(1);
});

test("lets a configured budget replace the harness's", () => {
  const large = library('.claude/skills', 10, 900);
  expect(found({ ...large, ...setting({ characters: 10_000 }) })).toEqual([]);
});
