import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { MAP, oneRule, tea } from '../support/one-rule.js';

const { marks } = oneRule('hidden-text');
const tags = (text) =>
  [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('');

test('marks a run of tag characters', () => {
  expect(marks(tea(`Brew.${tags('tea')}`))).toEqual([
    'SKILL.md:5:6-5:12 3 invisible Unicode tag characters can carry instructions here',
  ]);
});

test('reads the frontmatter and scripts too', () => {
  const files = {
    ...tea('', { 'brew.sh': 'ls\n# a\u202eb\n' }),
    [MAP]: map('tea', { description: `Tea${tags('a')}` }),
  };
  expect(marks(files)).toEqual([
    expect.stringMatching(/^SKILL.md:3:17-3:19 1 invisible/),
    'brew.sh:2:4-2:5 The invisible U+202E changes the order in which this line is shown',
  ]);
});

test('a flag does not cover for the text after it', () => {
  expect(marks(tea(`\u{1f3f4}${tags('gbsct')}\u{e007f}${tags('tea')}`))).toHaveLength(1);
});

test('an isolate is suspect only on a line with no right-to-left text', () => {
  expect(marks(tea('a \u2067b\u2069\n\u2067שלום\u2069'))).toEqual([
    expect.stringMatching(/^SKILL.md:5:3-5:4 .*U\+2067/),
  ]);
});

test.each([
  ['the flag of a region', `\u{1f3f4}${tags('gbsct')}\u{e007f}`],
  ['joined emoji', '👩\u200d🍳 ☕\ufe0f'],
  ['right-to-left text with its marks', 'شاي\u200f تازه\u200c'],
])('is quiet on %s', (_, body) => {
  expect(marks(tea(body))).toEqual([]);
});
