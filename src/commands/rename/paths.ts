// Finds the skill's folder in paths of any text. A word is changed only if the path leads there.
import { homeOf, replace, type Replacement, type Skill } from '../../model/index.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  encloses,
  escapeRegExp,
  isOutsideProject,
  isWithin,
  joinPath,
  type Located,
  once,
  percentDecoded,
  type Span,
  spanOfMatch,
} from '../../util/index.js';
import { entryPath, isNearest, isRenamed, type Renaming } from './renaming.js';

/** A text to search, and the file that it is read from. */
export interface Source {
  readonly path: string;
  readonly text: string;
  /** Its links' destinations. */
  links?(): readonly Span[];
  /** The paths that a harness has read from it, and where they lead. */
  readonly declared?: readonly Located<string>[];
}

/** The folder's name, where a text has it. */
interface Occurrence {
  readonly file: string;
  readonly name: string;
  /** The line so far. */
  readonly before: string;
  /** What follows the name, from its `/`. */
  readonly rest: string;
  readonly isInLink: () => boolean;
}

const LONGEST_LEAD = 400;
const WORD = String.raw`[\p{L}\p{M}\p{N}_-]`;
const CJK = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]`;
/** Where a path may begin: after a space or a mark, or after a script that uses no spaces. */
const PATH_START = new RegExp(
  String.raw`^|(?<=[^\p{L}\p{M}\p{N}_./\\~%+-]|${CJK}|(?<!${WORD})_{1,2}|\\n)`,
  'gu',
);
const REST = /^(?:[\\/]+[\p{L}\p{M}\p{N}_.%+-]*)*/u;
const AFTER_VARIABLE = /\$\{?(\w+)\}?"?\/$/;
const IN_URL = /:\/\/[^\s"'`()<>[\]]*$/;

export function pathEdits(source: Source, renaming: Renaming): Replacement[] {
  const [moved] = renaming.moves;
  if (!moved) return [];
  const [name = '', to = ''] = moved.map(baseName);
  const { path: file, text, declared = [] } = source;
  const links = once(() => source.links?.() ?? []);

  return [...text.matchAll(namePattern(name))].flatMap((match) => {
    const span = spanOfMatch(file, match);
    const { start, end } = span;
    const before =
      text
        .slice(Math.max(0, start - LONGEST_LEAD), start)
        .split(/[\r\n]/)
        .at(-1) ?? '';
    const rest = REST.exec(text.slice(end, end + LONGEST_LEAD))?.[0] ?? '';
    const isInLink = (): boolean => links().some((link) => encloses(link, start));
    const known = declared.find((path) => encloses(path, start));
    const isOurs = known
      ? isMovedPart(known.value, rest, renaming)
      : leadsToSkill({ file, name, before, rest, isInLink }, renaming);
    return isOurs ? replace(span, match[0].includes('%') ? encodeURIComponent(to) : to) : [];
  });
}

/** Whether the part of a path that comes before `rest` is moved. A skill's path may omit its Map. */
function isMovedPart(path: string, rest: string, { moves, workspace }: Renaming): boolean {
  const below = rest.replace(/[\\/]+/g, '/').replace(/\/(?:SKILL\.md)?$/, '');
  const part = path.endsWith(below) ? path.slice(0, path.length - below.length) : path;
  return moves.has(entryPath(workspace.reader.tree, part) ?? '');
}

/** A folder's whole name, with any of its characters percent-encoded or escaped. */
function namePattern(name: string): RegExp {
  const spellings = [...name].map((character) => {
    const hex = [...Buffer.from(character)]
      .map((byte) => `%${byte.toString(16).padStart(2, '0')}`)
      .join('');
    const escape = /[\p{L}\p{N}]/u.test(character) ? '' : String.raw`\\?`;
    return `(?:${escape}${escapeRegExp(character)}|${hex}|${hex.toUpperCase()})`;
  });
  const edge = `(?!${CJK})${WORD}`;
  return new RegExp(
    String.raw`(?<!${edge}|\.)${spellings.join('')}(?!(?!_+(?!${WORD}))${edge}|\.[\p{L}\p{N}])`,
    'gu',
  );
}

