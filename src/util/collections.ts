export function groupBy<T, Key>(
  items: Iterable<T>,
  keyOf: (item: T) => Key,
): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first item of each key. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** The items that pass a test, and those that fail it. */
export function partition<T>(items: readonly T[], test: (item: T) => unknown): [T[], T[]] {
  const groups = groupBy(items, (item) => Boolean(test(item)));
  return [groups.get(true) ?? [], groups.get(false) ?? []];
}

export function sum<T>(items: Iterable<T>, amountOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}

export function largestFirst<T>(items: Iterable<T>, sizeOf: (item: T) => number): T[] {
  return [...items].sort((a, b) => sizeOf(b) - sizeOf(a));
}

/** By code unit, so that the order does not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The first number from `low` on that passes a test, or else `high`. All above one that passes must pass. */
export function firstPassing(low: number, high: number, test: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the last item that starts at or before `offset`, or -1. */
export function lastStartingBy<T>(
  items: readonly T[],
  offset: number,
  startOf: (item: T) => number,
): number {
  return firstPassing(0, items.length, (index) => startOf(items[index] as T) > offset) - 1;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value if it is a mapping, and otherwise an empty one. */
export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

/** The order of UTF-8 bytes, which is also Python's for strings. */
export function byCodePoint(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** Numbers count by their value, and `1.0.0-beta` comes before `1.0.0`. */
export function compareVersions(a: string, b: string): number {
  const keyOf = (version: string): string => {
    const [release = ''] = version.split('+');
    const padded = release.replace(/\d+/g, (digits) => digits.padStart(12, '0'));
    return padded.includes('-') ? padded : `${padded}.`;
  };
  return compareText(keyOf(a), keyOf(b));
}
