import { expect, test } from 'vitest';
import { fixed, map } from '../support/memory.js';
import { MAP, oneRule, tea } from '../support/one-rule.js';

const { found, marks } = oneRule('fence-broken');
/** `|` stands for a line break, and `'''` for three backticks. */
const page = (text: string) => text.replaceAll('|', '\n').replaceAll("'", '`');

test.each([
  ["'''sh|make||## Next||Tag it.", '5:1-5:4 This code block is never closed'],
  ['~~~|make||Then tag the release.', '5:1-5:4 This code block is never closed'],
  ["''''sh|make|'''||## Next", '5:1-5:5 This code block is never closed'],
  [
    "'''sh|make||Then run this:||'''sh|make test|'''",
    '5:1-5:4 This code block is still open at line 10',
  ],
  [
    "'''markdown|# A|'''sh|make|'''|More.|'''",
    '5:1-5:4 This code block should end at line 11, but the fence of an inner block closes it at line 9',
  ],
  [
    "'''markdown|Run:|'''|make|'''||More.|'''",
    '5:1-5:4 This code block should end at line 12, but the fence of an inner block closes it at line 7',
  ],
  ["'''markdown|Run:||'''|make|'''||Then stop.", '5:1-5:4 This code block is still open at line 8'],
  ["Text.|'''||## Next||'''sh|make|'''", '6:1-6:4 This fence closes no code block'],
  ["1. Run:||   '''sh|   cat <<E|text|E|   '''||## Next", '7:4-7:7 A line with less indentation'],
])('reports %j once', (text, mark) => {
  for (const ending of ['\n', '\r\n']) {
    const [first, ...more] = marks({
      [MAP]: map('tea', { body: page(text) }).replaceAll('\n', ending),
    });
    expect([first, more]).toEqual([expect.stringContaining(`SKILL.md:${mark}`), []]);
  }
});

test.each([
  "''''markdown|'''sh|make|'''|''''",
  "~~~markdown|'''sh|make|'''|~~~",
  "'''markdown|- Run:|    '''sh|    make|    '''|'''",
  "'''markdown|# A||'''|Then:|'''|make|'''",
  "- '''sh|  make|  '''||## Next",
  "> '''sh|> make||## Next",
  "<!--|'''sh|-->||## Next",
  "Text.||    '''sh||## Next",
  "'''make''' builds it.||## Next",
  "'''sh|make",
])('accepts %j', (text) => {
  expect(found(tea(page(text)))).toEqual([]);
});

test('lengthens each outer fence, and only when asked for unsafe fixes', () => {
  const block = (fence: string) => `${fence}md|'''sh|make|'''|${fence}`;
  const twice = (fence: string) => tea(page(`${block(fence)}||And:||${block(fence)}`));
  expect(fixed(twice("'''"))).toEqual(twice("'''"));
  expect(fixed(twice("'''"), { unsafe: true })).toEqual(twice("''''"));
});

test('does not guess where a missing fence belongs', () => {
  const files = tea(page("'''sh|make||## Next"));
  expect(fixed(files, { unsafe: true })).toEqual(files);
});

test('a broken fence is a note in a page that no agent is led to', () => {
  const files = tea(page("Read a.md.||'''sh|make||## Next||Tag it."), {
    'a.md': page("'''markdown|# A|'''sh|make|'''|More.|'''"),
    'CONTRIBUTING.md': page("'''sh|make||## Next||Tag it."),
  });
  const shown = found(files).filter(({ severity }) => severity === 'warning');
  expect(shown.map(({ file }) => file).sort()).toEqual([MAP, 'skills/tea/a.md']);
  expect(found(files)).toHaveLength(3);
});

test('a lone carriage return above the block counts as the end of a line', () => {
  const text = page("One.\rTwo.||'''markdown|# A|'''sh|make|'''|More.|'''");
  expect(found(tea('Read `a.md`.', { 'a.md': text }))).toMatchObject([
    { line: 4, message: expect.stringMatching(/end at line 10, .* closes it at line 8$/) },
  ]);
});
