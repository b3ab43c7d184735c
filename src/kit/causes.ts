// The causes that more than one rule gives, chiefly those of dead links and dead paths.
import type { LinkReference, PathReference, Skill, WiderCause, Workspace } from '../model/index.js';
import type { Suggestions } from '../references/index.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  extension,
  isOutsideProject,
  isWithin,
  lineAround,
  quote,
  relativePath,
  stem,
} from '../util/index.js';
import type { Problem } from './rule.js';

/** Skills may choose the same name for a file of their own, but not this many of them. */
const LEAST_FOR_BOILERPLATE = 5;
/** Lines that share this many characters at the start, and a path, come from one template. */
const TELLING_OPENING = 32;

const UNREAD_PAGES: WiderCause = {
  key: 'unread',
  least: 2,
  message: 'Files that agents are never sent to, such as a README, name files that do not exist',
  help: 'Update each one for the people who read it, or delete it',
};

const WRONG_START: WiderCause = {
  key: 'start',
  least: 2,
  message: 'These paths name files that exist, but start from the wrong folder',
  help: 'Write each from the file that it is in. `skills lint --rule link-dangling --fix-unsafe` does that for links',
};
const NOT_IN_PROJECT: WiderCause = {
  key: 'outside',
  message: 'Skills point to several files that this repository does not have',
  help: 'If the skills were copied from another repository, point to the files that do the same job here. If not, remove the references',
};

/** Folds the faults that share `key` under the help for one of them. */
export function likewise(key: string, help: string): WiderCause {
  return { key, least: 2, help: `${help}. Do likewise for the others` };
}

/** @internal Every link and path to one missing file has the same cause. */
export function missingFileCauses(
  reference: LinkReference | PathReference,
  { paths, areOwn, sure }: Suggestions,
  skill: Skill,
  workspace: Workspace,
): Pick<Problem, 'cause' | 'widerCauses'> {
  const { document, path } = reference;
  const isInside = isWithin(skill.dir, path);
  const isInMap = document.path === skill.path;
  const [match, rival] = paths;
  const isLost = match === undefined;
  return {
    cause: isInside ? childPath(skill.dirName, relativePath(skill.dir, path)) : path,
    widerCauses: [
      workspace.readerOf(document.path) === 'person' ? UNREAD_PAGES : undefined,
      isInside ? partialCopy(path, skill, workspace) : undefined,
      sure !== undefined && !areOwn ? WRONG_START : undefined,
      !isLost && rival === undefined ? sameMove(path, match, skill, workspace) : undefined,
      ...boilerplate(reference),
      !isInside && skill.origin === 'project' ? NOT_IN_PROJECT : undefined,
      !isInMap && !areOwn ? copiedAlone(skill) : undefined,
      !areOwn ? missingFolder(path, workspace) : undefined,
      isInMap && isLost && !isInside ? copiedAlone(skill) : undefined,
    ],
  };
}

/** One path in many skills, or in a few on a line that is the same or opens alike. */
function boilerplate(reference: LinkReference | PathReference): WiderCause[] {
  const { start, end } = 'link' in reference ? reference.link : reference.mention;
  const { text } = reference.document;
  const [before, after] = lineAround(text, { start, end }, 200);
  const plain = reference.written.replace(/^\.\//, '');
  const line =
    before.length >= TELLING_OPENING
      ? before.slice(0, TELLING_OPENING)
      : before + text.slice(start, end) + after.trimEnd();
  const wording = {
    message: `${quote(plain)} is named in several skills or folders, and is missing from each`,
    help: 'Add the file to each, or remove the line from each and from any template that it comes from',
  };
  return [
    { ...wording, key: `path:${plain}`, least: LEAST_FOR_BOILERPLATE },
    { ...wording, key: `line:${plain}:${line}`, least: 2 },
  ];
}

/** `SKILL.md` was copied to another root without the files beside it. */
function partialCopy(missing: string, skill: Skill, { files }: Workspace): WiderCause | undefined {
  const name = relativePath(skill.dir, missing);
  const original = files
    .named(skill.dirName)
    .find((dir) => files.kind(childPath(dir, 'SKILL.md')) && files.kind(childPath(dir, name)));
  if (original === undefined) return undefined;
  return {
    key: `copy:${dirName(skill.dir)}`,
    least: 2,
    message: `Skills in ${quote(dirName(skill.dir) || '.')} lack files that the skills of the same name in ${quote(dirName(original) || '.')} have`,
    help: 'If they are copies, copy the whole folder of each, as `skills sync` does',
  };
}

/** A skill, or its pages, came from a place that had the files which they point to. */
function copiedAlone({ dirName: folder, name }: Skill): WiderCause {
  return {
    key: `copied:${folder}`,
    message: `Skill ${quote(name)} points to several files that do not exist`,
    help: 'If its text was copied from elsewhere, copy those files too, or link to their URLs. If not, remove the references',
  };
}

/** The file is there, and one change of folder or extension leads to it. */
function sameMove(
  missing: string,
  found: string,
  skill: Skill,
  workspace: Workspace,
): WiderCause | undefined {
  const holder = workspace.skillAt(found);
  const isOwn = holder?.path === skill.path;
  if (holder && !isOwn && isWithin(skill.dir, missing))
    return {
      key: `held:${holder.dir}`,
      least: 2,
      message: `These paths name files that are in the skill ${quote(holder.name)}, and not in their own`,
      help: `If you mean those files, start each path with ${quote(relativePath(skill.dir, holder.dir))}, or copy the files here`,
    };
  if (dirName(missing) === dirName(found))
    return stem(missing) === stem(found)
      ? {
          key: `extension:${skill.dir}:${extension(missing)}:${extension(found)}`,
          least: 2,
          message: `These paths end in ${quote(extension(missing))}, but the files end in ${quote(extension(found))}`,
          help: 'Correct the extension in each',
        }
      : undefined;

  const from = relativePath(skill.dir, missing).split('/');
  const to = relativePath(skill.dir, found).split('/');
  if (from.at(-1) !== to.at(-1)) return undefined;
  while (from.length > 0 && from.at(-1) !== '..' && from.at(-1) === to.at(-1))
    for (const names of [from, to]) names.pop();
  const [wrong = '', right = ''] = [from, to].map((names) => `${names.join('/') || '.'}/`);
  return {
    key: `move:${isOwn ? skill.dir : ''}:${wrong}:${right}`,
    least: 2,
    message: `These paths lead to ${quote(wrong)}, but the files are in ${quote(right)}`,
    help: `If you mean those files, point each path there${isOwn ? '' : ', or copy the files into the skill'}`,
  };
}

function missingFolder(path: string, { files }: Workspace): WiderCause | undefined {
  const folder = isOutsideProject(path)
    ? undefined
    : ancestors(path).findLast((dir) => dir !== '' && !files.kind(dir));
  // `references/references` comes of a path written from the skill's folder, and was never meant.
  return folder === undefined || baseName(folder) === baseName(dirName(folder))
    ? undefined
    : {
        key: `folder:${folder}`,
        least: 2,
        message: `Folder ${quote(folder)} does not exist, but several paths lead into it`,
        help: 'Add the folder, or remove the references to it',
      };
}
