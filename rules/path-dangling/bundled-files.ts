// Tells a path that was meant to ship with a skill from one in the user's project.
import { pathsEndingWith } from '../../src/analysis/index.js';
import type { Document, PathReference, Skill, Workspace } from '../../src/model/index.js';
import {
  cloneAbove,
  followsClone,
  followsRunner,
  isAnotherOwners,
  isCalledFor,
  isCued,
  isInInlineCommand,
  isPutToUse,
  isSaidToBeBundled,
  isTemplateFile,
  lineBefore,
  mayBeShell,
  nearMisses,
} from '../../src/references/index.js';
import {
  dirName,
  isMarkdown,
  isOfKind,
  isWithin,
  joinPath,
  memoizeWeakly,
  relativePath,
} from '../../src/util/index.js';

const BUNDLE_FOLDER =
  /^(?:references?|scripts|assets|resources|templates|examples|rules|workflows)\//;
const AUTHORING_SKILL =
  /(?:skills?|plugins?|hooks?|commands?|agents?)-(?:creat|writ|develop|author|build|structure|mak|template)|(?:creat|writ|author|build|mak)\w*-(?:a-)?(?:skill|plugin)/;
const PROJECT_FOLDER = /\s(?:\.\/)?(?:src|tests?)\/(?:\s|$)/;
const COPIES_SCRIPTS = /\bcopy\b[^.\n]{0,40}\bscripts?\b[^.\n]{0,20}\b(?:in)?to\b/i;
/** How much of a code block is read on each side of a path, which bounds the work for each. */
const BLOCK_REACH = 1000;

const copiesScripts = memoizeWeakly((map: Document) => COPIES_SCRIPTS.test(map.text));

/** Whether a path that is nowhere was meant as a file that ships with a skill. */
export function isBundledFile(
  reference: PathReference,
  skill: Skill,
  workspace: Workspace,
): boolean {
  const { written, anchor, mention, document, status } = reference;
  if (status !== 'missing') return false;
  const isBundlePath = BUNDLE_FOLDER.test(written);
  if (!isBundlePath && !anchor && !written.startsWith('../')) return false;
  if (AUTHORING_SKILL.test(skill.dirName) || isTemplateFile(relativePath(skill.dir, document.path)))
    return false;

  if (anchor === 'skill-variable')
    return isBundlePath || isNeeded(reference) || nearMisses(skill, reference.path).length > 0;
  if (anchor === 'plugin-variable') {
    const top = joinPath(reference.from, written.split('/')[0] ?? '');
    return workspace.files.kind(top) === 'folder' || isNeeded(reference);
  }
  if (isInNamedSibling(reference, workspace)) return false;
  if (isBundlePath && isSaidToBeBundled(mention)) return mention.region.kind !== 'code-block';
  if (!anchor && isInClone(reference, skill)) return false;

  const holdsInProse = (): boolean =>
    !isAnotherOwners(mention) &&
    (anchor === 'skill-folder' ||
      (isBundlePath
        ? isLikelyShipped(reference, skill, workspace)
        : isMarkdown(written) && isCued(mention)));
  // Code counts only in `SKILL.md`. Elsewhere the words may rule a path out, which spares a parse.
  if (document !== skill.map && !holdsInProse()) return false;

  const { kind } = mention.region;
  if (kind === 'code-block' || isInCommand(reference))
    return isScriptCall(reference, skill, workspace) || isCitedInComment(reference, skill);
  const standsOut = kind === 'inline-code' || isCalledFor(mention) || mention.context.leadsItem;
  return standsOut && holdsInProse();
}

/** Whether the reader is told to read or run the file. Data files are left out, since a skill may keep its state in one. */
function isNeeded({ mention, written }: PathReference): boolean {
  if (!isOfKind(written, 'page', 'script')) return false;
  const isRun = followsRunner(mention);
  if (mention.region.kind === 'code-block') return isRun && mayBeShell(mention);
  return isRun || isCalledFor(mention);
}

/** Inline code of several words, unless it is a page and the part of it to read. */
function isInCommand({ mention, document, written }: PathReference): boolean {
  const isPageAndPart = mention.start === mention.region.start + 1 && isMarkdown(written);
  return !isPageAndPart && isInInlineCommand(mention, document);
}

