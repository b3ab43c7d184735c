import { tests as examples } from 'commonmark-spec';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { splitBlocks } from '../../../src/parse/markdown/blocks.js';
import { bothReadings, documentOf } from '../../support/equivalence.js';
import { awkwardMarkdown, SEED } from '../../support/generated-markdown.js';
import { findings, map } from '../../support/memory.js';
import { runs } from '../../support/property.js';

const spec: string[] = examples.map(({ markdown }) => markdown.replaceAll('→', '\t'));

function expectSameFacts(text: string) {
  const [lazy, whole] = bothReadings(text);
  expect(lazy, JSON.stringify(text)).toEqual(whole);
}

test('the scan does cut, so that the other tests here prove something', () => {
  const text = '# A\ntext\n\n- a\n- b\n\n```\nx\n\ny\n```\nend\n';
  expect(splitBlocks(text, 0).map(({ start, end }) => text.slice(start, end))).toEqual([
    '# A\n',
    'text\n\n',
    '- a\n',
    '- b\n\n',
    '```\nx\n\ny\n```\n',
    'end\n',
  ]);
});

test('every CommonMark example gives the facts of a full parse, alone and among others', () => {
  expect(spec.length).toBeGreaterThan(600);
  for (const [index, text] of spec.entries()) {
    expectSameFacts(text);
    expectSameFacts(text.replaceAll('\n', '\r\n'));
    expectSameFacts(
      `# Before\n${text}\n[after](a.md)\n## After\n${spec[(index * 7) % spec.length]}`,
    );
  }
});

test.each([
  '- a\n  ## In the item\n',
  '1. a\n  ## After it\n',
  '1. **a**\n   ## In\n\n   b\n   ---\n',
  '10. a\n   ## After it\n',
  '- a\n\n b\n ---\n',
  '- - -\n  ## After a rule\n',
  '* ***\n  ## After a rule\n',
  '-  a\n  ## After it\n',
  '- a\n\t## In\n',
  'a\n2. b\n   ## Not in a list\n',
])('the sections of the list item %j are those of a full parse', expectSameFacts);

test('generated Markdown gives the facts of a full parse', () => {
  fc.assert(fc.property(awkwardMarkdown, expectSameFacts), { seed: SEED, numRuns: runs(750) });
});

test('findings are those of a full parse', async () => {
  const bodies = [...spec, ...fc.sample(awkwardMarkdown, { seed: SEED, numRuns: 400 })];
  const files = Object.fromEntries(
    bodies.map((body, index) => [`skills/s${index}/SKILL.md`, map(`s${index}`, { body })]),
  );
  const lazy = findings(files);

  vi.resetModules();
  vi.doMock(
    '../../../src/parse/markdown/outline.js',
    () => import('../../support/whole-outline.js'),
  );
  const whole = (await import('../../support/memory.js')).findings(files);
  vi.doUnmock('../../../src/parse/markdown/outline.js');
  vi.resetModules();

  expect(lazy.length).toBeGreaterThan(100);
  expect(lazy).toEqual(whole);
});

test.each([
  '---\na: 1\n---\nBody',
  '--- \r\na: 1\r\n---\t\r\nBody',
  '---\n---\n',
  '---\na: 1\n---',
  '---\na: 1\n----\n',
  '----\na\n---\n',
  ' ---\na\n---\n',
  '\n---\na\n---\n',
])('remark-frontmatter agrees on where the frontmatter of %j ends', async (text) => {
  const { parseMarkdown } = await import('../../../src/parse/markdown/parse.js');
  const [first] = parseMarkdown(text, { frontmatter: true }).children;
  const end = first.type === 'yaml' ? first.position.end.offset : 0;
  expect(text.slice(0, documentOf(text).bodyStart).trimEnd()).toBe(text.slice(0, end).trimEnd());
});