/** The folders that may be written before the name. Longest first, since one may hold a space. */
function leadsIn(before: string): string[][] {
  if (!/[\\/]$/.test(before)) return [[]];
  return [...before.matchAll(PATH_START)]
    .filter(({ index }) => index < before.length)
    .map(({ index }) => {
      const names = before
        .slice(index)
        .split(/[\\/]+/)
        .slice(before[index - 1] === '$' ? 1 : 0);
      return names.filter(Boolean).map(percentDecoded);
    });
}

function leadsToSkill(occurrence: Occurrence, renaming: Renaming): boolean {
  const { file, name, before, rest, isInLink } = occurrence;
  const { workspace, moves, skills } = renaming;
  const { tree } = workspace.reader;
  const isLoneWord = !/[\\/]$/.test(before) && rest === '' && !skills[0].flat;
  if ((isLoneWord && !isInLink()) || IN_URL.test(before)) return false;
  const cited = citedByStages(occurrence, renaming);
  if (cited.length > 0) return cited.every((skill) => isRenamed(renaming, skill));

  const inside = percentDecoded(rest)
    .replace(/[\\/]+/g, '/')
    .replace(/[._]+$|^\/$/, '');
  const namesFile =
    /[^/]/.test(inside) && skills.some(({ dir }) => tree.kind(joinPath(dir, inside)));
  const { near, far } = basesFor(file, renaming);
  const leads = leadsIn(before);
  for (const lead of leads) {
    for (const base of [...near, ...far]) {
      const folder = walk(base, lead, renaming);
      const entry = folder === undefined ? undefined : entryPath(tree, childPath(folder, name));
      if (entry === undefined) continue;
      if (!moves.has(entry)) return false;
      if (namesFile || lead.some((each) => each !== '.' && each !== '..')) return true;
      // `./pdf` starts where it is written, `pdf/docx` is a phrase, and `/pdf` a command.
      return (
        near.includes(base) && (lead.length > 0 || rest === '/' || skills[0].flat || isInLink())
      );
    }
  }

  // It may be where the skill will be installed, as in `~/.claude/skills/pdf/forms.md`.
  const isInRoot = leads.at(-1)?.at(-1) === 'skills';
  const isOwnFile = skills.some((skill) => isWithin(homeOf(skill), file));
  const namesakes = workspace.skills.filter((skill) => baseName(homeOf(skill)) === name);
  return (
    isInRoot &&
    (namesFile || isOwnFile || !/[^/]/.test(inside)) &&
    isNearest(renaming, namesakes, file)
  );
}

/** The skills that `$SKILLS/name` means to the stages that read a file. */
function citedByStages({ file, name, before }: Occurrence, renaming: Renaming): Skill[] {
  const variable = AFTER_VARIABLE.exec(before)?.[1];
  if (variable === undefined) return [];
  const { workspace } = renaming;
  const stages = workspace.audiences.filter(
    ({ skillsVariable }) => skillsVariable === `$${variable}`,
  );
  const root = workspace.skillAt(file)?.root;
  const readers = stages.filter(
    ({ brief, roots }) => brief?.path === file || (root && roots.includes(root)),
  );
  return (readers.length > 0 ? readers : stages).flatMap(
    ({ roots }) =>
      roots.flatMap(({ skills }) => skills).findLast((skill) => skill.name === name) ?? [],
  );
}

/** Where a file's paths may start: `near` by the rules of its kind, `far` by habit. */
function basesFor(
  file: string,
  { workspace, skills }: Renaming,
): { near: string[]; far: string[] } {
  // A manifest in a dot-folder speaks for the folder above that.
  const isManifest = skills[0].views.some(({ root }) => root.governors.includes(file));
  const owner = isManifest && baseName(dirName(file)).startsWith('.') ? dirName(dirName(file)) : [];
  const near = [dirName(file), workspace.skillAt(file)?.dir ?? [], owner].flat();
  const namesakes = workspace.skills.filter(({ dirName: own }) => own === skills[0].dirName);
  const roots = namesakes.every((skill) => skills.some(({ path }) => path === skill.path))
    ? namesakes.flatMap(({ root }) => [root.path, root.base])
    : [];
  return { near, far: [...ancestors(file), ...roots] };
}

/** Unlike `joinPath`, this needs every folder on the way to be there. */
function walk(base: string, names: readonly string[], { workspace }: Renaming): string | undefined {
  let folder = base;
  for (const name of names) {
    folder = joinPath(folder, name);
    if (isOutsideProject(folder) || workspace.files.kind(folder) !== 'folder') return undefined;
  }
  return folder;
}
