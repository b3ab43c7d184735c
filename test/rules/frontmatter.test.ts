import { expect, test } from 'vitest';
import { config, findings, fixed, map, problems } from '../support/memory.js';

const MAP = 'skills/demo/SKILL.md';
const CLAUDE = '.claude/skills/demo/SKILL.md';
const demo = (parts) => ({ [MAP]: map('demo', parts) });

test.each([
  { description: '>\n  Sorts notes.\n  Use when tidying.' },
  { description: '|-\n  Sorts: notes # and more' },
  { description: 'Splits on --- lines, in C# and F#.' },
  { description: "'It''s quoted: fine'" },
  { description: 'Sorts notes\n  over two lines.' },
  { description: 'Sorts notes. # reviewed in May' },
  { description: '😀'.repeat(1024) },
  { extra: 'license: MIT # see LICENSE' },
  { extra: 'metadata:\n  internal: true\n  version: 1.2\n  tags: [a, b]' },
  { extra: 'allowed-tools:\n  - Read\n  - Grep' },
  { extra: '# a comment\n\ncompatibility: Needs git' },
])('%j is fine', (parts) => {
  expect(problems(demo(parts))).toEqual([]);
});

test('a number is no list of tools', () => {
  expect(problems(demo({ extra: 'allowed-tools: 3' }))).toEqual([
    expect.stringContaining('frontmatter-schema'),
  ]);
});

test.each([
  ['# Demo\n', 'error frontmatter-missing', '1:1'],
  ['', 'error frontmatter-missing', '1:1'],
  ['---\nname: demo\ndescription: Sorts.\n\n# Demo\n', 'error frontmatter-missing', '1:1'],
  [`<!-- built -->\n${map('demo')}`, 'error frontmatter-missing', '2:1'],
  [map('demo', { description: 'Sorts notes: fast' }), 'error frontmatter-syntax', '3:14'],
  [map('demo', { description: '@team asks for it' }), 'error frontmatter-syntax', '3:14'],
  [map('demo', { description: '*Always* use it' }), 'error frontmatter-syntax', '3:14'],
  [map('demo', { description: '"Never closed' }), 'error frontmatter-syntax', '3:14'],
  ['---\n- a\n- b\n---\n', 'error frontmatter-syntax', '2:1'],
  [map('demo', { description: 'Posts to #news daily' }), 'warning frontmatter-misread', '3:14'],
  [map('demo', { description: '!important Sorts notes' }), 'warning frontmatter-misread', '3:14'],
  [map('demo', { description: '&more Sorts notes' }), 'warning frontmatter-misread', '3:14'],
  ['---\nname: demo\n---\nSort.\n', 'error frontmatter-schema', '1:1'],
  [map('demo', { description: '""' }), 'error frontmatter-schema', '3:14'],
  [map('demo', { description: '[a, b]' }), 'error frontmatter-schema', '3:14'],
  [map('demo', { extra: `compatibility: ${'a'.repeat(501)}` }), 'error frontmatter-schema', '4:16'],
  [map('demo', { extra: 'metadata: text' }), 'error frontmatter-schema', '4:11'],
  [map('demo', { extra: 'licence: MIT' }), 'warning frontmatter-unknown-key', '4:1'],
  [map('demo', { description: 'a'.repeat(1025) }), 'error description-length', '3:14'],
])('%j gets one finding', (text, finding, position) => {
  expect(problems({ [MAP]: text })).toEqual([`${finding} ${MAP}:${position}`]);
});

test.each([
  { description: '!!str Use when sorting notes.' },
  { description: '&text Use when sorting notes.', extra: 'compatibility: *text' },
  { description: '"!important Use when sorting notes."' },
])('%j is meant as YAML', (keys) => {
  expect(problems({ [MAP]: map('demo', keys) })).toEqual([]);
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
  ['Posts to #news daily', '"Posts to #news daily"'],
  ['Posts: to #news daily', '"Posts: to #news daily"'],
  ['"Fast" sorting', `'"Fast" sorting'`],
])('--fix quotes %j', (written, mended) => {
  expect(fixed(demo({ description: written }))).toEqual(demo({ description: mended }));
});

test('a key is judged by the profiles of its skill, and by the config', () => {
  const extra = 'context: fork\nargument-hint: [issue]';
  expect(problems({ [CLAUDE]: map('demo', { extra }) })).toEqual([]);
  expect(problems({ ...demo({ extra }), '.claude/skills/demo': '-> ../../skills/demo' })).toEqual(
    [],
  );
  expect(findings(demo({ extra }))[0].message).toContain('claude-code');
  expect(
    problems({
      ...demo({ extra: 'owner: docs' }),
      ...config({ frontmatter: { properties: { owner: {} } } }),
    }),
  ).toEqual([]);
});

test("the config's schema is demanded too", () => {
  const contract = config({
    frontmatter: { required: ['owner'], properties: { tier: { enum: [1, 2] } } },
  });
  expect(
    findings({ ...demo({ extra: 'tier: 3' }), ...contract }).map(({ message }) => message),
  ).toEqual(['Required key `owner` is missing', '`tier` must be `1` or `2`, but is the number 3']);
});

test('a hint that parses as a mapping is an error', () => {
  expect(problems({ [CLAUDE]: map('demo', { extra: 'argument-hint: [mode: quick]' }) })).toEqual([
    `error frontmatter-schema ${CLAUDE}:4:16`,
  ]);
});

test('a label is fine where every harness is known to ignore it, and a setting never is', () => {
  const text = map('demo', { extra: 'version: 1.0.0\ntriggers: [sort]' });
  const reported = (file: string) => findings({ [file]: text }).map(({ subject }) => subject);
  expect(reported(CLAUDE)).toEqual(['triggers']);
  expect(reported(MAP)).toEqual(['version', 'triggers']);
});
