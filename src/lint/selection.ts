import { homeOf, type Skill, type Workspace } from '../model/index.js';
import { pathsFromGuide, skillNamesIn, spellingsOf } from '../references/index.js';
import {
  ancestors,
  baseName,
  dirName,
  isMarkdown,
  isWithin,
  looseName,
  stem,
  uniqueBy,
} from '../util/index.js';
import { isEntryName } from '../workspace/find-maps.js';
import type { OpenWorkspace } from '../workspace/workspace.js';

/** What a run reports on. Everything else is still consulted. */
export interface Selection {
  hasSkill(skill: Skill): boolean;
  /** @param related See `Problem.related`. */
  hasFinding(file: string, related: readonly string[]): boolean;
}

export const EVERYTHING: Selection = { hasSkill: () => true, hasFinding: () => true };

/**
 * What path arguments select: the skills in a folder, the skill of a file, and those that a file governs.
 * @param governsAll The config and the other files that bear on every skill.
 */
export function selectPaths(
  workspace: OpenWorkspace,
  paths: readonly string[],
  governsAll: readonly string[],
): Selection {
  if (paths.some((path) => path === '' || governsAll.includes(path))) return EVERYTHING;
  const given = new Set(paths.flatMap((path) => [path, workspace.files.realPath(path) ?? path]));
  const isGiven = (path: string): boolean =>
    given.has(path) || ancestors(path).some((dir) => given.has(dir));

  const inFolders = workspace.skills.filter(({ path, seenAt }) => isGiven(path) || isGiven(seenAt));
  // A folder that holds skills selects them, not a skill around it.
  const inside = [...given].filter(
    (path) => !inFolders.some((skill) => skill.path !== path && isWithin(path, skill.path)),
  );
  const skills = new Set(
    [
      ...inFolders,
      ...inside.flatMap((path) => workspace.skillAt(path) ?? []),
      ...governed(workspace, given),
      ...borrowing(
        workspace,
        inside.filter((path) => !workspace.skillAt(path)),
      ),
    ].map(({ path }) => path),
  );
  const isSelected = (path: string): boolean => skills.has(workspace.skillAt(path)?.path ?? '');

  return {
    hasSkill: ({ path }) => skills.has(path),
    hasFinding: (file, related) =>
      isGiven(file) || isSelected(file) || (!workspace.skillAt(file) && related.some(isSelected)),
  };
}

/** What a commit touches or governs, and the skills that point into that. */
export function selectChanged(
  workspace: OpenWorkspace,
  changed: readonly string[],
  governsAll: readonly string[],
): Selection {
  if (changed.some((path) => governsAll.includes(path))) return EVERYTHING;
  const paths = new Set(changed);
  const mirrors = workspace.skills.filter(({ seenAt }) =>
    [seenAt, ...ancestors(seenAt)].some((path) => paths.has(path)),
  );
  const touched = [
    ...changed.flatMap((path) => workspace.skillAt(path) ?? []),
    ...mirrors,
    ...borrowing(workspace, changed),
  ];
  const touchedDirs = new Set([
    ...touched.map(homeOf),
    ...changed.filter((path) => isEntryName(baseName(path))).map(dirName),
  ]);
  const touchedNames = new Set(
    [...[...touchedDirs].map((dir) => stem(dir)), ...touched.map(({ name }) => name)].map(
      looseName,
    ),
  );
  const emptied = new Set(changed.flatMap(ancestors).filter((dir) => !workspace.files.kind(dir)));
  const isTouched = (path: string): boolean =>
    paths.has(path) ||
    emptied.has(path) ||
    touchedNames.has(looseName(path)) ||
    [path, ...ancestors(path)].some((dir) => touchedDirs.has(dir));

  // A changed file outside any skill can break a link only by going away, or by losing a heading.
  const loose = changed.filter(
    (path) => !workspace.skillAt(path) && (isMarkdown(path) || !workspace.files.kind(path)),
  );
  const names = [...touchedDirs, ...loose, ...emptied].map(baseName);
  const clues = [
    ...new Set(names.flatMap((name) => [...spellingsOf(name), name.replaceAll('-', '_')])),
  ];
  const skills = new Set([...touched, ...governed(workspace, paths)].map(({ path }) => path));
  // Deleting a mirror link leaves no view behind, only the name.
  const unlinked = new Set(loose.map(baseName));
  for (const skill of clues.length > 0 ? uniqueBy(workspace.skills, ({ path }) => path) : []) {
    if (
      !skills.has(skill.path) &&
      (unlinked.has(skill.dirName) || pointsInto(skill, workspace, clues, isTouched, touchedNames))
    )
      skills.add(skill.path);
  }
  const isSelected = (path: string): boolean => skills.has(workspace.skillAt(path)?.path ?? '');

  // A file such as a stage's says what the folders beside it are, and once deleted it governs none.
  const bereft = new Set(changed.filter((path) => !workspace.files.kind(path)).map(dirName));
  const lostMarker = (path: string): boolean =>
    dirName(path) !== '' &&
    bereft.has(dirName(path)) &&
    workspace.roots.some((root) => root.path === path);

  return {
    hasSkill: ({ path }) => skills.has(path),
    hasFinding: (file, related) =>
      isTouched(file) || isSelected(file) || related.some(isTouched) || lostMarker(file),
  };
}

/** What both select. */
export function intersection(one: Selection, other: Selection): Selection {
  if (one === EVERYTHING) return other;
  return {
    hasSkill: (skill) => one.hasSkill(skill) && other.hasSkill(skill),
    hasFinding: (file, related) => one.hasFinding(file, related) && other.hasFinding(file, related),
  };
}

/** The skills that hold one of these files through a symbolic link. */
function borrowing(workspace: OpenWorkspace, paths: readonly string[]): Skill[] {
  const { survey, files } = workspace;
  const targets = new Set(paths.flatMap((path) => [path, ...ancestors(path)]).filter(Boolean));
  return survey.links
    .filter((link) => targets.has(files.realPath(link) ?? ''))
    .flatMap((link) => workspace.skillAt(link) ?? []);
}

function governed(workspace: Workspace, files: ReadonlySet<string>): Skill[] {
  const ofRoots = workspace.roots
    .filter(({ governors }) => governors.some((path) => files.has(path)))
    .flatMap(({ skills }) => skills);
  const guided = workspace.guides
    .filter(({ path }) => files.has(path))
    .flatMap(({ path, mentions }) => mentions.flatMap(({ text }) => pathsFromGuide(path, text)))
    .flatMap((path) => workspace.skillAt(workspace.files.realPath(path) ?? path) ?? []);
  return [...ofRoots, ...guided];
}

/** Looks for the names in the raw text first, which spares most skills a scan. */
function pointsInto(
  skill: Skill,
  workspace: Workspace,
  clues: readonly string[],
  isTouched: (path: string) => boolean,
  names: ReadonlySet<string>,
): boolean {
  // A nested skill reaches the one around it by `..`, which names nothing.
  const hasClue =
    skill.parentDir !== undefined ||
    skill.files.some(
      (file) => isMarkdown(file.path) && clues.some((clue) => file.content.text.includes(clue)),
    );
  if (!hasClue) return false;
  const isCalled = skill.documents.some((document) =>
    skillNamesIn(document, workspace).some(({ value }) => names.has(looseName(value))),
  );
  const leadsThere = ({ path, written }: { path: string; written: string }): boolean =>
    isTouched(path) || (written.includes('/') && isTouched(written));
  return isCalled || skill.paths.some(leadsThere) || skill.links(leadsThere).length > 0;
}
