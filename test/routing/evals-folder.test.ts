import { expect, test } from 'vitest';
import { cost } from '../commands/cost/support.js';
import { config, problems } from '../support/memory.js';
import { library, skills } from './support.js';

const files = { ...library, 'skills/forms/evals/notes.md': 'How the checks are graded.\n' };

test('`evals/` costs nothing', () => expect(cost(files)).toEqual(cost(skills)));

test('`evals/` is no orphan, and counts towards no budget', () => {
  const strict = config({
    rules: {
      'reference-orphan': ['warning', { folders: ['.'] }],
      'atlas-budget': ['warning', { fileBytes: 5 }],
    },
  });
  expect(problems({ ...files, ...strict })).toEqual([]);
  expect(problems({ ...skills, ...strict, 'skills/forms/notes.md': 'Some notes.' })).toHaveLength(
    2,
  );
});
