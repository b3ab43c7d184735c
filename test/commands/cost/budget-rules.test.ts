import { describe, expect, test } from 'vitest';
import { config, findings, map } from '../../support/memory.js';
import { cost, library, plugin, referenceCount, steps } from './support.js';

const MAP = 'skills/pdf/SKILL.md';
const setting = (rule, options) => config({ rules: { [rule]: ['error', options] } });
/** One rule's findings, as "file:line message". */
const finder = (id) => (files, options?) =>
  findings(files, options)
    .filter(({ rule }) => rule === id)
    .map(({ file, line, message }) => `${file}:${line} ${message}`);
const pdf = (moreBytes = 0) => map('pdf', { body: `Steps.${'x'.repeat(moreBytes)}` });

describe('catalog-budget', () => {
  const found = finder('catalog-budget');
  const files = { ...library('.claude/skills', 2, 94), '.claude/skills/pdf/SKILL.md': map('pdf') };

  test("fails one character past the harness's budget, and says what happens", () => {
    expect(found({ ...files, ...config({ contextWindow: 5875 }) })).toEqual([]);
    expect(found({ ...files, ...config({ contextWindow: 5850 }) })).toEqual([
      '.claude/skills/s0/SKILL.md:3 The catalog of `.claude/skills` is 235 characters (budget 234) for 3 skills; the largest entries are `s0`, `s1` and `pdf` (claude-code: the least-used skills lose their descriptions)',
    ]);
  });

  test.each([
    ['.codex/skills', 'tokens (budget 4,000)'],
    ['.github/skills', 'characters (budget 15,000)'],
  ])('knows the budget of %s', (root, excess) => {
    expect(found(library(root, 10, 900))).toEqual([]);
    expect(found(library(root, 20, 900))).toEqual([expect.stringContaining(excess)]);
  });

  test('takes `tokens` to be the figure that `cost` gives', () => {
    const [{ tokens }] = cost(files).catalogs;
    expect(found({ ...files, ...setting('catalog-budget', { tokens }) })).toEqual([]);
    expect(found({ ...files, ...setting('catalog-budget', { tokens: tokens - 1 }) })).toHaveLength(
      1,
    );
  });

  test("lets a configured budget replace the harness's", () => {
    const large = library('.claude/skills', 10, 900);
    expect(found({ ...large, ...setting('catalog-budget', { characters: 10_000 }) })).toEqual([]);
  });
});

describe('budgets in tokens', () => {
  test.each(['o200k_base', 'cl100k_base'] as const)('map-budget counts with %s', (tokenizer) => {
    const text = map('pdf', { body: '表計算を開く。'.repeat(20) });
    const tokens = referenceCount(text, tokenizer);
    const within = (limit) =>
      finder('map-budget')({
        [MAP]: text,
        ...config({ tokenizer, rules: { 'map-budget': ['error', { tokens: limit }] } }),
      });
    expect(within(tokens)).toEqual([]);
    expect(within(tokens - 1)).toEqual([`${MAP}:1 Map is ${tokens} tokens (budget ${tokens - 1})`]);
  });

  test('atlas-budget limits each file, and all of them', () => {
    const tokens = referenceCount(steps(9));
    const files = { [MAP]: pdf(), 'skills/pdf/a.md': steps(9), 'skills/pdf/b.md': steps(9) };
    const found = (options) =>
      finder('atlas-budget')({ ...files, ...setting('atlas-budget', options) });
    expect(found({ tokens, totalTokens: tokens * 2 })).toEqual([]);
    expect(found({ tokens: tokens - 1 })).toHaveLength(2);
    expect(found({ totalTokens: tokens })).toEqual([
      `${MAP}:1 The Atlas is ${tokens * 2} tokens (budget ${tokens}) in all`,
    ]);
  });
});

