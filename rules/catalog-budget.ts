import { catalogOf, defineRule, limitOption, sampleConfig, sampleMap } from '../src/kit/index.js';
import type { Budget, Catalog, Skill } from '../src/model/index.js';
import { count, formatNumber, largestFirst, listOf, quote, wholeFile } from '../src/util/index.js';

const small = {
  ...sampleConfig('catalog-budget', ['warning', { characters: 50 }]),
  '.claude/skills/pdf/SKILL.md': sampleMap('pdf'),
};

export default defineRule({
  id: 'catalog-budget',
  severity: 'warning',
  scope: 'audience',
  docs: {
    summary: "A catalog fits its harness's budget, or the configured one.",
    why: "It is paid for on every turn, and a harness that runs out of room drops descriptions, so those skills stop firing. Harness budgets follow the config's `contextWindow`.",
    bad: { ...small, '.claude/skills/csv/SKILL.md': sampleMap('csv') },
    good: small,
  },
  options: {
    schema: {
      characters: limitOption(
        "UTF-16 units, with the harness's preamble. Setting this or `tokens` replaces the harness's budget.",
      ),
      tokens: limitOption("Tokens, by the config's `tokenizer`."),
    },
    defaults: { characters: 0, tokens: 0 },
  },
  check({ audience, options, report }) {
    const { name, harness, catalog } = audience;
    const isConfigured = options.characters > 0 || options.tokens > 0;
    const budgets = isConfigured ? configured(catalog, options) : [catalog.budget ?? []].flat();
    const over = budgets.filter(({ used, limit }) => limit > 0 && used > limit);
    const largest = over.length > 0 ? largestEntries(catalog) : [];
    const [first] = largest;
    if (!first) return;

    const names = largest.slice(0, 3).map((skill) => quote(skill.name));
    report({
      at: first.frontmatter.string('description') ?? wholeFile(first.path),
      owner: audience.path,
      subject: isConfigured ? audience.path : harness.id,
      measures: Object.fromEntries(over.map(({ unit, used }) => [unit, used])),
      message: `${catalogOf(name)} is ${listOf(over.map(excess))} for ${count(catalog.entries.length, 'skill')}; the largest ${names.length > 1 ? 'entries are' : 'entry is'} ${listOf(names)}`,
      effect: isConfigured ? undefined : catalog.budget?.overflow,
      help: 'Shorten descriptions, or hide or move skills that are rarely used; `skills cost` shows the size of each',
      related: largest.map(({ path }) => path),
    });
  },
});

type Usage = Pick<Budget, 'unit' | 'used' | 'limit'>;

function configured(catalog: Catalog, limits: Record<Budget['unit'], number>): Usage[] {
  return [
    { unit: 'characters', used: catalog.text.length + catalog.overhead, limit: limits.characters },
    { unit: 'tokens', used: limits.tokens > 0 ? catalog.tokens : 0, limit: limits.tokens },
  ];
}

function largestEntries({ entries }: Catalog): Skill[] {
  return largestFirst(entries, ({ text }) => text.length).flatMap(
    ({ member }) => member.skill ?? [],
  );
}

function excess({ used, limit, unit }: Usage): string {
  return `${formatNumber(used)} ${unit} (budget ${formatNumber(limit)})`;
}
