import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { helps } = oneRule('scope-too-wide');

const USE = 'Use $SKILLS/rubric/SKILL.md.';
const assembly = (read: string, reply: string) => ({
  'ASSEMBLY.md': '---\n---\nTriage.\n',
  'flows/main/FLOW.md': '---\n---\nThe flow.\n',
  'flows/main/01-read/STAGE.md': `---\n---\n${read}\n`,
  'flows/main/02-reply/STAGE.md': `---\n---\n${reply}\n`,
  'skills/rubric/SKILL.md': map('rubric'),
});

test('a skill that one stage mentions is sent to that stage', () => {
  expect(helps(assembly(USE, 'Reply.'))).toEqual([
    expect.stringContaining('flows/main/01-read/skills'),
  ]);
});

test('one that all stages mention, or none, stays', () => {
  expect(helps(assembly(USE, USE))).toEqual([]);
  expect(helps(assembly('Read.', 'Reply.'))).toEqual([]);
});
