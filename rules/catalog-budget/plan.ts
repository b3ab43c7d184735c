// Works out the least that would make a catalog fit.
import type { Usage } from '../../src/analysis/index.js';
import type { Audience, CatalogEntry } from '../../src/model/index.js';
import {
  count,
  formatNumber,
  groupBy,
  largestFirst,
  listOf,
  quote,
  sum,
} from '../../src/util/index.js';

/** A shorter description cannot say both what a skill does and when to use it. */
const SHORTEST_DESCRIPTION = 150;
/** The marks that stand between a name and its description. */
const MARKS = 4;
/** Prose has fewer tokens to a character than the markup around it. */
const ESTIMATE_MARGIN = 1.1;

/**
 * Says to shorten where that is enough, and otherwise to divide. `excess` is how much has to go, and
 * `own` is what the entries take without the harness's built-in skills.
 */
export function planFor(
  audience: Audience,
  unit: Usage['unit'],
  excess: number,
  own: number,
): string {
  const { catalog, kind, roots } = audience;
  const entries = largestFirst(
    catalog.entries.filter(({ member }) => member.source),
    ({ text }) => text.length,
  );
  // Tokens are estimated from characters, at this catalog's own rate.
  const rate = unit === 'tokens' ? own / sum(catalog.entries, ({ text }) => text.length) : 1;
  const amount = (characters: number): string =>
    `${unit === 'tokens' ? 'about ' : ''}${formatNumber(Math.round(characters * rate))} ${unit}`;
  const wanted = (excess / rate) * (unit === 'tokens' ? ESTIMATE_MARGIN : 1);
  const savingAt = (length: number): number =>
    sum(entries, (entry) => Math.max(lengthOf(entry) - length, 0));
  const mostSaved = savingAt(SHORTEST_DESCRIPTION);

  if (mostSaved >= wanted) {
    let length = roundDown(entries.reduce((most, entry) => Math.max(most, lengthOf(entry)), 0));
    while (savingAt(length) < wanted) length = roundDown(length - 1);
    const long = largestFirst(
      entries.filter((entry) => lengthOf(entry) > length),
      lengthOf,
    );
    return `Shorten ${long.length > 1 ? 'the descriptions' : 'the description'} of ${namesOf(long)} to ${formatNumber(length)} characters, which saves ${amount(savingAt(length))}`;
  }

  const shortening =
    mostSaved > 0
      ? `. Cutting every description to ${SHORTEST_DESCRIPTION} characters would save only ${amount(mostSaved)}`
      : '';
  const plugin = kind === 'plugin' ? roots[0]?.plugin?.name : undefined;
  const parts = Math.ceil(own / (own - excess));
  if (plugin !== undefined && own > excess && parts <= entries.length / 2)
    return `Split the plugin ${quote(plugin)} into ${parts} plugins of about ${count(Math.ceil(entries.length / parts), 'skill')}, which saves ${amount((own - own / parts) / rate)} for whoever installs one${shortening}`;

  const [heaviest] = largestFirst(groupBy(entries, pluginOf), ([, group]) => sizeOf(group));
  if (plugin === undefined && heaviest?.[0] !== undefined && sizeOf(heaviest[1]) >= wanted)
    return `Turn off the plugin ${quote(heaviest[0])} where it is not needed, which saves ${amount(sizeOf(heaviest[1]))}${shortening}`;

  let left = wanted;
  const going = entries.filter((entry) => {
    const isNeeded = left > 0;
    left -= sizeOf([entry]);
    return isNeeded;
  });
  return left > 0
    ? 'Raise the budget or `contextWindow` in `.skillsrc.json`: the catalog would not fit even without your skills'
    : `Remove ${count(going.length, 'skill')} (${namesOf(going)}) from this catalog, or hide ${going.length > 1 ? 'them' : 'it'} from the model, which saves ${amount(sizeOf(going))}${shortening}`;
}

/** The length of the description as it stands in the entry, where the harness may have cut it. */
function lengthOf({ member: { listing }, text }: CatalogEntry): number {
  return Math.min(listing.description.length, text.length - listing.name.length - MARKS);
}

function sizeOf(entries: readonly CatalogEntry[]): number {
  return sum(entries, ({ text }) => text.length + 1);
}

function pluginOf({ member: { source } }: CatalogEntry): string | undefined {
  return source?.root.plugin?.name;
}

function namesOf(entries: readonly CatalogEntry[]): string {
  return listOf(entries.map(({ member }) => quote(member.listing.name)));
}

/** Rounds to a figure that an author can aim at. */
function roundDown(length: number): number {
  return Math.floor(length / 10) * 10;
}
