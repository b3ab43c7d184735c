import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Files, findings, fixed, map } from '../support/memory.js';
import { runs } from '../support/property.js';

const BUDGETS = {
  descriptionBudget: 220,
  routerByteBudget: 50,
  payloadBudget: 80_000,
  claudeSymlinkRequired: true,
};
const manifest = (skills: object) =>
  `${JSON.stringify({ schemaVersion: 1, sourceOfTruth: 'frontmatter', defaults: BUDGETS, skills }, null, 2)}\n`;

const ENCODINGS = [
  (text: string) => text,
  (text: string) => `\ufeff${text}`,
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
];
const words = fc.array(
  fc.constantFrom(
    'sort',
    'notes:',
    '#news',
    '!now',
    '&more',
    '"it"',
    "it's",
    'C:\\tmp',
    '[a]',
    '語',
    'a,',
    '&',
    '|',
  ),
  { maxLength: 5 },
);
const line = fc.constantFrom(
  '*  Odd  spacing stays.  ',
  'Read [it](Guide.md#set-up).',
  'Read ![it](<DOCS/my file.md> "Title").',
  '<a href="docs/My%20File.md">it</a>',
  'See `Docs/Notes.md`, then [it](docs\\notes.md).',
  '[it](guide.md#setup) and [it](guid.md)',
  '[it][ref]\n\n[ref]: ./GUIDE.md',
  '```\n[it](Guide.md)\n```',
);
const project = fc
  .record({
    root: fc.constantFrom(
      'skills',
      '.claude/skills',
      '.agents/skills',
      '.gemini/skills',
      '.neo/skills',
      '.visvoai/skills',
    ),
    rows: fc.constantFrom(
      undefined,
      {},
      { gone: { name: 'gone', description: 'x' }, demo: { name: 'demo', description: 'Old' } },
    ),
    entry: fc.constantFrom('SKILL.md', 'skill.md', 'Skill.md'),
    name: fc.constantFrom('demo', 'other', 'My Demo'),
    words,
    lines: fc.array(line, { maxLength: 4 }),
    eol: fc.constantFrom('\n', '\r\n'),
    encode: fc.constantFrom(...ENCODINGS),
  })
  .map(({ root, rows, entry, name, words, lines, eol, encode }) => {
    const description = ['Use when', ...words, 'needed.'].join(' ');
    const text = map(name, { description, body: ['Go.', ...lines].join('\n\n') }).replaceAll(
      '\n',
      eol,
    );
    const others: Files = {
      [`${root}/demo/guide.md`]: '# Set up\n',
      [`${root}/demo/docs/my file.md`]: 'x\n',
      [`${root}/demo/docs/notes.md`]: 'x\n',
      ...(rows &&
        root === '.agents/skills' && { [`${root}/skills.manifest.json`]: manifest(rows) }),
    };
    return {
      text,
      path: `${root}/demo/SKILL.md`,
      others,
      files: { ...others, [`${root}/demo/${entry}`]: encode(text) },
    };
  });

const rulesIn = (files: Files) => findings(files).map(({ rule }) => rule);
/** Without what a fix may add, drop or respell. */
const wordsIn = (text: string) => text.toLowerCase().replace(/^name:.*|["'\\/-]|(?<=guid)e/gm, '');

test.each([false, true])('fixes settle, add no finding and lose no text (unsafe: %s)', (unsafe) => {
  fc.assert(
    fc.property(project, ({ text, path, others, files }) => {
      const after = fixed(files, { unsafe });
      expect(fixed(after, { unsafe })).toEqual(after);
      expect(wordsIn(after[path])).toBe(wordsIn(text));

      // Mending a file can uncover what it hid, which the same text shows once it is readable.
      const quoted = text.replace(/(?<=^description: ).*/m, (value) => JSON.stringify(value));
      const known = new Set(
        [files, { ...others, [path]: text }, { ...others, [path]: quoted }].flatMap(rulesIn),
      );
      expect(rulesIn(after).filter((rule) => !known.has(rule))).toEqual([]);
    }),
    { seed: 5, numRuns: runs(25) },
  );
});
