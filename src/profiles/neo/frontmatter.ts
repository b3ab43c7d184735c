// Neo has its own way to find the closing fence, and reads YAML with `gopkg.in/yaml.v3`.
import type { Document, Field, Frontmatter, SchemaViolation } from '../../model/index.js';
import { type Fences, frontmatterOf } from '../../parse/markdown/frontmatter.js';
import { FrontmatterLimit, yamlReader } from '../../parse/markdown/yaml.js';
import { lineOf, memoizeWeakly, quote } from '../../util/index.js';
import { violation } from '../parts/schemas.js';

const OPENING = '---\n';
const DOUBLE_QUOTED_VALUE = /(?<=^[ \t]*(?:- +)?(?:[\w-]+: +)?)"(?:[^"\\]|\\[^])*"/gm;
const ESCAPE = /\\[^]/g;
/** YAML's `\e` stands in for `\'` during the parse. It is as long, so positions hold. */
const STAND_IN = { written: String.raw`\e`, read: '\u001b' };

/** The first line of exactly `---` closes, however far down. Failing that, any line that starts so. */
function fencesOf({ path: file, text, bom }: Document): Fences | undefined {
  if (bom || !text.startsWith(OPENING)) return undefined;
  const closing = ['\n---\n', '\n---'].find((each) => text.includes(each, OPENING.length - 1));
  if (closing === undefined) return undefined;
  const at = text.indexOf(closing, OPENING.length - 1);
  const content = { contentStart: OPENING.length, contentEnd: at + 1 };
  return { file, status: 'closed', start: 0, end: at + closing.length, ...content };
}

/** When the loader sees no frontmatter, the whole file is the body. */
export function bodyOf(map: Document): string {
  return map.text.slice(fencesOf(map)?.end ?? 0);
}

export const yamlOf = memoizeWeakly((map: Document): Frontmatter => {
  const fences = fencesOf(map);
  if (!fences) return map.frontmatter;
  const head = map.text.slice(0, fences.contentEnd);
  if (fences.end === map.bodyStart && !/\\['/]/.test(head)) return map.frontmatter;

  const reading = readWithQuoteEscapes(head, fences);
  const slash = reading.fields.flatMap(escapedSlashes)[0];
  if (slash === undefined) return reading;
  const at = { file: map.path, start: slash, end: slash + 2 };
  const message = "Go's YAML library has no escape `\\/`, so write `/` alone";
  return frontmatterOf(fences, { status: 'invalid', fault: { at, message, unquoted: [] } });
});

function readWithQuoteEscapes(head: string, fences: Fences): Frontmatter {
  // The library reads only the first YAML document, which `--- ` ends.
  const firstEnd = head.search(/(?<=\n)---[ \t]/);
  const first = { ...fences, contentEnd: firstEnd < 0 ? fences.contentEnd : firstEnd };
  const patched = head.replace(DOUBLE_QUOTED_VALUE, (value) =>
    value.replace(ESCAPE, (escape) => (escape === "\\'" ? STAND_IN.written : escape)),
  );
  try {
    const reading = yamlReader(patched, first)();
    if (patched === head || reading.status !== 'read') return reading;
    const fields = reading.fields.map((field) => {
      const source = head.slice(field.start, field.end);
      return typeof field.value === 'string'
        ? { ...field, source, value: field.value.replaceAll(STAND_IN.read, "'") }
        : field;
    });
    return frontmatterOf(fences, { status: 'read', fields });
  } catch (error) {
    if (!(error instanceof FrontmatterLimit)) throw error;
    const fault = { at: fences, message: `\`SKILL.md\` ${error.message}`, unquoted: [] };
    return frontmatterOf(fences, { status: 'invalid', fault });
  }
}

function escapedSlashes({ style, source, start }: Field): number[] {
  if (style === 'plain' || style === 'block' || source.startsWith("'")) return [];
  const values = style === 'quoted' ? /"[^]*/g : /(?<=^|[:,[-] *)"(?:[^"\\]|\\[^])*"/g;
  return [...source.matchAll(values)].flatMap((value) =>
    [...value[0].matchAll(ESCAPE)]
      .filter(([escape]) => escape === '\\/')
      .map(({ index }) => start + value.index + index),
  );
}

/** A closing fence that is not exactly `---` leaves a stray mark in the body, or swallows its start. */
export function looseFence(map: Document): SchemaViolation[] {
  const fences = fencesOf(map);
  const line = fences && /(?<=\n)---.*/.exec(map.text);
  if (!line || line[0] === '---') return [];
  const at = { file: map.path, start: line.index, end: line.index + line[0].length };
  const swallows = fences.contentEnd > at.start;
  if (!swallows && line[0].trim() === '---') return [];
  const effect = swallows
    ? `the loader drops all up to the \`---\` on line ${lineOf(map, fences.contentEnd)}`
    : `the body starts with a stray ${quote(line[0].slice(3))}`;
  const message = `The closing fence is not exactly \`---\`, so ${effect}`;
  return [violation('', message, { at, advisory: !swallows })];
}
