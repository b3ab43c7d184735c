import { expect, test } from 'vitest';
import { fixed, map, problems } from '../support/memory.js';

const MAP = 'skills/demo/SKILL.md';
const demo = (parts) => ({ [MAP]: map('demo', parts) });

test.each([
  { description: '|-\n  Sorts: notes # and more' },
  { description: 'Sorts notes. # reviewed in May' },
  { extra: 'license: MIT # see LICENSE' },
])('%j is fine', (parts) => {
  expect(problems(demo(parts))).toEqual([]);
});

test.each([
  [map('demo', { description: 'Posts to #news daily' }), '3:14'],
  [map('demo', { description: '!important Sorts notes' }), '3:14'],
  [map('demo', { description: '&more Sorts notes' }), '3:14'],
])('%j gets one finding, at %s', (text, position) => {
  expect(problems({ [MAP]: text })).toEqual([`warning frontmatter-misread ${MAP}:${position}`]);
});

test.each([
  { description: '!!str Use when sorting notes.' },
  { description: '&text Use when sorting notes.', extra: 'compatibility: *text' },
  { description: '"!important Use when sorting notes."' },
])('%j is meant as YAML', (keys) => {
  expect(problems({ [MAP]: map('demo', keys) })).toEqual([]);
});

test('--fix quotes a value that is cut at `#`', () => {
  expect(fixed(demo({ description: 'Posts to #news daily' }))).toEqual(
    demo({ description: '"Posts to #news daily"' }),
  );
});

test('a key that is commented out stays a comment, and a tag with a colon does not', () => {
  expect(problems(demo({ description: 'Sorts notes # license: MIT' }))).toEqual([]);
  expect(problems(demo({ description: 'Posts to #news: daily' }))).toHaveLength(1);
});
