// Files that a skill's text needs, and that its archive leaves out.
import type { Files, Mention, PathReference, Skill } from '../../model/index.js';
import {
  followsRunner,
  hasBuildStep,
  isCalledFor,
  isCommentedOut,
  isExample,
  isGuarded,
  isInstruction,
  isToBeMade,
  mayBeShell,
  programNamedBy,
} from '../../references/index.js';
import { groupBy, isMarkdown, isOfKind, joinPath, relativePath } from '../../util/index.js';
import { isPrivateOrGenerated } from './contents.js';

type Naming = Pick<PathReference, 'mention' | 'document' | 'path'>;

const BUNDLE_FOLDER = /^(?:references?|scripts|assets|resources|templates)\//;
const BUILD_OUTPUT = /(?:^|\/)(?:dist|build|out|target|bin)\//;

/** For each file that is left out, the first place where the agent is told to run or read it. */
export function neededAndLeftOut(
  skill: Skill,
  files: Files,
  isLeftOut: (path: string) => boolean,
): Naming[] {
  const programs = skill.documents.flatMap((document) =>
    document.mentions.flatMap((mention) => {
      const name = programNamedBy(mention);
      return name ? { mention, document, path: joinPath(skill.dir, name) } : [];
    }),
  );
  // A name that only ends a left-out path may mean any file.
  const paths = skill.paths.filter(({ from }) => from === skill.dir || !isLeftOut(from));
  const namings = [...paths, ...programs].filter(
    ({ path, document }) =>
      isLeftOut(path) && files.kind(path) === 'file' && isInstruction(document, skill),
  );
  return [...groupBy(namings, ({ path }) => path)].flatMap(([path, all]) => {
    const name = relativePath(skill.dir, path);
    const isSupplied =
      isUsersOwn(name) ||
      (BUILD_OUTPUT.test(name) && hasBuildStep(skill.map)) ||
      all.some(({ mention }) => isGuarded(mention) || (isProse(mention) && isToBeMade(mention)));
    return (isSupplied ? undefined : all.find((each) => isNeeded(each, name))) ?? [];
  });
}

/** Secrets, settings and what a tool installs: each user has their own. */
function isUsersOwn(name: string): boolean {
  return (
    /(?:^|\/)\.|\.local\./.test(name) ||
    name.split('/').some((part) => isPrivateOrGenerated(part) || isPrivateOrGenerated(part, true))
  );
}

function isProse({ region }: Mention): boolean {
  return region.kind !== 'code-block';
}

/** Any other data file or bare name may be the skill's state, or the user's. */
function isNeeded({ mention, document }: Naming, name: string): boolean {
  if (mention.region.inLink || isCommentedOut(mention, document)) return false;
  const isCommand = followsRunner(mention) || /^[.$]/.test(mention.text);
  const isScript = isOfKind(name, 'script') || programNamedBy(mention) !== undefined;
  const isBundled = BUNDLE_FOLDER.test(name);
  if (!isProse(mention)) return mayBeShell(mention) && (isBundled || (isScript && isCommand));
  if (isExample(mention)) return false;
  const isPointedTo = isCalledFor(mention);
  if (isBundled || isScript) return isPointedTo || isCommand;
  return isPointedTo && isMarkdown(name) && name.includes('/');
}
