// What each real loader makes of the same frontmatter.
import { expect, test } from 'vitest';
import { open } from '../support/memory.js';
import { lints, map } from './support.js';

const HARNESSES = ['claude-code', 'codex', 'gemini', 'opencode', 'copilot'];
/** The skill is not loaded. */
const NO = undefined;
/** The frontmatter is lost, and the body's first line stands in. */
const BODY = 'Body.';

const descriptions = (content: string | Uint8Array) =>
  open({ 'skills/a/SKILL.md': content }, { profiles: HARNESSES }).workspace.skills.map(
    ({ listing }) => listing?.description,
  );
const withYaml = (yaml: string) => `---\nname: a\n${yaml}\n---\nBody.\n`;

test.each([
  ['description: Use: often', ['Use: often', 'Use: often', 'Use: often', 'Use: often', NO]],
  ['description: Use it\n  and so: on', [BODY, NO, 'Use it and so: on', NO, NO]],
  ['description: "Tea" time', [BODY, NO, '"Tea" time', NO, NO]],
  ['description: *Tea* time', ['*Tea* time', NO, '*Tea* time', NO, NO]],
  ['description: [new] Tea', ['[new] Tea', '[new] Tea', '[new] Tea', NO, NO]],
  ['description: One\ndescription: Two', ['Two', NO, 'Two', NO, NO]],
  ['description: Tea\nmetadata:\n\tby: me', ['Tea', NO, 'Tea', 'Tea', NO]],
  ['description: Tea\nstray words', [BODY, NO, 'Tea stray words', NO, NO]],
  ['description: 7', ['7', '7', '7', NO, NO]],
  ['description:', [BODY, NO, '', NO, NO]],
  ['Description: Tea', [BODY, NO, 'Tea', '', BODY]],
  [
    'description: |\n  Tea\n  time',
    ['Tea time', 'Tea time', 'Tea\ntime\n', 'Tea\ntime\n', 'Tea\ntime'],
  ],
  [
    'description: Tea --- time',
    ['Tea', 'Tea --- time', 'Tea --- time', 'Tea --- time', 'Tea --- time'],
  ],
])('%j', (yaml, expected) => {
  expect(descriptions(withYaml(yaml))).toEqual(expected);
});

test('encodings', () => {
  const text = withYaml('description: Tea');
  expect(descriptions(`\ufeff${text}`)).toEqual(['Tea', NO, 'Tea', 'Tea', 'Tea']);
  expect(descriptions(Buffer.from(`${text}café`, 'latin1'))).toEqual([
    'Tea',
    NO,
    'Tea',
    'Tea',
    'Tea',
  ]);
  expect(descriptions(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual([
    '\ufffd\ufffd- - - ',
    NO,
    'Tea',
    NO,
    NO,
  ]);
});

const MAP = '.claude/skills/a/SKILL.md';
lints(
  'a fault that Claude Code does not repair is an error',
  { [MAP]: withYaml('description: Use: it\n  often') },
  [`error frontmatter-syntax ${MAP}:3`],
  { says: /without its frontmatter/ },
);
lints('one that it does is a warning', { [MAP]: withYaml('description: One\ndescription: Two') }, [
  `warning frontmatter-syntax ${MAP}:4`,
]);
for (const description of ['Tea --- time', '"Tea --- time"', '>\n  Tea --- time'])
  lints(`three dashes in ${description} are told once`, { [MAP]: map('a', { description }) }, [
    `error frontmatter-misread ${MAP}:${description.includes('\n') ? 4 : 3}`,
  ]);
lints(
  'three dashes after the last key lose nothing',
  { [MAP]: map('a', { extra: '# --- end' }) },
  [],
);
