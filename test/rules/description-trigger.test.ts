import { expect, test } from 'vitest';
import { config, map } from '../support/memory.js';
import { MAP, oneRule } from '../support/one-rule.js';

const { marks } = oneRule('description-trigger');

const described = (description: string, options = {}) => ({
  ...config({ rules: { 'description-trigger': ['warning', options] } }),
  [MAP]: map('tea', { description }),
});

test.each(['Brews tea when asked.', 'Use this for tea.', 'Triggers on tea.', 'お茶を淹れます。'])(
  '%j passes',
  (description) => {
    expect(marks(described(description))).toEqual([]);
  },
);

test('a description that says only what the skill does is marked', () => {
  expect(marks(described('Brews tea.'))).toEqual([
    'SKILL.md:3:14-3:24 Description does not say when to use the skill',
  ]);
});

test('`startsWith` replaces the cues', () => {
  expect(marks(described('Use when thirsty.', { startsWith: 'Use when' }))).toEqual([]);
  expect(marks(described('Brews tea when asked.', { startsWith: 'Use when' }))).toHaveLength(1);
});
