import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { found } = oneRule('name-shadowed');

test('overriding a built-in skill is a note', () => {
  expect(found({ '.neo/skills/review/SKILL.md': map('review') })).toMatchObject([
    { severity: 'info', line: 2, message: 'Skill `review` overrides a built-in skill' },
  ]);
});
