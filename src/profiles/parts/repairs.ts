// Loaders that retry bad YAML do it line by line, so each mends some faults and not others.
import { parse } from 'yaml';
import type { Document, Field, Frontmatter } from '../../model/index.js';
import { findFences, frontmatterOf } from '../../parse/markdown/frontmatter.js';
import { isRecord } from '../../util/index.js';
import { frontmatterLines } from './readers.js';

/** The faults that one loader gets past. */
export interface Repairs {
  /** Whether it puts quotes around this value, which YAML cannot read as it stands. */
  quotes(value: string): boolean;
  /** It also does so under a parent key. */
  readonly nested?: boolean;
  readonly tabs?: boolean;
  /** Of two equal keys, the last wins. */
  readonly repeatedKeys?: boolean;
}

const KEY_AND_VALUE = /^( *)([\w-]+:[ \t]+)(\S.*?)[ \t]*$/gm;
const QUOTED_AT_BOTH_ENDS = /^(["']).*\1$/;

/** The YAML reading if there is one, or else what the loader's repairs make of the text. */
export function readWithRepairs(map: Document, repairs: Repairs): Frontmatter {
  const { frontmatter } = map;
  if (frontmatter.status !== 'invalid') return frontmatter;
  const mended = readUpTo(map, findFences(map.path, map.text).contentEnd, repairs);
  // `repaired` has the same values, and also knows where each ends.
  return mended ? (frontmatter.repaired ?? mended) : frontmatter;
}

/** Reads the frontmatter as if it ended at `end`. `undefined` if the repairs are not enough. */
export function readUpTo(map: Document, end: number, repairs: Repairs): Frontmatter | undefined {
  const source = map.text
    .slice(findFences(map.path, map.text).contentStart, end)
    .replace(/\r\n?/g, '\n');
  const indented = repairs.tabs
    ? source.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
    : source;
  const quoted = (): string =>
    indented.replace(KEY_AND_VALUE, (line, indent: string, key: string, value: string) =>
      (indent === '' || repairs.nested) &&
      !QUOTED_AT_BOTH_ENDS.test(value) &&
      repairs.quotes(value) &&
      !parsed(`key: ${value}`)
        ? indent + key + JSON.stringify(value)
        : line,
    );
  const data = parsed(indented, repairs.repeatedKeys) ?? parsed(quoted(), repairs.repeatedKeys);
  if (!data) return undefined;

  const fields = frontmatterLines(map).flatMap(({ field, start }): Field[] => {
    if (field?.key.start !== start || start >= end || !Object.hasOwn(data, field.key.value))
      return [];
    const value = data[field.key.value];
    return [
      { ...field, value, style: typeof value === 'object' && value ? 'collection' : 'plain' },
    ];
  });
  return frontmatterOf(map.frontmatter, { status: 'read', fields });
}

/** The mapping that some YAML holds, or `undefined` if it holds none. */
function parsed(source: string, repeatedKeys = false): Record<string, unknown> | undefined {
  try {
    const value: unknown = parse(source, { logLevel: 'error', uniqueKeys: !repeatedKeys }) ?? {};
    JSON.stringify(value); // Throws on an alias that contains itself.
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
