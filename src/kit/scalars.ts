import { type Document, type Edit, type Field, replace, type Skill } from '../model/index.js';
import {
  isRecord,
  lineEnding,
  type Span,
  wholeFile,
  yamlQuoted,
  yamlScalar,
} from '../util/index.js';

/** Where a finding about a skill's name or description stands: on the value, or else on the file. */
export function placeOfValue({ frontmatter, path }: Skill, key: 'name' | 'description'): Span {
  return frontmatter.string(key) ?? wholeFile(path);
}

/** Replaces a YAML value with a string, quoted if YAML would read it as anything else. */
export function setScalar(value: Span, text: string): Edit {
  return replace(value, yamlScalar(text));
}

/** Puts a value in quotes that all of the skill's loaders read alike. No edit, if there are none. */
export function setQuoted(value: Span, text: string, { views }: Skill): Edit[] {
  if (!views.some(({ harness }) => harness.needsDoubleQuotes))
    return [replace(value, yamlQuoted(text))];
  return /[\\\p{Cc}]/u.test(text) ? [] : [replace(value, JSON.stringify(text))];
}

/**
 * Adds an entry at the end of the frontmatter, or of the mapping `parent`, which is made if it is absent.
 * There is no edit where that would mean rewriting a value, as in `metadata: { a: b }`.
 */
export function addEntry(
  { path, text, frontmatter }: Document,
  lines: readonly string[],
  parent?: string,
): Edit[] {
  const field = parent === undefined ? undefined : frontmatter.field(parent);
  const last = field ?? frontmatter.fields.at(-1);
  const indentAt = (offset: number): string =>
    text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  if (!last || indentAt(last.key.start) !== '') return [];
  const indent = field && isRecord(field.value) ? indentAt(field.start) : '  ';
  const isBlockOrEmpty = isRecord(field?.value)
    ? /^ +$/.test(indent) && !field.source.startsWith('{')
    : !field?.source;
  if (!isBlockOrEmpty) return [];

  const added = parent === undefined ? lines : lines.map((line) => line && indent + line);
  const opening = parent !== undefined && !field ? [`${parent}:`] : [];
  const end = endOfEntry(last, text);
  return [
    replace({ file: path, start: end, end }, ['', ...opening, ...added].join(lineEnding(text))),
  ];
}

/** The end of an entry's last line, after any comment on it. */
export function endOfEntry({ key, end }: Field, text: string): number {
  const valueEnd = text.slice(0, Math.max(end, key.end)).trimEnd().length;
  return valueEnd + text.slice(valueEnd).search(/[\r\n]|$/);
}

/** A key and its value as lines of YAML. JSON is YAML too, so it serves for lists and numbers. */
export function entryLines(key: string, value: unknown): string[] {
  if (!isRecord(value) || Object.keys(value).length === 0)
    return [
      `${yamlScalar(key)}: ${typeof value === 'string' ? yamlScalar(value) : JSON.stringify(value)}`,
    ];
  const inner = Object.entries(value).flatMap((entry) => entryLines(...entry));
  return [`${yamlScalar(key)}:`, ...inner.map((line) => `  ${line}`)];
}

/** A word processor's quotes, which YAML takes as part of the value. */
export function isInCurlyQuotes(value: string): boolean {
  return /^[“„][^“”]*[”“]$|^‘[^‘]*’$/.test(value);
}
