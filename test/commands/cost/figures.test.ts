import { describe, expect, test } from 'vitest';
import { config, map } from '../../support/memory.js';
import { cost, library, plugin, referenceCount, steps } from './support.js';

const PDF = map('pdf', { body: steps(5) });
const ENTRY = '- pdf: Use when working with pdf.';

describe('a skill', () => {
  test('has three tiers, of which the Atlas is its other Markdown', () => {
    const { skills, catalogs } = cost({
      '.claude/skills/pdf/SKILL.md': PDF,
      '.claude/skills/pdf/references/forms.md': steps(9),
      '.claude/skills/pdf/scripts/fill.py': 'print(1)',
    });
    const [catalog, whole, atlas] = [ENTRY, PDF, steps(9)].map((text) => referenceCount(text));
    expect(skills).toEqual([
      {
        name: 'pdf',
        path: '.claude/skills/pdf/SKILL.md',
        inEffect: true,
        entries: [{ profile: 'claude-code', tokens: catalog }],
        catalog,
        map: whole,
        atlas,
        files: [
          { path: '.claude/skills/pdf/SKILL.md', tokens: whole },
          { path: '.claude/skills/pdf/references/forms.md', tokens: atlas },
        ],
        notCounted: [],
      },
    ]);
    expect(catalogs).toMatchObject([
      { characters: ENTRY.length, tokens: catalog, monolithicTokens: whole + atlas },
    ]);
    expect(catalogs[0].saving).toBeCloseTo(1 - catalog / (whole + atlas), 3);
  });

  test.each([
    ['CRLF', PDF.replaceAll('\n', '\r\n')],
    ['a BOM', `\ufeff${PDF}`],
    ['UTF-16', Buffer.from(`\ufeff${PDF}`, 'utf16le')],
  ])('costs the same when saved with %s', (_, content) => {
    expect(cost({ 'skills/pdf/SKILL.md': content }).skills[0].map).toBe(referenceCount(PDF));
  });

  test('lists a file past the limits as not counted', () => {
    const [skill] = cost({
      'skills/pdf/SKILL.md': PDF,
      'skills/pdf/huge.md': 'word '.repeat(250_000),
    }).skills;
    expect(skill.atlas).toBe(0);
    expect(skill.files).toHaveLength(1);
    expect(skill.notCounted).toEqual([
      { path: 'skills/pdf/huge.md', reason: expect.stringContaining('limit') },
    ]);
  });

  test("is not part of the Atlas of a skill that it's nested in", () => {
    const { skills } = cost({ 'skills/pdf/SKILL.md': PDF, 'skills/pdf/ocr/SKILL.md': map('ocr') });
    expect(skills.map(({ atlas }) => atlas)).toEqual([0, 0]);
  });

  test.each([
    ['.claude/skills', { 'SKILL.md': map('ship', { extra: 'disable-model-invocation: true' }) }],
    [
      '.codex/skills',
      {
        'SKILL.md': map('ship'),
        'agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
      },
    ],
  ])('that is hidden in %s is in no catalog, and still has a Map', (root, files) => {
    const hidden = Object.entries(files).map(([name, text]) => [`${root}/ship/${name}`, text]);
    const report = cost({ [`${root}/pdf/SKILL.md`]: PDF, ...Object.fromEntries(hidden) });
    expect(report.skills[1]).toMatchObject({ catalog: 0, map: referenceCount(files['SKILL.md']) });
    expect(report.catalogs).toMatchObject([
      { skills: ['pdf'], monolithicTokens: referenceCount(PDF) },
    ]);
  });

  test('that is mirrored counts once, with the entry of its own root', () => {
    const { skills, catalogs } = cost({
      '.claude/skills/pdf/SKILL.md': PDF,
      '.agents/skills/pdf': '-> ../../.claude/skills/pdf',
    });
    expect(skills).toMatchObject([{ catalog: referenceCount(ENTRY) }]);
    expect(new Set(catalogs.map(({ audience }) => audience))).toEqual(
      new Set(['.agents/skills', '.claude/skills']),
    );
    for (const { monolithicTokens } of catalogs) expect(monolithicTokens).toBe(referenceCount(PDF));
  });
});

describe('an audience', () => {
  test('from the config has its own skills and prompt', () => {
    const files = {
      ...library('skills', 3),
      'triage.md': steps(4),
      ...config({ audiences: { triage: { skills: ['s1'], prompt: 'triage.md' } } }),
    };
    const { skills, catalogs } = cost(files, { audience: 'triage' });
    expect(skills.map(({ name }) => name)).toEqual(['s1']);
    expect(catalogs).toMatchObject([
      { skills: ['s1'], promptTokens: referenceCount(steps(4)), monolithicTokens: skills[0].map },
    ]);
  });

  test('with no skills is still reported', () => {
    const files = { ...library('skills', 1), ...config({ audiences: { bare: { skills: [] } } }) };
    expect(cost(files).catalogs.at(-1)).toMatchObject({ audience: 'bare', tokens: 0, saving: 0 });
  });

  test('is made for each plugin', () => {
    const files = {
      ...plugin('a'),
      ...library('a/skills', 2),
      ...plugin('b'),
      ...library('b/skills', 1),
    };
    expect(cost(files).catalogs).toMatchObject([
      { audience: 'a', profile: 'claude-code', skills: ['s0', 's1'] },
      { audience: 'b', profile: 'claude-code', skills: ['s0'] },
    ]);
  });
});

describe("a harness's budget", () => {
  const budgetOf = (files) => cost(files).catalogs[0].budget;

  test('is absent where the harness has none', () => {
    expect(budgetOf(library('.gemini/skills', 2))).toBeNull();
  });

  test('in Claude Code is 1% of the window at four characters a token', () => {
    const files = library('.claude/skills', 2, 94);
    expect(budgetOf(files)).toMatchObject({
      unit: 'characters',
      limit: 8000,
      used: 6451 + 201,
      builtIn: 6451,
      headroom: 1348,
      defaultLimit: 30_000,
    });
    const small = budgetOf({ ...files, ...config({ contextWindow: 166_275 }) });
    expect(small).toMatchObject({ limit: 6651, headroom: -1, defaultLimit: undefined });
  });

  test('in Codex is 2% of the window, and names the descriptions that get cut', () => {
    const files = { ...library('.codex/skills', 1, 400), '.codex/skills/pdf/SKILL.md': PDF };
    expect(budgetOf(files)).toMatchObject({ unit: 'tokens', limit: 4000, used: 555, builtIn: 432 });
    expect(budgetOf({ ...files, ...config({ contextWindow: 15_000 }) })).toMatchObject({
      headroom: -255,
      cut: ['s0'],
    });
  });

  test('in Copilot is fixed, and the last skills lose out', () => {
    const budget = budgetOf({
      ...library('.github/skills', 15, 950),
      ...config({ contextWindow: 1_000_000 }),
    });
    expect(budget).toMatchObject({ unit: 'characters', limit: 15_000, cut: ['s9'] });
  });
});
