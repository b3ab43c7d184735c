// How VisvoAI reads a skill. Its frontmatter only looks like YAML.
import type {
  Argument,
  Document,
  Field,
  Frontmatter,
  Placeholder,
  SchemaViolation,
  Skill,
} from '../../model/index.js';
import { frontmatterOf } from '../../parse/markdown/frontmatter.js';
import {
  byCodePoint,
  hasMapName,
  isRecord,
  joinPath,
  listOf,
  quote,
  spanOfMatch,
} from '../../util/index.js';
import { frontmatterLines, textOf } from '../parts/readers.js';
import { violation } from '../parts/schemas.js';
import type { GivenArguments } from '../profile.js';

export const LONGEST_READ = 800;
const PLACEHOLDER = /\$(?:ARGUMENTS|\{([\w-]+)\}|([A-Za-z_]\w*)((?:-\w+){0,9}))/g;
const SERVED = /\.(?:md|py|js|ts|json|ya?ml|txt|sh|toml|css|html|xml)$/i;

/** Behind a byte order mark, the loader sees no frontmatter. */
function readLines(map: Document): { fields: Field[]; args: Argument[] } {
  const fields: Field[] = [];
  const args = new Map<string, Argument>();
  let inArgs = false;
  let previousEnd = 0;
  for (const { text, field, start } of map.bom ? [] : frontmatterLines(map)) {
    const followsBlankLine = !/^(?:\r\n?|\n)$/.test(map.text.slice(previousEnd, start));
    previousEnd = start + text.length;
    inArgs &&= text.startsWith('  ') && !followsBlankLine;
    if (!field) continue;
    const { key, value } = field;
    if (inArgs) {
      const help = value.replace(/^["']+|(?<!["'])["']+$/g, '');
      args.set(key.value, { name: key.value, help, at: key });
    } else if (!key.value.startsWith('#')) {
      fields.push({ ...field, key: { ...key, value: key.value.toLowerCase() } });
      inArgs = text.trim() === 'args:';
    }
  }
  return { fields, args: [...args.values()] };
}

export function read(map: Document): Frontmatter {
  if (map.bodyStart === 0) return map.frontmatter;
  const status = map.bom ? 'absent' : 'read';
  return frontmatterOf(map.frontmatter, { status, fields: readLines(map).fields });
}

/** Arguments that YAML sees and the loader does not, as in `args: [a, b]`. */
export function misreadArguments(skill: Skill): SchemaViolation[] {
  const { frontmatter, bom } = skill.map;
  const { args } = (frontmatter.repaired ?? frontmatter).data;
  if (bom || !args) return [];
  const meant = isRecord(args) ? Object.keys(args) : [args].flat();
  const names = argumentsOf(skill).map(({ name }) => name);
  if (meant.every((name) => names.some((each) => each === name))) return [];
  const reading = names.length > 0 ? listOf(names.map(quote)) : 'empty';
  const message = `The loader is not YAML, and reads \`args\` as ${reading}`;
  return [violation('args', message, { misread: true })];
}

export function argumentsOf({ map }: Skill): Argument[] {
  return readLines(map).args;
}

export function descriptionOf(skill: Skill): string {
  return textOf(skill, 'description') || `skill '${skill.name}'`;
}

/** The loader's pattern needs a line between the fences, and takes any line that starts with `---` to close. */
export function bodyOf({ map }: Skill): string {
  const text = (map.bom ? `\ufeff${map.text}` : map.text).replace(/\r\n?/g, '\n');
  const opening = /^---[^\S\n]*\n/.exec(text)?.[0];
  const closing = opening ? text.indexOf('\n---', opening.length) : -1;
  const body = closing < 0 ? text : text.slice(closing + '\n---'.length);
  // JavaScript takes a byte order mark for white space, and Python does not.
  return map.bom ? body.trimEnd() : body.trim();
}

export function serves(file: string): boolean {
  return SERVED.test(file) && file === joinPath(file) && !hasMapName(file);
}

export function resourcesOf({ files, flat }: Skill): string[] {
  const names = flat ? [] : files.map(({ name }) => name);
  return names.filter(serves).sort(byCodePoint);
}

export function placeholders(document: Document, skill: Skill): Placeholder[] {
  const declared = new Set(argumentsOf(skill).map(({ name }) => name));
  return [...document.body.matchAll(PLACEHOLDER)].flatMap((match): Placeholder[] => {
    const [text, braced, word, tail = ''] = match;
    const span = spanOfMatch(document.path, match, document.bodyStart);
    if (braced !== undefined)
      return declared.has(braced) ? [{ ...span, text, kind: 'inert', name: braced }] : [];
    if (word === undefined) return [{ ...span, text, kind: 'all-arguments', name: 'ARGUMENTS' }];
    if (tail && declared.has(word + tail))
      return [{ ...span, text, kind: 'inert', name: word + tail }];
    const kind = declared.has(word) ? 'argument' : 'undeclared';
    return [{ ...span, end: span.end - tail.length, text: `$${word}`, kind, name: word }];
  });
}

/** Bare arguments fill the declared ones in order. */
export function invoke(skill: Skill, { args, named }: GivenArguments): string {
  const declared = argumentsOf(skill).map(({ name }) => name);
  const unfilled = declared.filter((name) => !Object.hasOwn(named, name));
  const bare = unfilled.slice(0, args.length).map((name, at) => [name, args[at] ?? ''] as const);
  const supplied = new Map([...bare, ...Object.entries(named)]);
  const all = [...supplied].map(([name, value]) => `${name}: ${value}`).join('\n') || '(none)';
  const body = bodyOf(skill)
    .replaceAll('$ARGUMENTS', () => all)
    .replace(
      /\$([A-Za-z_]\w*)/g,
      (text, name: string) => supplied.get(name) ?? (declared.includes(name) ? '' : text),
    );

  const resources = resourcesOf(skill);
  const header = `# Skill: ${skill.name}\n\n${resources.length > 0 ? `Resources: ${resources.join(', ')}\n\n` : ''}`;
  return cutLongRead(header + body);
}

/** Where Python's `splitlines` ends a line. */
// eslint-disable-next-line no-control-regex
const LINE_END = /\r\n|[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/;

export function cutLongRead(text: string): string {
  const lines = text.split(LINE_END);
  if (lines.at(-1) === '') lines.pop();
  if (lines.length <= LONGEST_READ) return text;
  const notice = `…[output truncated: showing ${LONGEST_READ} of ${lines.length} lines]`;
  return [...lines.slice(0, LONGEST_READ), notice].join('\n');
}
