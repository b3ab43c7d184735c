import { expect, test } from 'vitest';
import { config, fixed, map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { found } = oneRule('mirror-missing');
const unlinked = {
  ...config({ rules: { 'mirror-missing': 'error' } }),
  '.agents/skills/tea/SKILL.md': map('tea'),
};

test('--fix makes a required link', () => {
  expect(found(unlinked)).toMatchObject([{ message: 'The link `.claude/skills/tea` is missing' }]);
  expect(fixed(unlinked)['.claude/skills/tea']).toBe('-> ../../.agents/skills/tea');
});

test('a copy in its place is never overwritten', () => {
  const files = { ...unlinked, '.claude/skills/tea/SKILL.md': map('tea') };
  expect(found(files)).toMatchObject([
    { message: expect.stringContaining('is a copy'), fix: undefined },
  ]);
});
