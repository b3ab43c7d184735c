// The causes of dead links and dead paths, which two rules find.
import type { Document, Skill, WiderCause, Workspace } from '../model/index.js';
import { matchesElsewhere, nearMisses } from '../references/index.js';
import {
  ancestors,
  childPath,
  dirName,
  extension,
  isOutsideProject,
  isWithin,
  quote,
  relativePath,
  stem,
} from '../util/index.js';
import { configLine } from './messages.js';
import type { Problem } from './rule.js';

/** Fewer missing files than this are slips. More show that the pages were written for another place. */
const LEAST_IN_AN_IMPORT = 8;

interface DeadReference {
  readonly document: Document;
  readonly written: string;
  /** Where it leads. */
  readonly path: string;
}

/** All that leads to one missing file has one cause. */
export function missingFileCauses(
  reference: DeadReference,
  skill: Skill,
  workspace: Workspace,
): Pick<Problem, 'cause' | 'widerCauses'> {
  const { document, written, path } = reference;
  const isInside = isWithin(skill.dir, path);
  const own = nearMisses(skill, path);
  const [match, rival] =
    own.length > 0 ? own : matchesElsewhere(written, dirName(document.path), workspace.files);
  const plain = written.replace(/^\.\//, '');
  return {
    cause: isInside ? childPath(skill.dirName, relativePath(skill.dir, path)) : path,
    widerCauses: [
      own.length === 0 ? importedPages(document, skill) : undefined,
      {
        key: `written:${plain}`,
        message: `${quote(plain)} is named in several skills or folders, and is missing from each`,
        help: 'If the text comes from a template, mend or remove it there and in each copy',
      },
      match !== undefined && rival === undefined
        ? sameMove(path, match, skill, workspace)
        : undefined,
      match === undefined ? missingFolder(path, workspace) : undefined,
      isInside || match !== undefined
        ? undefined
        : {
            key: `outside:${skill.dir}`,
            message: `Skill ${quote(skill.name)} points to files outside it that are not in this project`,
            help: 'If it was copied from elsewhere, link to their URLs there; if not, remove the references',
          },
    ],
  };
}

function importedPages({ path }: Document, skill: Skill): WiderCause | undefined {
  if (path === skill.path || !isWithin(skill.dir, path)) return undefined;
  const [top = ''] = relativePath(skill.dir, path).split('/');
  const tree = childPath(skill.dir, top);
  const override = { files: [tree], rules: { 'link-dangling': 'off', 'path-dangling': 'off' } };
  return {
    key: `import:${tree}`,
    least: LEAST_IN_AN_IMPORT,
    message: `Links all through ${quote(tree)} are dead, as if it was copied without the files around it`,
    help: `Point them at the original's URLs, or accept them with ${configLine('overrides', [override])} in the config`,
  };
}

/** The file is there, and one change of folder or extension leads to it. */
function sameMove(
  missing: string,
  found: string,
  skill: Skill,
  workspace: Workspace,
): WiderCause | undefined {
  const isOwn = workspace.skillAt(found)?.path === skill.path;
  const [from, to] = [missing, found].map((path) => relativePath(skill.dir, path).split('/'));
  if (!from || !to) return undefined;
  if (dirName(missing) === dirName(found))
    return stem(missing) === stem(found)
      ? {
          key: `extension:${skill.dir}:${extension(missing)}:${extension(found)}`,
          least: 2,
          message: `Paths end in ${quote(extension(missing))}, and the files in ${quote(extension(found))}`,
          help: 'Correct the extension in each',
        }
      : undefined;

  if (from.at(-1) !== to.at(-1)) return undefined;
  while (from.length > 0 && from.at(-1) === to.at(-1)) for (const names of [from, to]) names.pop();
  const [wrong = '', right = ''] = [from, to].map((names) => `${names.join('/') || '.'}/`);
  return {
    key: `move:${isOwn ? skill.dir : ''}:${wrong}:${right}`,
    least: 2,
    message: `Paths lead to ${quote(wrong)} from the skill, and files of those names are in ${quote(right)}`,
    help: `If those are the files that are meant, point each path there${isOwn ? '' : ', or copy them into the skill'}`,
  };
}

function missingFolder(path: string, { files }: Workspace): WiderCause | undefined {
  const folder = isOutsideProject(path)
    ? undefined
    : ancestors(path).findLast((dir) => dir !== '' && !files.kind(dir));
  return folder === undefined
    ? undefined
    : {
        key: `folder:${folder}`,
        least: 2,
        message: `Folder ${quote(folder)} does not exist, and files in it are named`,
        help: 'Add the folder, or remove the references to it',
      };
}
