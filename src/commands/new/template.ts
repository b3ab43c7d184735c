// Copies a team's template folder.
import { decode, encode } from '../../files/encoding.js';
import type { FileTree } from '../../files/tree.js';
import type { Edit } from '../../model/index.js';
import { findFences } from '../../parse/markdown/frontmatter.js';
import {
  childPath,
  compareText,
  dirName,
  hasMapName,
  isWithin,
  lineEnding,
  quote,
  relativePath,
  SkillsError,
  toKebabCase,
  withUnixLines,
} from '../../util/index.js';
import { NEVER_COPIED } from '../../workspace/bundle.js';
import { fillFile, fillText, fillYaml, hasPlaceholder } from './placeholders.js';
import { argumentsLine, type Blueprint, entriesOf, withLineEnding } from './scaffold.js';

export interface Template {
  readonly tree: FileTree;
  /** The template's real path. */
  readonly dir: string;
  readonly entry: string;
  readonly mapText: string;
}

export function openTemplate(tree: FileTree, path: string, shown: string): Template {
  const found = tree.resolve(path);
  if (found?.kind !== 'folder')
    throw new SkillsError(
      `The template ${quote(shown)} ${found ? 'is a file; give its folder' : 'does not exist'}.`,
    );
  const entry = [...tree.list(path).keys()].sort(compareText).find(hasMapName);
  if (!entry) throw new SkillsError(`The template ${quote(shown)} has no \`SKILL.md\`.`);
  const { text, unreadable } = tree.readText(childPath(path, entry));
  if (unreadable) throw new SkillsError(`The template's ${quote(entry)} ${unreadable}.`);
  return { tree, dir: found.real, entry, mapText: text };
}

export function templateFiles(template: Template, blueprint: Blueprint): Edit[] {
  const others = blueprint.flat ? [] : namesIn(template, '');
  const content = filledMap(template.mapText, blueprint);
  const copies = others.map((name) => copy(name, template, blueprint));
  return [{ kind: 'create', file: blueprint.map, content }, ...copies];
}

function namesIn(template: Template, folder: string): string[] {
  const { tree, dir } = template;
  const path = folder ? childPath(dir, folder) : dir;
  const entries = [...tree.list(path)].sort(([a], [b]) => compareText(a, b));
  const reason = tree.unlistable.get(path);
  if (reason) throw new SkillsError(`Cannot read ${quote(path)}: ${reason}.`);
  return entries.flatMap(([name, kind]) => {
    const inner = childPath(folder, name);
    if (NEVER_COPIED.has(name) || kind === 'other' || inner === template.entry) return [];
    return kind === 'folder' ? namesIn(template, inner) : inner;
  });
}

function copy(name: string, { tree, dir }: Template, blueprint: Blueprint): Edit {
  const inName = { name: blueprint.name, description: toKebabCase(blueprint.description) };
  const destination = (each: string): string => childPath(blueprint.dir, fillText(each, inName));
  const [source, file] = [childPath(dir, name), destination(name)];

  if (tree.entry(source) === 'link') {
    const real = tree.resolve(source)?.real;
    if (real === undefined) throw new SkillsError(`The template's link ${quote(source)} is dead.`);
    const target = isWithin(dir, real) ? destination(relativePath(dir, real)) : real;
    return { kind: 'link', file, target: relativePath(dirName(file), target) || '.' };
  }
  const bytes = tree.readBytes(source);
  const decoded = { path: source, ...decode(bytes) };
  const content = hasPlaceholder(decoded.text)
    ? encode(fillFile(name, decoded.text, blueprint), decoded)
    : bytes;
  return { kind: 'create', file, content, executable: tree.source.isExecutable(source) };
}

/** The template's Map, filled in and given any required key that it lacks. It has no BOM. */
function filledMap(source: string, blueprint: Blueprint): string {
  const text = withUnixLines(source);
  const { status, contentStart, contentEnd, end } = findFences('', text);
  if (status === 'unclosed' || status === 'misplaced')
    throw new SkillsError(
      "The frontmatter of the template's Map must come first, between two `---` lines.",
    );
  // Any skill can serve as a template, so its own name and description are replaced.
  const written = text
    .slice(contentStart, contentEnd)
    .replace(/^(name|description)[ \t]*:.*(?:\n+[ \t].*)*/gm, (entry, key: string) =>
      new RegExp(String.raw`\{\{\s*${key}\s*\}\}`).test(entry) ? entry : `${key}: {{${key}}}`,
    );
  const keys = new Set(written.match(/^[\w-]+(?=[ \t]*:)/gm));
  const lacking = [...entriesOf(blueprint)].filter(([key]) => !keys.has(key));
  const frontmatter =
    fillYaml(written, blueprint, blueprint.quoteDescription) +
    lacking.map(([, entry]) => `${entry}\n`).join('');

  const body = fillText(text.slice(end), blueprint);
  const unused = blueprint.args.filter(({ name }) => !new RegExp(`\\$${name}\\b`).test(body));
  const ending = unused.length > 0 ? `\n\n${argumentsLine(blueprint, unused)}\n` : '';
  const map = `---\n${frontmatter}---\n${ending ? body.trimEnd() + ending : body}`;
  return withLineEnding(map, lineEnding(source), blueprint);
}