/** `# See references/x.md` in a listing of `SKILL.md`. */
function isCitedInComment({ mention, document }: PathReference, skill: Skill): boolean {
  return (
    document === skill.map &&
    !/^(?:markdown|md)$/.test(mention.region.language ?? '') &&
    /^\s*(?:#|\/\/) See:? references?\//.test(mention.context.line)
  );
}

/** `python scripts/x.py` in a shell block of `SKILL.md`, where the skill has scripts or another skill has this one. */
function isScriptCall(reference: PathReference, skill: Skill, workspace: Workspace): boolean {
  const { written, mention, document, anchor } = reference;
  const opening = lineBefore(mention);
  const isCommand =
    /^\s*(?:\$ )?$/.test(opening) ||
    (mention.region.kind === 'inline-code' && opening.endsWith('`') && isPutToUse(mention));
  if (document !== skill.map || !mayBeShell(mention) || !(isCommand || followsRunner(mention)))
    return false;
  // Without `./`, a path alone on its line is more likely a listing than a command.
  if (!/[a-z]/.test(opening) && !mention.text.startsWith('./')) return false;
  if (anchor === 'skill-folder' || isReferencePage(written)) return true;
  if (!written.startsWith('scripts/')) return false;
  if (holdersOf(written, workspace).length > 0) return true;
  return hasFolder(skill, 'scripts') && !runsInUsersProject(reference, skill);
}

/**
 * Whether a path is one of a repository that the skill clones. That holds for the code in the rest
 * of the cloning section, and for all that is read later if the skill has no such folder.
 */
function isInClone({ document, mention, written, path }: PathReference, skill: Skill): boolean {
  if (!followsClone(document, mention, skill)) return false;
  if (isReferencePage(written) || nearMisses(skill, path).length > 0) return false;
  if (!hasFolder(skill, written.split('/')[0] ?? '')) return true;
  const cloned = cloneAbove(document, mention);
  if (!cloned) return false;
  const between = document.text.slice(cloned.start, mention.start);
  return mention.region.kind === 'code-block' && !/^#{2,6} /m.test(between);
}

/** The scripts were first copied to a new folder, or the block's other commands are about the user's code. */
function runsInUsersProject({ written, mention, path }: PathReference, skill: Skill): boolean {
  const { text } = skill.map;
  const { start, region } = mention;
  if (!hasFolder(skill, dirName(written)) && copiesScripts(skill.map)) return true;
  const from = Math.max(region.start, start - BLOCK_REACH);
  const block = text.slice(from, Math.min(region.end, start + BLOCK_REACH));
  return (
    block.split('\n').some((line) => !line.includes('scripts/') && PROJECT_FOLDER.test(line)) &&
    !skill.files.some(({ name }) => block.includes(name)) &&
    nearMisses(skill, path).length === 0
  );
}

function isReferencePage(written: string): boolean {
  return /^(?:references?|resources)\//.test(written) && isMarkdown(written);
}

function isLikelyShipped(reference: PathReference, skill: Skill, workspace: Workspace): boolean {
  const { written, mention, path } = reference;
  const [top = ''] = written.split('/');
  const hasTop = hasFolder(skill, top);
  if (hasTop && (top === 'references' || dirName(written) === 'assets')) return true;
  if (isReferencePage(written) || nearMisses(skill, path).length > 0) return true;
  // A project has `assets/` and `scripts/` of its own, or makes them.
  if (skill.origin !== 'published' && top !== 'references' && !hasTop) return false;
  if (!isCued(mention)) {
    const isTool = top === 'scripts' && /\b(?:with|via) `$/.test(mention.context.before);
    return (isTool || isPutToUse(mention)) && hasFolder(skill, dirName(written));
  }
  if (hasTop || top === 'references' || top === 'assets') return true;
  return (
    (top === 'scripts' && mention.context.leadsItem) || holdersOf(written, workspace).length > 0
  );
}

/** "The pdf skill has `references/forms.md`", and it does. */
function isInNamedSibling({ written, mention }: PathReference, workspace: Workspace): boolean {
  const { nearby, leadIn } = mention.context;
  const words = `${leadIn}\n${nearby}`.replaceAll(mention.text, '');
  return holdersOf(written, workspace).some(({ dirName: name }) => words.includes(name));
}

/** The skills that have a file at this path. */
function holdersOf(written: string, workspace: Workspace): Skill[] {
  return pathsEndingWith(written, workspace.files).flatMap((path) => workspace.skillAt(path) ?? []);
}

function hasFolder({ files }: Skill, folder: string): boolean {
  return files.some(({ name }) => isWithin(folder, name));
}
