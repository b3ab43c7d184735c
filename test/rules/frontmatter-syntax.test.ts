import { expect, test } from 'vitest';
import { findings, fixed, map, problems } from '../support/memory.js';

const MAP = 'skills/demo/SKILL.md';
const demo = (parts) => ({ [MAP]: map('demo', parts) });

test.each([
  { description: '>\n  Sorts notes.\n  Use when tidying.' },
  { description: 'Splits on --- lines, in C# and F#.' },
  { description: "'It''s quoted: fine'" },
  { description: 'Sorts notes\n  over two lines.' },
])('%j is fine', (parts) => {
  expect(problems(demo(parts))).toEqual([]);
});

test.each([
  [map('demo', { description: 'Sorts notes: fast' }), '3:14'],
  [map('demo', { description: '@team asks for it' }), '3:14'],
  [map('demo', { description: '*Always* use it' }), '3:14'],
  [map('demo', { description: '"Never closed' }), '3:14'],
  ['---\n- a\n- b\n---\n', '2:1'],
])('%j gets one finding, at %s', (text, position) => {
  expect(problems({ [MAP]: text })).toEqual([`error frontmatter-syntax ${MAP}:${position}`]);
});

test('unreadable frontmatter silences the rules that need it, and no others', () => {
  const files = {
    [MAP]: map('Other Name', {
      description: 'Sorts: fast',
      extra: 'colour: red',
      body: '[x](no.md)',
    }),
  };
  expect(problems(files)).toEqual([
    `error frontmatter-syntax ${MAP}:3:14`,
    `error link-dangling ${MAP}:6:1`,
  ]);
});

test.each([
  ['Sorts notes: fast', '"Sorts notes: fast"'],
  ['Say "hi": now', `'Say "hi": now'`],
  ['Sorts notes:\n  fast, Use when: tidying', '"Sorts notes: fast, Use when: tidying"'],
  ['Posts: to #news daily', '"Posts: to #news daily"'],
  ['"Fast" sorting', `'"Fast" sorting'`],
])('--fix quotes %j', (written, mended) => {
  expect(fixed(demo({ description: written }))).toEqual(demo({ description: mended }));
});

test.each([
  ['Sorts notes.license: MIT', 'license'],
  ['Sorts notes. license: MIT', 'license'],
  ['Sorts notesallowed-tools: Read', 'allowed-tools'],
  ['Sorts notes.owner: docs', 'owner'],
  ['Sorts notes\n  Version: 2', 'Version'],
])('the key in %j is not quoted into the description', (description, key) => {
  expect(findings(demo({ description }))).toMatchObject([
    { fix: undefined, help: expect.stringContaining(`If \`${key}\` is a key`) },
  ]);
});

test.each([
  'For Node.js: sorts',
  'For package.json: sorts',
  'Sorts. Keywords: notes',
  'Picks a name: fast',
])('%j holds no key, so it is quoted', (description) => {
  expect(fixed(demo({ description }))).toEqual(demo({ description: `"${description}"` }));
});
