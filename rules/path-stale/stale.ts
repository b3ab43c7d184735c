// Tells a path that has gone from the repository from one that only resolves to nothing.
import {
  isRemovedByChange,
  mayBeAbsent,
  type MissingPath,
  pathsEndingWith,
  type Place,
} from '../../src/analysis/index.js';
import type { Files, Mention, Removal, Workspace } from '../../src/model/index.js';
import {
  allowsAbsence,
  followsRunner,
  isCalledFor,
  isExample,
  isHypothetical,
  isOutput,
  isPlaceholderPath,
  lineBefore,
} from '../../src/references/index.js';
import { escapeRegExp, extension, groupBy, joinPath, relativePath } from '../../src/util/index.js';

export interface StalePath extends MissingPath, Removal {
  /** Where the path used to lead. */
  readonly place: Place;
}

/** A file is followed through this many renames. */
const MOST_RENAMES = 8;
/** Files and folders that projects of all kinds have, so that a bare name may mean that kind of file. */
const COMMON_NAME =
  /^\.[a-z]+$|^[A-Z]+\.md$|^(?:package|tsconfig|requirements|pyproject|setup|docker-compose)\.|lock/;
/** A folder for finished work or retired code. */
const ARCHIVE = /(?:^|[/_.-])(?:archive[ds]?|done|completed?|closed|finished|legacy|deprecated)\//i;

/** The path to cite instead: where the file moved to, unless it was only put away in an archive. */
export function successorOf({ place, movedTo }: StalePath): string | undefined {
  const isArchived = ARCHIVE.test(`${movedTo ?? ''}/`) && !ARCHIVE.test(place.path);
  return isArchived ? undefined : movedTo;
}

export function stalePaths(missing: readonly MissingPath[], workspace: Workspace): StalePath[] {
  const gone = missing.flatMap((cited) => {
    const place = formerPlaceOf(cited, workspace);
    return place && !allowsAbsence(cited.mention, cited.document) ? { ...cited, place } : [];
  });
  const removals = followRenames(
    gone.map(({ place }) => place.path),
    workspace,
  );
  const stale = gone.map((each): StalePath => ({ ...each, ...removals.get(each.place.path) }));

  // A page that writes a file in one place may read it in another.
  const byPageAndPath = groupBy(stale, ({ document, place }) => `${document.path}\0${place.path}`);
  return [...byPageAndPath.values()]
    .filter((namings) => !namings.some(isMadeBySkill))
    .flat()
    .filter((each) => !citesNewPlace(each) && !mayMeanAnother(each, workspace));
}

/** Where git had the cited path, unless the path is now generated or only not checked out. */
function formerPlaceOf({ places }: MissingPath, workspace: Workspace): Place | undefined {
  const { files, removals } = workspace;
  const place =
    places.find(({ path }) => isRemovedByChange(path, workspace)) ??
    places.find(({ path }) => removals?.has(path) && !files.kind(path));
  return place && !mayBeAbsent(place.path, files) ? place : undefined;
}

/** How each path went, with `movedTo` set only where its renames end at something that exists. */
function followRenames(
  paths: string[],
  workspace: Workspace,
  rounds = MOST_RENAMES,
): Map<string, Removal> {
  const { files, removals } = workspace;
  if (paths.length === 0 || rounds === 0 || !removals) return new Map();
  const steps = [...removals.of([...new Set(paths)])];
  const onward = steps.flatMap(([, { movedTo }]) => movedTo ?? []).filter((to) => !files.kind(to));
  const later = followRenames(onward, workspace, rounds - 1);
  const endOf = (to?: string): string | undefined =>
    to && (files.kind(to) ? to : later.get(to)?.movedTo);
  return new Map(steps.map(([path, step]) => [path, { ...step, movedTo: endOf(step.movedTo) }]));
}

