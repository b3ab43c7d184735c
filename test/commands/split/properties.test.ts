import fc from 'fast-check';
import { expect, test } from 'vitest';
import { config, type Files, map, open, problems } from '../../support/memory.js';
import { runs } from '../../support/property.js';
import { MAP, prose, split, table } from './support.js';

const title = fc.constantFrom(
  'Notes',
  'Notes 1',
  'Setup',
  'Examples',
  '错误',
  'Q&A?',
  'Skill',
  '`run` it',
);
/** `@` becomes the anchor of some heading. */
const block = fc.oneof(
  fc
    .tuple(fc.integer({ min: 1, max: 4 }), title)
    .map(([depth, text]) => `${'#'.repeat(depth)} ${text}`),
  title.map((text) => `${text}\n---`),
  fc.constantFrom(
    prose(2),
    prose(15),
    table(24),
    '***',
    '```md\n## No heading\n\n[x](guide.md)\n```',
    '> ## Notes',
  ),
  fc.constantFrom(
    '[a](#@)',
    '- [b](SKILL.md#@)',
    '[c](guide.md#top) ![d](./a%20b.png)',
    '[e][one] [two]',
    '<a href="#@">f</a>',
  ),
);
const project = fc
  .record({
    blocks: fc.array(block, { minLength: 5, maxLength: 30, size: 'max' }),
    definitionsAt: fc.nat(30),
    picks: fc.array(fc.nat(), { minLength: 1, maxLength: 8 }),
    eol: fc.constantFrom('\n', '\r\n'),
    ending: fc.constantFrom('', '\n', '\n\n'),
  })
  .map(({ blocks, definitionsAt, picks, eol, ending }) => {
    const body = [
      '# Demo',
      ...blocks.toSpliced(definitionsAt, 0, '[one]: guide.md\n[two]: #@'),
    ].join('\n\n');
    const text = map('demo', { body }).trimEnd() + ending;
    const { slugs, sections } = open({ [MAP]: text }).workspace.skills[0].map;
    let turn = 0;
    const withAnchors = (source: string) =>
      source.replaceAll('@', () => slugs[(picks[turn % picks.length] + turn++) % slugs.length]);
    const files = {
      [MAP]: withAnchors(text).replaceAll('\n', eol),
      'skills/demo/guide.md': withAnchors('# Top\n\n[g](SKILL.md#@)\n'),
      'skills/demo/a b.png': '',
      'skills/other/SKILL.md': withAnchors(map('other', { body: '[h](../demo/SKILL.md#@)' })),
    };
    return {
      files,
      headings: picks.map((pick) => `#${sections[pick % sections.length].slug}`),
      eol,
    };
  });

const linesOf = (files: Files) =>
  Object.values(files).flatMap((text) =>
    String(text)
      .replace(/\]\([^)]*\)|href="[^"]*"|\]: .*/g, '')
      .split(/\r?\n/)
      .filter(Boolean),
  );

/** What each link leads to: a file, or a heading, told from its namesakes by a tag that follows it. */
function destinations(files: Files) {
  const { workspace } = open(files);
  const links = workspace.skills.flatMap((skill) => skill.links());
  return new Set(
    links
      .filter(({ link, document }) => !document.text.startsWith('[references/', link.start))
      .map(({ link, document, path, fragment }) => {
        const target = workspace.files.document(path);
        const heading = target.sections.find(({ slug }) => slug === fragment);
        const label = /^\W*(\w+)/.exec(
          document.text.slice(link.start, link.end).replace(/^[^[]*$/, 'f'),
        )?.[1];
        return `${label} ${fragment ? (heading ? `${heading.depth} ${heading.title}` : target.hasAnchor(fragment)) : path}`;
      }),
  );
}

test('split loses no line, and every link leads where it led', () => {
  fc.assert(
    fc.property(project, ({ files, headings, eol }) => {
      const after = split(files, ...headings);
      const left = linesOf(after.files);
      for (const line of linesOf(files)) {
        expect(left).toContain(line);
        left.splice(left.indexOf(line), 1);
      }
      expect(problems(after.files).filter((each) => /link-|path-|reference-/.test(each))).toEqual(
        [],
      );
      expect(destinations(after.files)).toEqual(destinations(files));
      for (const text of [after.map, ...after.pages])
        expect(text.replaceAll(eol, '')).not.toMatch(/[\r\n]/);
    }),
    { seed: 5, numRuns: runs(30) },
  );
});

test('split knows whether the Map fits, and a second run moves nothing from one that fits', () => {
  fc.assert(
    fc.property(project, fc.integer({ min: 20, max: 120 }), ({ files }, lines) => {
      const after = split({
        ...files,
        ...config({ rules: { 'map-budget': ['warning', { lines }] } }),
      });
      const isOver = problems(after.files).some((each) => each.includes('map-budget'));
      expect(after.isOverBudget).toBe(isOver);
      if (!isOver) expect(split(after.files).moved).toEqual([]);
    }),
    { seed: 5, numRuns: runs(25) },
  );
});
