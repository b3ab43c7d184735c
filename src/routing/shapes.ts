// The shapes in which people keep sample requests. A file's name does not tell which it has.
import type { Keys } from '../parse/json-file.js';
import { isRecord, listOf, quote, recordOf } from '../util/index.js';
import type { DataFile } from './data-file.js';

export interface RequestRow {
  readonly query: string;
  /** Whether it is for the file's own skill, where the row says so. */
  readonly shouldTrigger?: boolean;
  /** The skill that it is for, where the row names one. */
  readonly winner?: string;
}

export interface Rows {
  /** The skill that the file says it is about. */
  readonly skill?: string;
  readonly rows: readonly RequestRow[];
}

const TEXT_KEYS = ['query', 'prompt', 'question', 'q'];
const FLAG_KEYS = ['should_trigger', 'shouldTrigger', 'skill_should_trigger', 'should_activate'];
const WINNER_KEY = 'expected_skill';
/** A row with one of these and no label checks what the skill does once it has fired. */
const BEHAVIOUR_KEYS = ['assertions', 'expectations', 'expected_output', 'expected_behavior'];
/** Lists whose name is the label of all that they hold. */
const LABELLED_LISTS = new Map([
  ['should_trigger_prompts', true],
  ['should_not_trigger_prompts', false],
  ['should_trigger', true],
  ['should_not_trigger', false],
]);
const MAY_NAME_REQUESTS = /should|positive|negative|non?[_-]?trigger/i;
const FLAG_VALUES = new Map<unknown, boolean>([
  ...[true, 'true', 'yes'].map((value) => [value, true] as const),
  ...[false, 'false', 'no'].map((value) => [value, false] as const),
]);
const EXPECTATIONS = new Map<unknown, boolean>([
  ['trigger', true],
  ['no-trigger', false],
]);
const NO_WINNER = new Set<unknown>([null, '', 'none']);

const LABEL = new RegExp(
  String.raw`\b(?:${[...FLAG_KEYS, WINNER_KEY, ...LABELLED_LISTS.keys()].join('|').replaceAll('_', '[_-]?')})["']?\s*:|\bexpect["']?\s*:\s*["']?(?:no-)?trigger\b`,
  'i',
);
const EXAMPLE = '`{"query": "merge two PDFs", "should_trigger": true}`';

/** Tells a file with requests from one with other checks, even if it does not parse. */
export function hasLabels(text: string): boolean {
  return LABEL.test(text);
}

/**
 * @param isDedicated The file is meant for requests alone, so whatever is not one is a fault.
 * @returns `undefined` for a file of other checks.
 */
export function rowsIn(data: DataFile, isDedicated: boolean): Rows | undefined {
  const { value } = data;
  const lists = listsIn(value);
  const requestLists = lists.filter(
    ({ items, label }) => label !== undefined || items.some(isLabelled),
  );
  if (requestLists.length === 0) {
    if (!isDedicated) return undefined;
    const filled = lists.find(({ items }) => items.length > 0);
    if (filled || lists.length === 0)
      throw data.faultAt(
        filled ? [...filled.keys, 0] : [],
        `This is no known shape of trigger set. Write a list of rows such as ${EXAMPLE}`,
      );
  }

  const unread = lists.find(
    (list) =>
      !requestLists.includes(list) &&
      MAY_NAME_REQUESTS.test(String(list.keys)) &&
      list.items.length > 0,
  );
  if (unread && isDedicated)
    throw data.faultAt(
      unread.keys,
      `${quote(String(unread.keys))} would be passed over. Name the list \`should_trigger\` or \`should_not_trigger\``,
    );

  const rows = requestLists.flatMap(({ keys, items, label }) =>
    items.flatMap((item, index): RequestRow | [] => {
      const at = [...keys, index];
      if (label !== undefined) return { query: queryOf(item, at, data), shouldTrigger: label };
      if (isLabelled(item)) return { query: queryOf(item, at, data), ...labelOf(item, at, data) };
      const isOtherCheck =
        isRecord(item) && (!isDedicated || BEHAVIOUR_KEYS.some((key) => key in item));
      if (isOtherCheck) return [];
      throw data.faultAt(at, `This row does not say whether it should trigger, as in ${EXAMPLE}`);
    }),
  );
  const skill = isRecord(value) ? (value.skill_name ?? value.skill) : undefined;
  return { rows, skill: typeof skill === 'string' ? skill : undefined };
}

function listsIn(value: unknown): { keys: Keys; items: unknown[]; label?: boolean }[] {
  if (Array.isArray(value)) return [{ keys: [], items: value }];
  return Object.entries(recordOf(value)).flatMap(([key, items]) => {
    const label = LABELLED_LISTS.get(key.replace(/-|(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase());
    // A tool that has run a trigger set repeats its rows under `results`.
    if (Array.isArray(items)) return key === 'results' ? [] : { keys: [key], items, label };
    const isLoneRequest = label !== undefined && items !== null && !FLAG_VALUES.has(items);
    return isLoneRequest ? { keys: [key], items: [items], label } : [];
  });
}

function isLabelled(item: unknown): item is Record<string, unknown> {
  return (
    isRecord(item) &&
    (FLAG_KEYS.some((key) => key in item) || WINNER_KEY in item || EXPECTATIONS.has(item.expect))
  );
}

function queryOf(item: unknown, at: Keys, data: DataFile): string {
  const key = isRecord(item) ? TEXT_KEYS.find((each) => item[each]) : undefined;
  const [text, keys] = isRecord(item) && key ? [item[key], [...at, key]] : [item, at];
  if (typeof text === 'string' && data.isCut?.(keys))
    throw data.faultAt(keys, `YAML reads this request as only ${quote(text)}. Put it in quotes`);
  if (typeof text === 'string' && text.trim() !== '') return text;
  throw data.faultAt(
    at,
    `This row has no request: give its text as ${listOf(TEXT_KEYS.map(quote), 4, 'or')}`,
  );
}

function labelOf(
  item: Record<string, unknown>,
  at: Keys,
  data: DataFile,
): Omit<RequestRow, 'query'> {
  const named = item[WINNER_KEY] ?? null;
  if (named !== null && typeof named !== 'string')
    throw data.faultAt([...at, WINNER_KEY], `${quote(WINNER_KEY)} must be a skill's name, or null`);
  const winner = NO_WINNER.has(named) ? undefined : String(named);

  const key = FLAG_KEYS.find((each) => each in item);
  if (key === undefined) return { winner, shouldTrigger: EXPECTATIONS.get(item.expect) };
  const shouldTrigger = FLAG_VALUES.get(item[key]);
  if (shouldTrigger === undefined)
    throw data.faultAt([...at, key], `${quote(key)} must be true or false`);
  return { winner, shouldTrigger };
}