/** A skill's output, such as a plan, comes and goes. If git saw it move, new ones belong in the new place. */
function isMadeBySkill(stale: StalePath): boolean {
  return successorOf(stale) === undefined && isOutput(stale.mention);
}

/** A line that gives the new place too tells of the move, in whatever language. */
function citesNewPlace({ mention, movedTo, place }: StalePath): boolean {
  if (movedTo === undefined) return false;
  const otherWords = mention.context.line.replace(mention.text, '');
  return holdsPath(otherWords, relativePath(place.base, movedTo));
}

/** Whether the text may mean some other file than the one that went, or be only a sample. */
function mayMeanAnother(stale: StalePath, workspace: Workspace): boolean {
  const { written, mention, document, place, bases, isLoose, skill } = stale;
  const { files, removals } = workspace;
  const isBare = !written.includes('/');
  const isFromPackage = !bases.includes(place.base);
  const isSentThere = isCalledFor(mention) || followsRunner(mention);
  const isInListing = mention.region.kind === 'code-block' && !followsRunner(mention);
  if (isImportOfTypeScript(stale, files)) return true;
  if (isBare && !isSentThere && COMMON_NAME.test(written)) return true;
  if ((isBare || isFromPackage) && isInTree(mention)) return true;

  // Text often leaves off a path's leading folders.
  const namesakes = isLoose ? pathsEndingWith(written, files) : [];
  const namesItsFolder = namesakes.some((path) =>
    holdsPath(document.text, path.slice(0, -written.length - 1)),
  );
  if (namesItsFolder || (namesakes.length > 0 && (isFromPackage || (isBare && !isSentThere))))
    return true;

  // A skill that is younger than the removal never knew the file, so a faint match is chance.
  const isFaint =
    isBare || isFromPackage || isInListing || namesakes.length > 0 || isExample(mention);
  return (
    isFaint &&
    !isRemovedByChange(place.path, workspace) &&
    removals?.predates(place.path, skill.dirName) === true
  );
}

/** An import names the TypeScript file `a.ts` as `a.js`. */
function isImportOfTypeScript({ place, mention }: StalePath, files: Files): boolean {
  return (
    files.kind(place.path.replace(/\.js$/, '.ts')) !== undefined &&
    /\b(?:import|from|require|mock)\b/.test(mention.context.before)
  );
}

/** A comment that only names a listing's file. The listing may be a sample, so it must not stop a commit. */
export function isCaption(mention: Mention): boolean {
  return (
    mention.region.kind === 'code-block' && /^\s*(?:\/[/*]|#|<!--|--)\s*$/.test(lineBefore(mention))
  );
}

/** In a drawn tree of folders, a name starts from the folder above it. */
function isInTree(mention: Mention): boolean {
  return mention.region.kind === 'code-block' && /^[\s│├└─|`+\\-]+$/.test(lineBefore(mention));
}

/** Whether a text has this very path, and not just a longer one that holds it. */
function holdsPath(text: string, path: string): boolean {
  return new RegExp(String.raw`(?<![\w-])${escapeRegExp(path)}/?(?![\w/-])`).test(text);
}

/** Whether a path that git never had looks meant as a file of the repository all the same. */
export function isUnrecorded(cited: MissingPath, { files, removals }: Workspace): boolean {
  const { written, mention, document, places, bases, isLoose } = cited;
  const [top = '', ...rest] = written.split('/');
  const home = bases.find((base) => files.kind(joinPath(base, top)) === 'folder');
  const place = places.find(({ base }) => base === home);
  return (
    isLoose &&
    place !== undefined &&
    rest.length > 0 &&
    (extension(written) !== '' || mention.text === `${written}/`) &&
    !isPlaceholderPath(mention.text) &&
    removals?.isComplete() === true &&
    !places.some(({ path }) => removals.has(path) || files.kind(path)) &&
    !mayBeAbsent(place.path, files) &&
    mention.region.kind !== 'code-block' &&
    !isHypothetical(mention) &&
    !allowsAbsence(mention, document)
  );
}
