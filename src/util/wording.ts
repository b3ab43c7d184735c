import { groupBy } from './collections.js';

const LONGEST_QUOTE = 200;

/** A user's text inside a message: on one line, and cut in the middle if very long. */
export function quote(text: string): string {
  const half = LONGEST_QUOTE / 2;
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return `\`${short.replace(/\r\n|[\r\n]/g, ' ')}\``;
}

/** `toLocaleString` would load ICU, which costs more than most runs' rules. */
export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? noun : plural}`;
}

/** "a, b and c", or "a, b and 7 more". */
export function listOf(items: readonly string[], most = 3, conjunction = 'and'): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  if (shown.length < 2) return shown.join('');
  return `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1) ?? ''}`;
}

/** Labels each item by its name, unless another of them has that name too. */
export function labelsAmong<T>(
  items: readonly T[],
  nameOf: (item: T) => string,
  otherwise: (item: T) => string,
): (item: T) => string {
  const byName = groupBy(items, nameOf);
  return (item) => (byName.get(nameOf(item))?.length === 1 ? nameOf(item) : otherwise(item));
}
