import {
  type Catalog,
  count,
  defineRule,
  formatNumber,
  largestFirst,
  limitOption,
  listOf,
  quote,
  sampleConfig,
  sampleMap,
  wholeFile,
} from '../src/kit/index.js';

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
    const isConfigured = options.characters > 0 || options.tokens > 0;
    const { catalog } = audience;
    const budgets = isConfigured ? configured(catalog, options) : [catalog.budget ?? []].flat();
    const over = budgets.filter(({ used, limit }) => limit > 0 && used > limit);
    if (over.length === 0) return;

    const largest = largestFirst(catalog.entries, ({ text }) => text.length).flatMap(
      ({ member }) => member.skill ?? [],
    );
    const [first] = largest;
    if (!first) return;
    const excess = over.map(
      ({ used, limit, unit }) => `${formatNumber(used)} ${unit} (budget ${formatNumber(limit)})`,
    );
    report({
      at: first.frontmatter.string('description') ?? wholeFile(first.path),
      owner: audience.name,
      subject: isConfigured ? audience.name : audience.harness.id,
      measures: Object.fromEntries(over.map(({ unit, used }) => [unit, used])),
      message: `The catalog of ${quote(audience.name)} is ${listOf(excess)} for ${count(catalog.entries.length, 'skill')}; the largest entries are ${listOf(largest.slice(0, 3).map(({ name }) => quote(name)))}`,
      effect: isConfigured ? undefined : catalog.budget?.overflow,
      help: 'Shorten descriptions, or hide or move skills that are rarely used; `skills cost` ranks them',
      related: largest.map(({ path }) => path),
    });
  },
});

function configured(
  catalog: Catalog,
  limits: { characters: number; tokens: number },
): { unit: string; used: number; limit: number }[] {
  return [
    { unit: 'characters', used: catalog.text.length + catalog.overhead, limit: limits.characters },
    { unit: 'tokens', used: limits.tokens > 0 ? catalog.tokens : 0, limit: limits.tokens },
  ];
}
