import { distance } from 'fastest-levenshtein';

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

/** How a message opens about an audience's catalog. `.` is the project's own folder. */
export function catalogOf(audience: string): string {
  return audience === '.' ? "The project's catalog" : `The catalog of ${quote(audience)}`;
}

/** Candidates in order of likeness. */
export function byLikeness(word: string, candidates: Iterable<string>): string[] {
  const scored = [...new Set(candidates)].map((text) => ({ text, score: likeness(word, text) }));
  return scored.sort((a, b) => a.score - b.score).map(({ text }) => text);
}

/** The candidate that `word` is probably a misspelling of. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const [best] = byLikeness(word, candidates);
  const allowed = word.length < 5 ? 1 : Math.max(2, Math.floor(word.length / 5));
  return best !== undefined && likeness(word, best) <= allowed ? best : undefined;
}

function likeness(a: string, b: string): number {
  const [left, right] = [
    looseName(a.slice(0, LONGEST_QUOTE)),
    looseName(b.slice(0, LONGEST_QUOTE)),
  ];
  const edits = distance(left, right);
  const isSwap = edits === 2 && [...left].sort().join('') === [...right].sort().join('');
  return isSwap ? 1 : edits;
}

/** A name without the differences that people overlook: case, Unicode form, and `_` for `-`. */
export function looseName(name: string): string {
  return name.normalize('NFKC').toLowerCase().replaceAll('_', '-');
}

export function codePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

/** UTF-8 bytes, with CRLF as one. */
export function byteSize(text: string): number {
  return Buffer.byteLength(withUnixLines(text));
}

export function withUnixLines(text: string): string {
  return text.includes('\r') ? text.replaceAll('\r\n', '\n') : text;
}

/** The line ending that a file mostly uses. */
export function lineEnding(text: string): string {
  return text.split('\r\n').length * 2 > text.split('\n').length + 1 ? '\r\n' : '\n';
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
