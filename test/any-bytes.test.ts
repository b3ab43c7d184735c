// Whatever a file holds, the result is findings or a SkillsError, and every position is in its file.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBaseline } from '../src/lint/baseline.js';
import { profiles } from '../src/profiles/index.js';
import { SkillsError } from '../src/util/index.js';
import { awkwardMarkdown, SEED } from './support/generated-markdown.js';
import { type Files, findings, map, treeOf } from './support/memory.js';
import { runs } from './support/property.js';

const draws = { seed: SEED, numRuns: runs(100) };
const demo = (root: string) => ({ [`${root}/demo/SKILL.md`]: map('demo') });

const YAML_PIECES = [
  'name',
  'description',
  'args',
  'metadata',
  'arguments',
  'hooks',
  '__proto__',
  ': ',
  ':',
  '\n',
  '\n',
  '\n  ',
  '- ',
  '? ',
  '[',
  ']',
  '{',
  '}',
  '"',
  "'",
  '#',
  ' #',
  '&a ',
  '*a',
  '!!set ',
  '!x ',
  '>',
  '|',
  '\t',
  '\r',
  '...',
  '%',
  '1',
  'null',
  'demo',
  '\\',
  '“',
  '\u00a0',
  '😀',
];
const yaml = fc
  .array(fc.constantFrom(...YAML_PIECES), { maxLength: 14, size: 'max' })
  .map((pieces) => pieces.join(''));
const anyMap = fc.oneof(
  fc.uint8Array({ maxLength: 200 }),
  fc.string({ unit: 'binary' }).map((text) => `---\n${text}\n---\n${text}`),
  fc
    .tuple(fc.constantFrom('', 'name: demo\n', 'name: demo\ndescription: '), yaml, awkwardMarkdown)
    .map(([start, rest, body]) => `---\n${start}${rest}\n---\n${body}`),
);

/** Random bytes, a sound sample with a piece cut out, or the sample with one value replaced by any JSON. */
function damaged(sample: object) {
  const text = JSON.stringify(sample, null, 1);
  const paths = (value: unknown): string[][] => [
    [],
    ...(typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) => paths(inner).map((path) => [key, ...path]))
      : []),
  ];
  const replaced = (value, [key, ...rest]: string[], other: unknown) =>
    key === undefined
      ? other
      : Object.assign(structuredClone(value), { [key]: replaced(value[key], rest, other) });
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(
      '',
      '.',
      '..',
      '/',
      '[',
      '!',
      '**',
      '(',
      '\0',
      '__proto__',
      'constructor',
      [''],
      ['!'],
      { constructor: 1 },
    ),
  );
  return fc.oneof(
    fc.uint8Array({ maxLength: 100 }),
    fc
      .tuple(fc.nat(text.length), fc.nat(9))
      .map(([at, length]) => text.slice(0, at) + text.slice(at + length)),
    {
      weight: 6,
      arbitrary: fc
        .tuple(fc.constantFrom(...paths(sample)), odd)
        .map(([path, other]) => JSON.stringify(replaced(sample, path, other))),
    },
  );
}

function expectFindingsInside(files: Files, options = {}) {
  const tree = treeOf(files);
  for (const { file, line, column, endLine, endColumn, message } of findings(tree, options)) {
    const lines = tree.readText(file).text.split(/\r\n?|\n/);
    expect(message).not.toMatch(/undefined|\[object|NaN/);
    expect(line * 1e6 + column).toBeLessThanOrEqual(endLine * 1e6 + endColumn);
    for (const [row, place] of [
      [line, column],
      [endLine, endColumn],
    ]) {
      expect(
        place >= 1 && place <= lines[row - 1]?.length + 1,
        `${file}:${row}:${place} ${message}`,
      ).toBe(true);
    }
  }
}

function orRefusal(job: () => unknown) {
  try {
    job();
  } catch (error) {
    expect(error).toBeInstanceOf(SkillsError);
  }
}

test('any Map or Atlas file gives findings, under every profile', () => {
  const everyProfile = { profiles: profiles.map(({ id }) => id) };
  const holds = (text, page) =>
    expectFindingsInside(
      { 'skills/demo/SKILL.md': text, 'skills/demo/references/a.md': page },
      everyProfile,
    );
  fc.assert(fc.property(anyMap, anyMap, holds), draws);
});

test.each([
  [
    '.agents/skills',
    '.agents/skills/skills.manifest.json',
    {
      schemaVersion: 1,
      sourceOfTruth: 'x',
      defaults: {
        routerByteBudget: 12,
        payloadBudget: 1,
        claudeSymlinkRequired: true,
        downstreamDocsTargets: ['a.md'],
        oversizedWorkflowMaps: ['b.md'],
        rareTriggerPatterns: ['x'],
      },
      skills: { demo: { name: 'demo', description: 'x', downstreamDocsTargets: ['a.md'] } },
    },
  ],
  ['skills', '.claude-plugin/plugin.json', { name: 'kit', skills: ['./skills'] }],
  [
    'kit/skills',
    '.claude-plugin/marketplace.json',
    {
      metadata: { pluginRoot: '.' },
      plugins: [{ name: 'kit', source: './kit', skills: ['./skills/demo'] }],
    },
  ],
])('any manifest gives findings: %s, %s', (root, file, sample) => {
  fc.assert(
    fc.property(damaged(sample), (content) =>
      expectFindingsInside({ ...demo(root), [file]: content }),
    ),
    draws,
  );
});

test('any config gives findings or a refusal', () => {
  const sample = {
    extends: ['skillsrc:strict'],
    profiles: ['codex'],
    ignore: ['vendor/**'],
    rules: { 'map-budget': ['error', { lines: 2 }], 'name-format': ['error', { pattern: 'x' }] },
    overrides: [{ files: ['skills/**'], rules: { 'link-anchor': 'off' } }],
    frontmatter: { required: ['owner'], properties: { name: { pattern: 'a' } } },
    audiences: { first: { skills: ['demo'], prompt: 'prompt.md' } },
    template: './house',
    contextWindow: 10,
  };
  const holds = (content) =>
    orRefusal(() =>
      expectFindingsInside({ ...demo('skills'), 'prompt.md': 'x', '.skillsrc.json': content }),
    );
  fc.assert(fc.property(damaged(sample), holds), draws);
});

test('any baseline or approvals file is read or refused', () => {
  const baseline = {
    version: 1,
    findings: { 'a.md': [{ rule: 'map-budget', subject: 'Map', count: 1, limits: { lines: 9 } }] },
  };
  const approvals = {
    version: 1,
    skills: {
      'skills/demo/SKILL.md': { sha256: 'a'.repeat(64), files: { 'SKILL.md': 'b'.repeat(64) } },
    },
  };
  fc.assert(
    fc.property(damaged(baseline), (content) =>
      orRefusal(() => readBaseline(treeOf({ '.skills-baseline.json': content }))),
    ),
    draws,
  );
  fc.assert(
    fc.property(damaged(approvals), (content) =>
      orRefusal(() =>
        expectFindingsInside({ ...demo('skills'), '.skills-approved.json': content }),
      ),
    ),
    draws,
  );
});
