import { isMap, isNode, isScalar, type Node, type YAMLError } from 'yaml';
import type { Field, Frontmatter } from '../../model/index.js';
import { formatNumber, once, quote, reasonOf, type Span } from '../../util/index.js';
import { parseYaml } from '../yaml-file.js';
import { type Fences, frontmatterOf } from './frontmatter.js';
import { DEEPEST_NESTING, isYamlTooDeep } from './limits.js';
import { readSimpleYaml } from './simple-yaml.js';
import { findUnquotedValues } from './yaml-repair.js';

const LARGEST_FRONTMATTER = 64 * 1024;
const MOST_ALIASES = 100;
const UNCLOSED_QUOTE = /(?<=[:-] )(["'])(?:(?!\1).)*$/m;

/** Frontmatter that passes a limit. The message is worded to follow the file's name. */
export class FrontmatterLimit extends Error {}

/** Throws at once on a passed limit, and otherwise leaves the parse until it is wanted. */
export function yamlReader(text: string, fences: Fences): () => Frontmatter {
  const source = text.slice(fences.contentStart, fences.contentEnd);
  checkLimits(source);
  const reader = once(() => readYaml(source, fences));
  const mayHaveAliases = /&\S/.test(source) && source.includes('*');
  if (mayHaveAliases) reader();
  return reader;
}

function readYaml(source: string, fences: Fences): Frontmatter {
  if (fences.status !== 'closed') return frontmatterOf(fences, { status: fences.status });
  const simple = readSimpleYaml(source, fences);
  if (simple) return frontmatterOf(fences, { status: 'read', fields: simple });
  const first = read(source, fences, []);
  if (!first.fault) return first;

  // Reading again with each suspect value blanked out tells whether quotes are all it needs.
  const unquoted = findUnquotedValues(source, fences).filter(
    (field) => read(`k: ${field.source}`, fences, []).fault,
  );
  const blanked = unquoted.reduce(
    (result, { start, end }) =>
      result.slice(0, start - fences.contentStart) +
      'x'.padEnd(end - start) +
      result.slice(end - fences.contentStart),
    source,
  );
  const repaired = unquoted.length > 0 ? read(blanked, fences, unquoted) : first;
  const [culprit] = unquoted;
  if (repaired.fault || !culprit) return repaired;
  const fault = { at: culprit, message: whyUnquotedFails(culprit), unquoted };
  return frontmatterOf(fences, { status: 'invalid', fault, repaired });
}

function checkLimits(source: string): void {
  const size = Buffer.byteLength(source);
  if (size > LARGEST_FRONTMATTER)
    throw new FrontmatterLimit(
      `has ${formatNumber(size)} bytes of frontmatter, over the limit of 64 KiB`,
    );
  if (isYamlTooDeep(source))
    throw new FrontmatterLimit(`has frontmatter nested more than ${DEEPEST_NESTING} levels deep`);
}

function read(source: string, fences: Fences, known: readonly Field[]): Frontmatter {
  const yaml = parseYaml(source);
  /** A stretch of the source, without the space at its end. */
  const spanAt = (from: number, to: number): Span => {
    const start = fences.contentStart + Math.min(from, source.length);
    return { file: fences.file, start, end: start + source.slice(from, to).trimEnd().length };
  };
  const spanOfText = (text: string, from: number): Span => spanAt(from, from + text.length);
  const spanOf = ({ range }: Node): Span => spanAt(range?.[0] ?? 0, range?.[1] ?? 0);
  const invalid = (at: Span, message: string): Frontmatter =>
    frontmatterOf(fences, { status: 'invalid', fault: { at, message, unquoted: [] } });

  const [error] = yaml.errors;
  const oddSpace = /^[ \t]*(?:[\w-]+:)?\u00a0/m.exec(source);
  const { contents } = yaml;
  const isMapping = contents === null || isMap(contents);
  const items = isMap(contents) ? contents.items : [];
  const hasOddKey = items.some(
    ({ key }) => isScalar(key) && String(key.value).startsWith('\u00a0'),
  );
  if (oddSpace && (error || !isMapping || hasOddKey)) {
    const end = oddSpace.index + oddSpace[0].length;
    const reason = 'this is a no-break space (U+00A0), where YAML needs an ordinary one';
    return invalid(spanAt(end - 1, end), reason);
  }
  const unclosed = error?.message.startsWith('Missing closing') && UNCLOSED_QUOTE.exec(source);
  if (unclosed) return invalid(spanOfText(unclosed[0], unclosed.index), 'this quote is not closed');
  if (error) return invalid(spanAt(...error.pos), explain(error, source));
  if (!isMapping) return invalid(spanOf(contents), 'it is not a list of `key: value` lines');

  try {
    const data = yaml.toJS({ maxAliasCount: MOST_ALIASES }) as Record<string, unknown> | null;
    JSON.stringify(data); // Throws on an alias that contains itself.
    const fields = items.flatMap(({ key, value }): Field[] => {
      if (!isScalar(key)) return [];
      const name = { ...spanOf(key), value: String(key.value) };
      const span = isNode(value) ? spanOf(value) : { ...name, start: name.end };
      const written = source.slice(
        span.start - fences.contentStart,
        span.end - fences.contentStart,
      );
      const reading = { value: data?.[name.value] ?? null, source: written, style: styleOf(value) };
      return [
        known.find((each) => each.key.start === name.start) ?? { ...span, key: name, ...reading },
      ];
    });
    // The tree is large and seldom needed again, so it is parsed anew for a nested value's place.
    const again = once(() => parseYaml(source));
    const locateNested = (keys: readonly string[]): Span | undefined => {
      const node = isMap(again().get(keys[0])) && again().getIn(keys.slice(0, 2), true);
      return isNode(node) ? spanOf(node) : undefined;
    };
    return frontmatterOf(fences, { status: 'read', fields, locateNested });
  } catch (cause) {
    const reason = reasonOf(cause);
    if (/excessive alias|circular/i.test(reason))
      throw new FrontmatterLimit(`has YAML aliases that expand more than ${MOST_ALIASES} times`);
    const name = /^Unresolved alias.*: (.*)$/s.exec(reason)?.[1];
    if (name === undefined) return invalid(spanAt(0, 0), reason);
    const at = spanOfText(`*${name}`, Math.max(source.indexOf(`*${name}`), 0));
    return invalid(at, `${quote(`*${name}`)} is an alias with no anchor`);
  }
}

function styleOf(node: unknown): Field['style'] {
  if (!isScalar(node)) return 'collection';
  if (node.type === 'PLAIN') return 'plain';
  return node.type?.startsWith('QUOTE') ? 'quoted' : 'block';
}

function whyUnquotedFails({ key, source }: Field): string {
  const cause = /^[[{@`*&!%>|"',?-]/.test(source)
    ? `starts with ${quote(source.charAt(0))}`
    : 'holds `: `';
  return `the value of ${quote(key.value)} ${cause}, and is not quoted as a whole`;
}

function explain({ code, message, pos }: YAMLError, source: string): string {
  if (code === 'TAB_AS_INDENT') return 'a tab is used to indent, where YAML needs spaces';
  if (code === 'DUPLICATE_KEY')
    return `the key ${quote(source.slice(pos[0]).split(':', 1)[0] ?? '')} is given twice`;
  if (code === 'MULTILINE_IMPLICIT_KEY' || message.startsWith('Implicit map keys')) {
    if (/^[\w-]+:\S/.test(source.slice(pos[0]))) return 'a key needs a space after its colon';
    return 'this line is neither `key: value` nor indented under the line above';
  }
  return message.charAt(0).toLowerCase() + message.slice(1);
}
