import { expect, test } from 'vitest';
import { findings, map } from '../../support/memory.js';

const MAP = 'skills/demo/SKILL.md';
const NEIGHBOUR = 'skills/other/SKILL.md';
const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');
const body = (text: string) => map('demo', { body: `${text}\n\n[x](no.md)` });
const lint = (text: string | Uint8Array) =>
  findings({ [MAP]: text, [NEIGHBOUR]: map('other', { body: '[x](no.md)' }) });

test.each([
  [/1 MiB/, body('word '.repeat(210_000))],
  [/64 KiB/, map('demo', { extra: `license: ${'a'.repeat(66_000)}` })],
  [/binary/, Buffer.from([0x89, 0x50, 0, 0, 0, 13, 0, 1])],
  [
    /aliases/,
    map('demo', {
      extra: `metadata:\n  a0: &a0 [x, x]\n${lines(20, (i) => `  a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}`,
    }),
  ],
  [/aliases/, map('demo', { extra: 'metadata: &self [*self]' })],
  [/200 levels/, map('demo', { extra: `metadata: ${'['.repeat(201)}${']'.repeat(201)}` })],
  [/200 levels/, body(`${'>'.repeat(201)} a`)],
  [/200 levels/, body(`${'- '.repeat(201)}a`)],
  [/200 levels/, body(lines(202, (i) => `${'  '.repeat(i)}- a`))],
  [/200 levels/, body(`${'['.repeat(201)}a`)],
  [/50,000/, body('a\r'.repeat(50_001))],
  [/blocks with a path or link/, body(lines(6001, (i) => `[a](${i}.md)\n`))],
  [/link definitions/, body(lines(2501, (i) => `[d${i}]: a.md\n`))],
  [/2,501 headings/, body(lines(2501, () => '## a'))],
  [/underlined headings/, body(lines(400, () => 'a\n---\n'))],
  [/list and quote markers/, body(lines(10_001, () => '- a'))],
  [/markup characters, /, body('!'.repeat(100_001))],
  [/markup characters in unbroken text/, body('< '.repeat(15_001))],
  [/brackets and emphasis marks/, body('*a '.repeat(6001))],
  [/unbroken lines/, body(`> a\n${'b\n'.repeat(4100)}`)],
  [/to search/, body(`a ${`<!-- ${'x '.repeat(50)}`.repeat(200)}`)],
  [/depth squared/, body(`${'- '.repeat(100)}a${'\n'.repeat(2000)}b`)],
])('past a limit, the only finding names it: %s', (limit, text) => {
  expect(lint(text)).toMatchObject([
    { rule: 'file-unreadable', file: MAP, line: 1, message: expect.stringMatching(limit) },
    { rule: 'link-dangling', file: NEIGHBOUR },
  ]);
});

test.each([
  ['just under 1 MiB of prose', 'One more line of text for the reader.\n'.repeat(27_000)],
  ['200 nested quotes', `${'>'.repeat(200)} a`],
  ['a table of 3,000 rows', lines(3000, (i) => `| \`row_${i}\` | some words |`)],
  ['a list of 5,000 links', lines(5000, (i) => `- [page ${i}](https://example.com/${i})`)],
  ['any markup inside a fence', `\`\`\`\n${'[*'.repeat(60_000)}\n${'>'.repeat(300)}\n\`\`\``],
  ['an image as a data URL', `![x](data:image/png;base64,${'QUJD'.repeat(200_000)})`],
])('%s is analysed', (_, text) => {
  expect(
    lint(body(text))
      .filter(({ file }) => file === MAP)
      .map(({ rule }) => rule),
  ).toContain('link-dangling');
});
