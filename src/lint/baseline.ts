// `.skills-baseline.json`, a stored format: later releases must read what this one writes.
import type { FileTree } from '../files/tree.js';
import type { Finding } from '../model/index.js';
import type { Schema } from '../parse/schema.js';
import { readStored } from '../parse/stored.js';
import { compareText, formatNumber, groupBy, listOf } from '../util/index.js';

export const BASELINE_NAME = '.skills-baseline.json';

/** Findings that are accepted for now. It has no line numbers, so text may move. */
export interface BaselineEntry {
  readonly owner: string;
  readonly rule: string;
  readonly subject: string;
  readonly count: number;
  /** Sizes that may shrink but not grow. */
  readonly limits: Readonly<Record<string, number>>;
}

type StoredEntry = Pick<BaselineEntry, 'rule' | 'subject'> &
  Partial<Pick<BaselineEntry, 'count' | 'limits'>>;

export const BASELINE_SCHEMA: Schema = {
  type: 'object',
  required: ['findings'],
  properties: {
    findings: {
      type: 'object',
      additionalProperties: {
        type: 'array',
        items: {
          type: 'object',
          required: ['rule', 'subject'],
          properties: {
            rule: { type: 'string' },
            subject: { type: 'string' },
            count: { type: 'integer', minimum: 1 },
            limits: { type: 'object', additionalProperties: { type: 'number' } },
          },
        },
      },
    },
  },
};

export function readBaseline(tree: FileTree): BaselineEntry[] | undefined {
  const stored = readStored(tree, BASELINE_NAME, BASELINE_SCHEMA) as
    { findings: Record<string, StoredEntry[]> } | undefined;
  return (
    stored &&
    Object.entries(stored.findings).flatMap(([owner, entries]) =>
      entries.map(({ rule, subject, count = 1, limits = {} }) => ({
        owner,
        rule,
        subject,
        count,
        limits,
      })),
    )
  );
}

/** Sorted, with one entry on a line and no totals, so that branches merge. */
export function serializeBaseline(entries: readonly BaselineEntry[]): string {
  const sorted = entries.toSorted((a, b) => compareText(keyOf(a), keyOf(b)));
  const line = ({ rule, subject, count, limits }: BaselineEntry): string =>
    `      ${JSON.stringify({ rule, subject, ...(count > 1 && { count }), ...(Object.keys(limits).length > 0 && { limits }) })}`;
  const files = [...groupBy(sorted, ({ owner }) => owner)].map(
    ([owner, group]) => `\n    ${JSON.stringify(owner)}: [\n${group.map(line).join(',\n')}\n    ]`,
  );
  return `{\n  "version": 1,\n  "findings": {${files.join(',')}\n  }\n}\n`;
}

export function entriesFor(findings: readonly Finding[]): BaselineEntry[] {
  return [...groupBy(findings, keyOf).values()].map((group) => {
    const [{ owner, rule, subject }] = group;
    const sizes = groupBy(
      group.flatMap(({ measures }) => Object.entries(measures)),
      ([name]) => name,
    );
    const limits = Object.fromEntries(
      [...sizes].map(([name, values]) => [
        name,
        values.reduce((most, [, value]) => Math.max(most, value), 0),
      ]),
    );
    return { owner, rule, subject, count: group.length, limits };
  });
}

/** A run on some paths may see only some of an entry's findings, so it cannot lower the count. */
export function withEntries(
  kept: readonly BaselineEntry[],
  found: readonly BaselineEntry[],
): BaselineEntry[] {
  return [...groupBy([...found, ...kept], keyOf).values()].map((group) => ({
    ...group[0],
    count: Math.max(...group.map(({ count }) => count)),
  }));
}

export interface Comparison {
  /** New, or grown past an entry's limits. */
  readonly fresh: Finding[];
  /** Entries that allow more findings than there are. */
  readonly stale: BaselineEntry[];
}

/** @param since Names what the entries record, for the message on a finding that grew. */
export function compareWith(
  entries: readonly BaselineEntry[],
  findings: readonly Finding[],
  since: string,
): Comparison {
  const byKey = new Map(entries.map((entry) => [keyOf(entry), entry]));
  const seen = new Map<BaselineEntry, number>();

  const fresh = findings.flatMap((finding) => {
    const entry = byKey.get(keyOf(finding));
    if (!entry) return finding;
    seen.set(entry, (seen.get(entry) ?? 0) + 1);
    if ((seen.get(entry) ?? 0) > entry.count) return finding;

    // A size that has no limit was within its budget then.
    const grown = Object.entries(finding.measures).filter(
      ([name, size]) => size > (entry.limits[name] ?? 0),
    );
    if (grown.length === 0) return [];
    const before = grown.flatMap(([name]) =>
      entry.limits[name] === undefined ? [] : `${formatNumber(entry.limits[name])} ${name}`,
    );
    return before.length > 0
      ? { ...finding, message: `${finding.message}. It has grown from ${listOf(before)} ${since}` }
      : finding;
  });
  return {
    fresh,
    stale: [...byKey.values()].filter((entry) => (seen.get(entry) ?? 0) < entry.count),
  };
}

function keyOf({
  owner,
  rule,
  subject,
}: Pick<BaselineEntry, 'owner' | 'rule' | 'subject'>): string {
  return `${owner}\0${rule}\0${subject}`;
}
