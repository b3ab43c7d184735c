// How commands tell of routing: the requests that went astray, and a regression.
import type { RequestResult } from '../routing/outcomes.js';
import type { Regression } from '../routing/regressions.js';
import { count, formatNumber } from '../util/index.js';
import type { Fact, Item } from './outline.js';

type FailedRequest = RequestResult & { readonly expected?: string };

export const WORDS_ONLY_CAVEAT =
  'This only counts shared words. A model reads for meaning, and may choose otherwise.';

const MOST_WORDS = 5;
const MOST_LOST = 5;
/** A request may hold a whole pasted file. */
const LONGEST_REQUEST = 200;

/** The first `most` of the requests, and then how many others there are. */
export function requestFacts(requests: readonly FailedRequest[], most: number): Fact[] {
  const facts = requests.slice(0, most).map(({ query, shouldTrigger, expected, ...result }) => {
    const { first, terms, rank } = result;
    const text = query.length > LONGEST_REQUEST ? `${query.slice(0, LONGEST_REQUEST)}…` : query;
    const words =
      terms.length > 0 ? ` (shared words: ${terms.slice(0, MOST_WORDS).join(', ')})` : '';
    const went = `"${text}" went to ${first ?? 'no skill'}${words}`;
    if (expected !== undefined) return { label: 'Wrong skill', text: `${went}, not ${expected}` };
    if (!shouldTrigger) return { label: 'Wrongly triggered', text: went };
    return { label: 'Not triggered', text: rank ? `${went}; this skill is number ${rank}` : went };
  });
  const omitted = requests.length - most;
  return omitted > 0 ? [...facts, { label: 'And', text: count(omitted, 'more request') }] : facts;
}

export function regressionItem(regression: Regression): Item {
  const { skill, passed, requests, description, rivals, lost } = regression;
  const shown = (text: string | null): string =>
    text === null ? '(not in the catalog)' : text || '(its name alone)';
  const was = { label: 'Description was', text: shown(description.before) };
  const loss =
    passed.after < passed.before
      ? `down from ${formatNumber(passed.before)}`
      : 'and the skill ranks lower than it did';
  return {
    title: `${skill} regressed`,
    note: `${formatNumber(passed.after)} of ${count(requests, 'request')} passed, ${loss}`,
    facts: [
      ...(description.before === description.after ? [] : [was]),
      { label: 'Description is', text: shown(description.after) },
      ...rivals.flatMap(({ name, description: { before, after } }) => [
        ...(before === null ? [] : [{ label: 'Rival was', text: `${name}: ${shown(before)}` }]),
        { label: before === null ? 'New rival' : 'Rival is', text: `${name}: ${shown(after)}` },
      ]),
      ...requestFacts(lost, MOST_LOST),
    ],
  };
}
