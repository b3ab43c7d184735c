import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { TextFile } from '../model/index.js';
import {
  groupBy,
  type Located,
  positionsIn,
  quote,
  SkillsError,
  type Span,
  wholeFile,
} from '../util/index.js';

export type Keys = readonly (string | number)[];

/** JSON that remembers where each value is written. */
export interface JsonFile {
  readonly file: TextFile;
  /** `undefined` when there is a `fault`. */
  readonly value: unknown;
  readonly fault?: { readonly at: Span; readonly message: string };
  /** An error that stops the run, and names a place in this file. */
  errorAt(at: Span, message: string): SkillsError;
  /** The value at `keys`, or the nearest one above it. */
  locate(keys: Keys): Span;
  /** The key that ends `keys`, with its quotes. */
  key(keys: Keys): Span;
  /** A key that its object gives for the second time, which hides the first. */
  repeatedKey(): Located<string> | undefined;
  /** The span includes the quotes. */
  string(keys: Keys): Located<string> | undefined;
  /** The items of a list, up to the first that is not a string. */
  strings(keys: Keys): Located<string>[];
  /** The same, where a lone string stands for a list of one. */
  oneOrMore(keys: Keys): Located<string>[];
}

/** Lists of thousands of skills outgrow the limit for Markdown. */
export const LARGEST_JSON = 64 * 1024 * 1024;

export function parseJson(file: TextFile, { comments = false } = {}): JsonFile {
  const { root, fault } = parse(file, comments);
  const spanOf = ({ offset, length }: Node): Span => ({
    file: file.path,
    start: offset,
    end: offset + length,
  });
  const nodeAt = (keys: Keys): Node | undefined =>
    keys.reduce<Node | undefined>(
      (node, key) => node && findNodeAtLocation(node, [node.type === 'array' ? Number(key) : key]),
      root,
    );
  const locate = (keys: Keys): Span => {
    const node = nodeAt(keys);
    if (node) return spanOf(node);
    return keys.length > 0 ? locate(keys.slice(0, -1)) : wholeFile(file.path);
  };
  const string = (keys: Keys): Located<string> | undefined => {
    const node = nodeAt(keys);
    return node?.type === 'string' ? { ...spanOf(node), value: String(node.value) } : undefined;
  };

  const strings = (keys: Keys): Located<string>[] => {
    const found: Located<string>[] = [];
    for (let next; (next = string([...keys, found.length]));) found.push(next);
    return found;
  };

  return {
    file,
    // `getNodeValue` makes objects with no prototype, which ajv cannot compare.
    value: root && (structuredClone(getNodeValue(root)) as unknown),
    fault,
    errorAt: (at, message) => new FileError(file, at, message),
    locate,
    key(keys) {
      const property = nodeAt(keys)?.parent;
      const key = property?.type === 'property' ? property.children?.[0] : undefined;
      return key ? spanOf(key) : locate(keys);
    },
    repeatedKey() {
      const key = root && repeatedKeyIn(root);
      return key && { ...spanOf(key), value: String(key.value) };
    },
    string,
    strings,
    oneOrMore: (keys) => [string(keys) ?? strings(keys)].flat(),
  };
}

/** A fault at a known place, in a file that the run cannot go on without. */
export class FileError extends SkillsError {
  constructor(
    { path, text }: TextFile,
    readonly at: Span,
    readonly reason: string,
  ) {
    const { line, column } = positionsIn(text)(at.start);
    super(`${path}:${line}:${column}: ${reason}`, { code: 'config' });
  }
}

type Parsed = Pick<JsonFile, 'fault'> & { root?: Node };

function parse({ path, text, unreadable }: TextFile, comments: boolean): Parsed {
  const fail = (message: string, start = 0): Parsed => ({
    fault: { at: { file: path, start, end: start }, message },
  });
  if (unreadable) return fail(`The file ${unreadable}`);
  const conflict = text.search(/^(?:<{7}|>{7})(?: |$)/m);
  if (conflict >= 0) return fail('The file has merge conflict markers', conflict);
  if (isTooDeep(text)) return fail('The JSON is nested more than 200 levels deep');

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, {
    allowTrailingComma: comments,
    disallowComments: !comments,
  });
  const [error] = errors;
  if (!error) return { root };
  if (text.trim() === '') return fail('The file is empty; it should hold a JSON object');
  return fail(`Not valid JSON: ${explain(error, text)}`, error.offset);
}

function repeatedKeyIn({ type, children = [] }: Node): Node | undefined {
  const keys = type === 'object' ? children.flatMap((each) => each.children?.[0] ?? []) : [];
  const byName = groupBy(keys, ({ value }): unknown => value);
  const repeated = [...byName.values()].find((same) => same.length > 1);
  return repeated?.[1] ?? children.map(repeatedKeyIn).find(Boolean);
}

function explain({ error, offset, length }: ParseError, text: string): string {
  const token = text.slice(offset, offset + length);
  const character = token.charAt(0);
  if (/[“”‘’]/.test(character)) return `${quote(character)} is a curly quote; use a straight one`;
  if (character === '\u00a0') return 'this is a no-break space; use an ordinary one';
  if (character === "'") return 'JSON needs double quotes';
  if (printParseErrorCode(error) === 'InvalidSymbol') return `${quote(token)} is not expected here`;
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}

/** The parser recurses, so depth is checked first. Strings are skipped. */
function isTooDeep(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (const [mark] of text.matchAll(/\\.|["[\]{}\n]/g)) {
    if (mark === '"' || mark === '\n') inString = mark === '"' && !inString;
    else if (!inString && mark.length === 1)
      depth = Math.max(0, depth + ('[{'.includes(mark) ? 1 : -1));
    if (depth > 200) return true;
  }
  return false;
}
