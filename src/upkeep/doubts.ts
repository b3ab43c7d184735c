// Text that may mean what moves, and may as well mean something else. It is listed, and never edited.
import { isHistoryFile, type Moves, type Source } from '../references/index.js';
import {
  baseName,
  dirName,
  escapeRegExp,
  isOfKind,
  isWithin,
  joinPath,
  overlaps,
  type Span,
  spanOfMatch,
  stem,
} from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';

/** A script that asks where it is, or imports a file by a relative path. */
export const KNOWS_ITS_PLACE =
  /__file__|__dirname|__dir__|import\.meta\.(?:url|dirname)|BASH_SOURCE|dirname "?\$0|\$PSScriptRoot|^[ \t]*from \.|require_relative|(?:from|import|require\()\s*["']\.\.?\//gm;
const PATH_CHARACTER = /[^\s"'`()[\]=,;|*]/;
const LONGEST_LEAD = 400;
/** The skills that a subagent preloads, on the key's line or as a list below it. */
const SKILLS_KEY = /^skills:.*(?:\r?\n[ \t]*- .*)*/gm;

/** Where the name of something that moves stands as a path or a part of one. Sure paths are among these. */
export function doubtsIn(source: Source, moves: Moves, workspace: OpenWorkspace): Span[] {
  if (isHistoryFile(source.path)) return [];
  return [...moves].flatMap((move) => [
    ...namesInPaths(source, move[0], workspace),
    ...(isCode(source.path) ? dependentCode(source, move, workspace) : []),
  ]);
}

/**
 * A skill's bare name as code, a string or a command (`pdf`, "pdf", /pdf, $pdf or plugin:pdf), in a
 * permission (Skill(pdf)), or in a `skills:` list.
 */
export function citationsIn(source: Source, names: readonly string[]): Span[] {
  const { path, text } = source;
  const present = names
    .filter((name) => text.includes(name))
    .map(escapeRegExp)
    .join('|');
  if (!present || isHistoryFile(path)) return [];
  const quoted = String.raw`(?<=(["'\x60]))(?:${present})(?=\1)`;
  const invoked = String.raw`(?<=(?:^|[\s(\x60"])(?:[/$]|/?[\w-]{1,64}:)|Skill\()(?:${present})(?![\w/-])`;
  const lists = spansOf(SKILLS_KEY, source);
  const items =
    lists.length > 0 ? spansOf(new RegExp(`(?<=[ ,[])(?:${present})(?![\\w/-])`, 'g'), source) : [];
  return [
    ...spansOf(new RegExp(`${quoted}|${invoked}`, 'gm'), source),
    ...items.filter((item) => lists.some((list) => overlaps(item, list))),
  ];
}

function namesInPaths(
  { path: file, text }: Source,
  from: string,
  workspace: OpenWorkspace,
): Span[] {
  const { files } = workspace;
  const name = baseName(from);
  if (!text.includes(name)) return [];
  const owner = workspace.skillAt(files.realPath(from) ?? from);
  const reader = workspace.skillAt(file);
  const isSkill = owner?.dir === files.realPath(from);
  // In another skill of the same name, that name means the other skill.
  if (isSkill && reader?.dirName === name && reader.path !== owner?.path) return [];
  const isNear =
    !isSkill && (owner ? reader?.path === owner.path : dirName(file) === dirName(from));
  const mayMeanOwner = isSkill || !owner || text.includes(owner.dirName);

  const whole = String.raw`(?<![\w.-])${escapeRegExp(name)}(?![\w-]|\.\w)(/[\w./-]*)?`;
  const mayMeanMoved = ({ index, 0: all, 1: rest = '' }: RegExpExecArray): boolean => {
    let start = index;
    while (start > 0 && index - start < LONGEST_LEAD && PATH_CHARACTER.test(text.charAt(start - 1)))
      start--;
    const lead = text.slice(start, index).replaceAll('\\', '/');
    if (lead.includes('//')) return false;
    // In the same skill or folder a bare name counts, unless it is a folder's and stands as a word.
    const isMarked =
      lead.endsWith('/') || rest !== '' || /["'`]/.test(text.charAt(index + all.length));
    if (isNear) return isMarked || files.kind(from) !== 'folder';
    if (`/${lead}`.endsWith(`/${baseName(dirName(from))}/`)) return mayMeanOwner;
    if (!isSkill) return false;
    if (/(?:skills|\.\.|\$\w*\}?)\/$/.test(lead)) return true;
    if (rest === '/') return lead === '';
    return rest !== '' && files.kind(joinPath(from, rest.replace(/\.$/, ''))) !== undefined;
  };
  return [...text.matchAll(new RegExp(whole, 'g'))]
    .filter(mayMeanMoved)
    .map(({ index }) => ({ file, start: index, end: index + name.length }));
}

/** The lines of a moved script that depend on its place, and the imports of a moved module. */
function dependentCode(
  source: Source,
  [from, to]: [string, string],
  workspace: OpenWorkspace,
): Span[] {
  const { path: file, text } = source;
  const owner = workspace.skillAt(from);
  if (owner?.dir === from) return [];
  if (isWithin(from, file))
    return dirName(from) === dirName(to) ? [] : spansOf(KNOWS_ITS_PLACE, source);
  const isModule = isCode(from) || workspace.files.kind(from) === 'folder';
  if (!isModule || !owner || workspace.skillAt(file) !== owner || !text.includes(stem(from)))
    return [];
  const module = String.raw`(?<![\w-])${escapeRegExp(stem(from))}(?![\w-])`;
  const afterImport = String.raw`(?<=\b(?:import|from|require|source)\b.{1,200})`;
  return spansOf(new RegExp(module + afterImport, 'g'), source);
}

function spansOf(pattern: RegExp, { path, text }: Source): Span[] {
  return [...text.matchAll(pattern)].map((match) => spanOfMatch(path, match));
}

function isCode(path: string): boolean {
  return isOfKind(path, 'script', 'source');
}