describe('growth-budget', () => {
  const found = (before, after, options) =>
    finder('growth-budget')({ ...after, ...setting('growth-budget', options) }, { before });

  test('allows Maps the limit and no more, and the Atlas anything', () => {
    const grown = (bytes) => ({ [MAP]: pdf(bytes), 'skills/pdf/a.md': steps(50) });
    expect(found({ [MAP]: pdf() }, grown(100), { bytes: 100 })).toEqual([]);
    expect(found({ [MAP]: pdf() }, grown(101), { bytes: 100 })).toEqual([
      `${MAP}:1 Maps grew by 101 bytes (allowed: 100), most of all in \`pdf\``,
    ]);
  });

  test('allows no growth when no limit is given', () => {
    expect(found({ [MAP]: pdf() }, { [MAP]: pdf(1) }, {})).toHaveLength(1);
  });

  test('is net of what was removed', () => {
    const before = { [MAP]: pdf(), 'skills/csv/SKILL.md': map('csv') };
    expect(found(before, { [MAP]: pdf(map('csv').length) }, { bytes: 0 })).toEqual([]);
  });

  test('counts a mirrored skill once', () => {
    const mirrored = (bytes) => ({
      '.agents/skills/pdf/SKILL.md': pdf(bytes),
      '.agents/skills/alias': '-> pdf',
      '.claude/skills': '-> ../.agents/skills',
    });
    expect(found(mirrored(0), mirrored(10), { bytes: 10 })).toEqual([]);
    expect(found(mirrored(0), mirrored(11), { bytes: 10 })).toHaveLength(1);
  });

  test('takes a plugin that moved for no growth', () => {
    const at = (dir) => ({ ...plugin(dir), ...library(`${dir}/skills`, 2) });
    expect(found(at('old/a'), at('new/a'), { bytes: 0, tokens: 0 })).toEqual([]);
  });

  test('puts growth of a catalog on the entry that grew most', () => {
    const before = library('.claude/skills', 2, 200);
    const after = { ...before, '.claude/skills/pdf/SKILL.md': pdf(5000) };
    const growth = cost(after).catalogs[0].tokens - cost(before).catalogs[0].tokens;
    expect(found(before, after, { tokens: growth })).toEqual([]);
    expect(found(before, after, { tokens: 0 })).toEqual([
      `.claude/skills/pdf/SKILL.md:3 The catalog of \`.claude/skills\` grew by ${growth} tokens (allowed: 0)`,
    ]);
  });
});

describe('docs-not-updated', () => {
  const before = {
    [MAP]: map('pdf', { body: 'Read ./références/old.md first.' }),
    'docs/skills.md': 'About skills.\n',
  };
  const found = (after, docs = ['docs/skills.md'], earlier = before) =>
    finder('docs-not-updated')(
      { ...earlier, ...after, ...setting('docs-not-updated', { docs }) },
      { before: earlier },
    );

  test('asks for docs when a Map is changed or new, and not for its Atlas', () => {
    expect(found({ [MAP]: pdf() })).toEqual([
      `${MAP}:1 The Map changed, and \`docs/skills.md\` did not`,
    ]);
    expect(found({ 'skills/csv/SKILL.md': map('csv') })).toHaveLength(1);
    expect(found({ 'skills/pdf/a.md': 'New.\n' })).toEqual([]);
  });

  test.each(['docs/skills.md', './docs/skills.md', 'docs/'])('is met by a change in %s', (doc) => {
    expect(found({ [MAP]: pdf() }, [doc])).toHaveLength(1);
    expect(found({ [MAP]: pdf(), 'docs/skills.md': 'New.\n' }, [doc])).toEqual([]);
  });

  test('does not pass because of a misspelt path', () => {
    expect(found({ [MAP]: pdf() }, ['doc/skills.md'])).toEqual([
      expect.stringContaining('`doc/skills.md` (not found)'),
    ]);
  });

  test('spares a moved link target, unless the docs cite it', () => {
    const after = { [MAP]: before[MAP].replace('références/old', 'guide/new') };
    expect(found(after)).toEqual([]);
    const citing = { ...before, 'docs/skills.md': 'See skills/pdf/références/old.md.\n' };
    expect(found(after, undefined, citing)).toHaveLength(1);
  });
});

