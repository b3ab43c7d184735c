import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { marks } = oneRule('mirror-drift');

const copies = (files = {}) => ({
  '.agents/skills/tea/SKILL.md': map('tea'),
  '.claude/skills/tea/SKILL.md': map('tea'),
  ...files,
});

test('the later copy is told which files differ', () => {
  expect(marks(copies())).toEqual([]);
  expect(marks(copies({ '.agents/skills/tea/brew.sh': '' }))).toEqual([
    '.claude/skills/tea/SKILL.md:1:1-1:1 This copy differs from `.agents/skills/tea` in `brew.sh`',
  ]);
});

test("one harness's own settings are no difference", () => {
  expect(marks(copies({ '.agents/skills/tea/agents/openai.yaml': 'interface: {}\n' }))).toEqual([]);
});
