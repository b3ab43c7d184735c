// How VisvoAI reads a skill. Its frontmatter only looks like YAML.
import {
  type Argument,
  baseName,
  type Document,
  type Field,
  type Frontmatter,
  type Placeholder,
  type Skill,
  spanOfMatch,
} from '../../kit/index.js';
import { frontmatterOf } from '../../markdown/frontmatter.js';
import { frontmatterLines, textOf } from '../parts/readers.js';
import type { Invocation } from '../profile.js';

export const LONGEST_READ = 800;
const SERVED = /\.(?:md|py|js|ts|json|ya?ml|txt|sh|toml|css|html|xml)$/i;

function readLines(map: Document): { fields: Field[]; args: Argument[] } {
  const fields: Field[] = [];
  const args = new Map<string, Argument>();
  let inArgs = false;
  for (const { text, field } of frontmatterLines(map)) {
    inArgs &&= text.startsWith('  ');
    if (!field || text.trimStart().startsWith('#')) continue;
    const name = field.key.value;
    if (inArgs)
      args.set(name, {
        name,
        help: field.value.replace(/^["']+|(?<!["'])["']+$/g, ''),
        at: field.key,
      });
    // Even an argument's line sets a key, so one called `description` replaces the skill's.
    if (!inArgs || name.toLowerCase() === 'description')
      fields.push({ ...field, key: { ...field.key, value: name.toLowerCase() } });
    inArgs ||= text.trimEnd() === 'args:';
  }
  return { fields, args: [...args.values()] };
}

export function read(map: Document): Frontmatter {
  return map.bodyStart === 0
    ? map.frontmatter
    : frontmatterOf(map.frontmatter, { status: 'read', fields: readLines(map).fields });
}

export function argumentsOf({ map }: Skill): Argument[] {
  return readLines(map).args;
}

export function descriptionOf(skill: Skill): string {
  return textOf(skill, 'description') || `skill '${skill.name}'`;
}

export function bodyOf({ map }: Skill): string {
  return (map.bom ? `\ufeff${map.text}` : map.body).replace(/\r\n?/g, '\n').trim();
}

export function serves(file: string): boolean {
  return SERVED.test(file) && baseName(file).toLowerCase() !== 'skill.md';
}

export function resourcesOf({ files, flat }: Skill): string[] {
  return flat
    ? []
    : files
        .map(({ name }) => name)
        .filter(serves)
        .sort(byCodePoint);
}

/** Python's order for strings, which UTF-8 bytes share. */
export function byCodePoint(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

export function placeholders(document: Document, skill: Skill): Placeholder[] {
  const declared = new Set(argumentsOf(skill).map(({ name }) => name));
  return [
    ...document.body.matchAll(/\$(?:ARGUMENTS|\{([\w-]+)\}|([A-Za-z_]\w*)((?:-\w+){0,9}))/g),
  ].flatMap((match): Placeholder[] => {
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
export function invoke(skill: Skill, { args, named }: Invocation): string {
  const declared = argumentsOf(skill).map(({ name }) => name);
  const unfilled = declared.filter((name) => !Object.hasOwn(named, name));
  const supplied = new Map([
    ...args
      .slice(0, unfilled.length)
      .map((value, index) => [unfilled[index] ?? '', value] as const),
    ...Object.entries(named),
  ]);
  const all = [...supplied].map(([name, value]) => `${name}: ${value}`).join('\n') || '(none)';
  const body = bodyOf(skill)
    .replaceAll('$ARGUMENTS', () => all)
    .replace(
      /\$([A-Za-z_]\w*)/g,
      (text, name: string) => supplied.get(name) ?? (declared.includes(name) ? '' : text),
    );

  const resources = resourcesOf(skill);
  const header = `# Skill: ${skill.name}\n\n${resources.length > 0 ? `Resources: ${resources.join(', ')}\n\n` : ''}`;
  return (header + body).split('\n').slice(0, LONGEST_READ).join('\n');
}