describe('under neomjs', () => {
  const DIR = '.agents/skills/pdf';
  const [ROUTER, FLOW, SCRIPT] = ['SKILL.md', 'references/flow.md', 'run.js'].map(
    (name) => `${DIR}/${name}`,
  );
  const shared = { routerByteBudget: 12, payloadBudget: 80_000, claudeSymlinkRequired: false };
  const first = { ...shared, downstreamDocsTargets: ['guide.md'] };
  const second = { ...shared, descriptionBudget: 220 };
  const WAIVER = 'Add a step\n\n[Skill-Growth-Justified: a new workflow]';

  const run = (generation, defaults, edits, ...commitMessages) => {
    const row = { name: 'pdf', description: 'Use when working with pdf.' };
    const before = {
      '.agents/skills/skills.manifest.json': JSON.stringify({
        schemaVersion: 1,
        sourceOfTruth: 'SKILL.md',
        defaults: { ...generation, ...defaults },
        skills: { pdf: generation === first ? { ...row, ...first } : row },
      }),
      [ROUTER]: map('pdf', { body: `Read \`${FLOW}\`.` }),
      [FLOW]: '',
      [SCRIPT]: '',
      'guide.md': '',
    };
    const grown = Object.entries<number>(edits).map(([path, bytes]) => [
      path,
      before[path] + 'x'.repeat(bytes),
    ]);
    return findings({ ...before, ...Object.fromEntries(grown) }, { before, commitMessages })
      .filter(({ severity }) => severity === 'error')
      .map(({ rule, file }) => `${rule} ${file}`);
  };
  const cap = { maxPositiveDeltaBytes: 250 };
  const OVER = [`growth-budget ${ROUTER}`];

  test.each([
    ['first', first],
    ['second', second],
  ])('the %s generation caps net growth, unless a commit gives a reason', (_, generation) => {
    expect(run(generation, cap, { [FLOW]: 250 })).toEqual([]);
    expect(run(generation, cap, { [FLOW]: 251 })).toEqual(OVER);
    expect(run(generation, cap, { [FLOW]: 251 }, 'Other', WAIVER)).toEqual([]);
    expect(run(generation, cap, { [FLOW]: 251 }, '[skill-growth-justified: ]')).toEqual(OVER);
  });

  test('only the second counts files that are not Markdown', () => {
    expect(run(first, cap, { [SCRIPT]: 251 })).toEqual([]);
    expect(run(second, cap, { [SCRIPT]: 251 })).toEqual(OVER);
  });

  test('with no cap, the first allows nothing and the second anything', () => {
    expect(run(first, {}, { [FLOW]: 1 })).toEqual(OVER);
    expect(run(second, {}, { [FLOW]: 999 })).toEqual([]);
  });

  test('in the first, no waiver lifts the cap on an oversized map', () => {
    const defaults = { ...cap, oversizedWorkflowMaps: [FLOW] };
    expect(run(first, defaults, { [FLOW]: 250 })).toEqual([]);
    expect(run(first, defaults, { [FLOW]: 251 })).toEqual([`growth-budget ${FLOW}`]);
    expect(run(first, defaults, { [FLOW]: 251 }, WAIVER)).toEqual([`growth-budget ${FLOW}`]);
    expect(run(second, defaults, { [FLOW]: 251 }, WAIVER)).toEqual([]);
  });

  test('only the first asks for docs, and `[skip docs]` lifts that', () => {
    expect(run(first, cap, { [ROUTER]: 1 })).toEqual([`docs-not-updated ${ROUTER}`]);
    expect(run(first, cap, { [ROUTER]: 1, 'guide.md': 1 })).toEqual([]);
    expect(run(first, cap, { [ROUTER]: 1 }, 'Reword [skip docs]')).toEqual([]);
    expect(run(second, cap, { [ROUTER]: 1 })).toEqual([]);
  });
});
