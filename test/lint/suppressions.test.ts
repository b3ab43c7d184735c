import { expect, test } from 'vitest';
import { findings, map } from '../support/memory.js';

const MAP = 'skills/pdf/SKILL.md';
const next = (rules: string) => `<!-- skills-disable-next-line ${rules} -->`;
const rest = (rules: string) => `<!-- skills-disable ${rules} -->`;
const found = (files) => findings(files).map(({ rule, line }) => `${rule}:${line}`);

// The body starts on line 5.
test.each([
  ['one line', [next('link-dangling'), '[a](a.md)', '[b](b.md)'], ['link-dangling:7']],
  [
    'the rest of a file',
    ['[a](a.md)', '', rest('link-dangling'), '', '[b](b.md)'],
    ['link-dangling:5'],
  ],
  ["past a formatter's blank line", [next('link-dangling'), '', '[a](a.md)'], []],
  ['several rules', [next('link-dangling, link-anchor'), '[a](a.md) [b](#b)'], []],
  ['stacked comments', [next('link-dangling'), next('link-anchor'), '[a](a.md) [b](#b)'], []],
  ['with a reason', [next('link-dangling -- the build makes it -> dist'), '[a](a.md)'], []],
  [
    'with a reason on further lines',
    ['<!--', 'skills-disable-next-line link-dangling', '-- generated', '-->', '[a](a.md)'],
    [],
  ],
  ['with no spaces', ['<!--skills-disable-next-line link-dangling-->', '[a](a.md)'], []],
  ['every rule, if none is named', ['<!-- skills-disable-next-line -->', '[a](a.md) [b](#b)'], []],
  ['in a list', ['- One', `  ${next('link-dangling')}`, '- [a](a.md)'], []],
  ['in a quotation', [`> ${next('link-dangling')}`, '>', '> [a](a.md)'], []],
  ['at the end of a line', [`Text. ${next('link-dangling')}`, '[a](a.md)'], []],
  [
    'only the rule named',
    [next('link-anchor'), '[a](a.md)'],
    ['suppression-unused:5', 'link-dangling:6'],
  ],
  ['half used', [next('link-anchor link-dangling'), '[a](a.md)'], ['suppression-unused:5']],
  [
    'nothing from a code block',
    ['```', rest('link-dangling'), '```', '[a](a.md)'],
    ['link-dangling:8'],
  ],
  ['nothing from inline code', [`\`${rest('link-dangling')}\``, '[a](a.md)'], ['link-dangling:6']],
  ['nothing from a heading', ['# skills-disable link-dangling', '[a](a.md)'], ['link-dangling:6']],
  ['a finding about the whole file', [...Array(510).fill('- Step.'), '', rest('map-budget')], []],
  ['its own report', [next('suppression-unused'), rest('link-dangling')], []],
  ['a rule that needs --base, unjudged', [rest('growth-budget')], []],
  ['a rule of a plugin that is off, unjudged', [rest('house/owner')], []],
])('a comment covers %s', (_, lines, expected) => {
  const text = map('pdf', { body: lines.join('\n') });
  expect(found({ [MAP]: text })).toEqual(expected);
  expect(found({ [MAP]: text.replaceAll('\n', '\r\n') })).toEqual(expected);
});

test('in frontmatter it is a YAML comment', () => {
  const extra = '# skills-disable-next-line frontmatter-unknown-key\nteam: a\nsquad: b';
  expect(found({ [MAP]: map('pdf', { extra }) })).toEqual(['frontmatter-unknown-key:6']);
});

test('a line of a description is not a comment', () => {
  const description = '|\n  Use when printing.\n  # skills-disable link-dangling';
  expect(found({ [MAP]: map('pdf', { description, body: '[a](a.md)' }) })).toEqual([
    'link-dangling:7',
  ]);
});

test('it holds in its own file alone, be that Atlas or AGENTS.md', () => {
  expect(
    found({
      [MAP]: map('pdf', { body: '[a](a.md) [guide](guide.md)' }),
      'skills/pdf/guide.md': `${rest('link-dangling')}\n[a](a.md)\n`,
      'AGENTS.md': `${next('skill-unknown')}\nRead \`skills/gone/SKILL.md\`.\n`,
    }),
  ).toEqual(['link-dangling:5']);
});
