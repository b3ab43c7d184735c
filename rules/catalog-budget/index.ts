import { configuredUsages, type Usage } from '../../src/analysis/index.js';
import {
  catalogOf,
  defineRule,
  option,
  optionsFrom,
  placeOfValue,
  sampleConfig,
  sampleMap,
} from '../../src/kit/index.js';
import { count, formatNumber, largestFirst, listOf, quote } from '../../src/util/index.js';
import { planFor } from './plan.js';

const small = {
  ...sampleConfig('catalog-budget', ['warning', { characters: 50 }]),
  '.claude/skills/pdf/SKILL.md': sampleMap('pdf'),
};

export default defineRule({
  id: 'catalog-budget',
  severity: 'warning',
  scope: 'audience',
  docs: {
    summary: 'A catalog, the names and descriptions in every prompt, fits its budget.',
    why: "A harness that runs out of room drops descriptions, so those skills stop firing. Built-in skills count. A harness's budget follows the config's `contextWindow`, or else 200,000 tokens. With no window set, this is only a note if the catalog fits the harness's default model, and would fit 200,000 without the built-ins.",
    bad: { ...small, '.claude/skills/csv/SKILL.md': sampleMap('csv') },
    good: small,
  },
  options: optionsFrom({
    characters: option.limit(
      "UTF-16 units, with the harness's preamble. Setting this or `tokens` replaces the harness's budget.",
    ),
    tokens: option.limit("Tokens, by the config's `tokenizer`."),
  }),
  check({ audience, options, report }) {
    const { name, harness, catalog } = audience;
    const configured = configuredUsages(catalog, options);
    const isConfigured = configured.length > 0;
    const usages = isConfigured ? configured : [catalog.budget ?? []].flat();
    const over = usages.filter((usage) => usage.limit > 0 && excessOf(usage) > 0);
    const [worst] = over;
    if (!worst) return;
    const largest = largestFirst(catalog.entries, ({ text }) => text.length).flatMap(
      ({ member }) => member.skill ?? [],
    );
    const [first] = largest;
    if (!first) return;

    const { builtIn = 0, used, limit, unit } = worst;
    const onDefault = isConfigured ? undefined : audience.defaultModelBudget;
    // With no window set, the catalog must fit the default model, and its own entries must fit
    // 200,000 tokens. The finding speaks of whichever of the two asks more.
    const ownAlone = { unit, limit, used: used - builtIn };
    const [harder = worst] = onDefault ? largestFirst([onDefault, ownAlone], excessOf) : [];
    const isNote = excessOf(harder) <= 0;
    const shown = isNote ? worst : harder;
    const plan = planFor(audience, unit, excessOf(shown), ownAlone.used);

    const names = largest.slice(0, 3).map((skill) => quote(skill.name));
    const size = `Its ${count(catalog.entries.length, 'skill')} take${catalog.entries.length === 1 ? 's' : ''} ${formatNumber(ownAlone.used)} ${unit} in every prompt`;
    const builtIns = `, ${shown === ownAlone ? 'not counting' : 'plus'} ${formatNumber(builtIn)} for the built-in skills of ${harness.title}`;
    report({
      at: placeOfValue(first, 'description'),
      owner: audience.path,
      subject: isConfigured ? audience.path : harness.id,
      // A baseline follows what the project can change, and not a harness's next release.
      measures: Object.fromEntries(
        over.map((each) => [each.unit, each.used - (each.builtIn ?? 0)]),
      ),
      message: `${catalogOf(name)} is over its budget of ${formatNumber(shown.limit)} ${unit} by ${formatNumber(excessOf(shown))}. ${size}${builtIn > 0 ? builtIns : ''}. The largest ${names.length > 1 ? 'entries are' : 'entry is'} ${listOf(names)}`,
      effect: isConfigured ? undefined : catalog.budget?.overflow,
      help: isNote
        ? `It fits the default model, so this matters only for a model with a context window of 200,000 tokens. ${plan}`
        : plan,
      related: largest.map(({ path }) => path),
      ...(isNote && { severity: 'info' }),
    });
  },
});

function excessOf({ used, limit }: Usage): number {
  return used - limit;
}
