// Reads from an `agent.py` which skills its agent is shown. Only literals count, and nothing is run.
import { dirName, isOutsideProject, joinPath, type Located } from '../../util/index.js';
import type { PersonaSpec, ProjectReader } from '../profile.js';

const LOADER = 'load_persona_with_skills_catalog';
/** A comment, a string with any prefix, a word, or one mark. */
const TOKEN =
  /#.*|[a-zA-Z]{0,2}(?:'''[^]*?'''|"{3}[^]*?"{3}|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*')|\w+|[+=!<>-]=|\n|\S/g;
const PLAIN_STRING = /^(["'])([^"'\\]*)\1$/;
const MUTATORS = new Set(['append', 'extend', 'insert', 'remove', 'pop', 'clear']);

type Token = Located<string>;

export function agentFiles(reader: ProjectReader): string[] {
  return reader.named('agent.py').filter((file) => reader.readText(file).text.includes(LOADER));
}

/** `undefined` if the file has no such agent, or computes its list. */
export function personaIn(file: string, reader: ProjectReader): PersonaSpec | undefined {
  const tokens = [...reader.readText(file).text.matchAll(TOKEN)]
    .filter(([value]) => !value.startsWith('#'))
    .map(({ 0: value, index: start }) => ({ file, start, end: start + value.length, value }));
  const call = tokens.findIndex(
    ({ value }, at) =>
      value === LOADER && tokens[at + 1]?.value === '(' && tokens[at - 1]?.value !== 'def',
  );
  if (call < 0) return undefined;

  const given = itemsFrom(tokens, call + 2);
  if (given.some(([first]) => first?.value === '*')) return undefined;
  const isKeyword = (item: readonly Token[]): boolean => item[1]?.value === '=';
  const positional = given.filter((item) => !isKeyword(item));
  const keyword = (name: RegExp): Token[] | undefined =>
    given.find((item) => isKeyword(item) && name.test(item[0]?.value ?? ''))?.slice(2);

  const listed = keyword(/^skill_names$/) ?? positional[1];
  const list = listed && valueOf(listed, tokens);
  const seesAll = !list || (list.length === 1 && list[0]?.value === 'None');
  const skills = seesAll ? undefined : stringsIn(list);
  if (!seesAll && !skills) return undefined;

  const persona = keyword(/^persona/) ?? positional[0] ?? [];
  return { name: dirName(file) || '.', skills, prompt: promptIn(persona, tokens, reader) };
}

/** The items between commas, from a token to the end of the brackets around it, or of its line. */
function itemsFrom(tokens: readonly Token[], from: number, endsWithLine = false): Token[][] {
  const items: Token[][] = [[]];
  for (let at = from, depth = 0, token; (token = tokens[at]); at++) {
    const { value } = token;
    depth += Number('([{'.includes(value)) - Number(')]}'.includes(value));
    if (depth < 0 || (depth === 0 && endsWithLine && value === '\n')) break;
    if (depth === 0 && value === ',') items.push([]);
    else if (value !== '\n') items.at(-1)?.push(token);
  }
  return items.filter(({ length }) => length > 0);
}

/** What a variable is set to, if it is set once and never changed. Anything else is itself. */
function valueOf(expression: readonly Token[], tokens: readonly Token[]): readonly Token[] {
  const name = expression.length === 1 ? expression[0]?.value : undefined;
  const statements = tokens.flatMap(({ value }, at) =>
    value === name && (tokens[at - 1]?.value ?? '\n') === '\n'
      ? [itemsFrom(tokens, at + 1, true).flat()]
      : [],
  );
  const [only, ...others] = statements.filter(
    ([mark, member]) =>
      ['=', '+=', ':', '['].includes(mark?.value ?? '') || MUTATORS.has(member?.value ?? ''),
  );
  // After the name comes `=`, or a type and then `=`.
  const equals = only?.findIndex(({ value }) => value === '=') ?? -1;
  return only && equals >= 0 && others.length === 0 ? only.slice(equals + 1) : expression;
}

function stringOf({ file, start, end, value }: Token): Token | undefined {
  const text = PLAIN_STRING.exec(value)?.[2];
  return text === undefined ? undefined : { file, start: start + 1, end: end - 1, value: text };
}

/** The items of a list or tuple that holds nothing but plain strings. */
function stringsIn(list: readonly Token[]): Token[] | undefined {
  const brackets = `${list[0]?.value}${list.at(-1)?.value}`;
  if (brackets !== '[]' && brackets !== '()') return undefined;
  const items = list.slice(1, -1).filter(({ value }) => value !== ',');
  const strings = items.flatMap((item) => stringOf(item) ?? []);
  return strings.length === items.length ? strings : undefined;
}

/** The Markdown file that an argument names, itself or through a variable. */
function promptIn(
  argument: readonly Token[],
  tokens: readonly Token[],
  { tree }: ProjectReader,
): Token | undefined {
  return argument
    .flatMap((token) => valueOf([token], tokens))
    .flatMap((token) => stringOf(token) ?? [])
    .map((text) => ({ ...text, value: joinPath(dirName(text.file), text.value) }))
    .find(
      ({ value }) =>
        value.endsWith('.md') && !isOutsideProject(value) && tree.kind(value) === 'file',
    );
}
