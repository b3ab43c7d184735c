import type { Severity, Skill, Workspace } from '../model/index.js';
import { pathsFromCompanion } from '../references/index.js';
import { ancestors, isWithin } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';

/** What a run reports on. Everything else is still consulted. */
export interface Selection {
  readonly hasSkill: (skill: Skill) => boolean;
  /** A path argument names this folder or something in it, and not just a folder above it. */
  namesWithin?(dir: string): boolean;
  /** @param related See `Problem.related`. */
  hasFinding(file: string, related?: readonly string[], severity?: Severity): boolean;
}

export const EVERYTHING: Selection = { hasSkill: () => true, hasFinding: () => true };

/** What path arguments select: the skills in a folder, the skill of a file, and those that a file governs. */
export function selectPaths(workspace: OpenWorkspace, paths: readonly string[]): Selection {
  if (paths.includes('')) return EVERYTHING;
  const given = new Set(paths.flatMap((path) => [path, workspace.files.realPath(path) ?? path]));
  const isGiven = (path: string): boolean =>
    given.has(path) || ancestors(path).some((dir) => given.has(dir));

  const inFolders = workspace.skills.filter(({ path, seenAt }) => isGiven(path) || isGiven(seenAt));
  // A folder that holds skills selects them, not a skill around it.
  const inside = [...given].filter(
    (path) => !inFolders.some((skill) => skill.path !== path && isWithin(path, skill.path)),
  );
  const inNoSkill = inside.filter((path) => !workspace.skillAt(path));
  const skills = new Set(
    [
      ...inFolders,
      ...inside.flatMap((path) => workspace.skillAt(path) ?? []),
      ...governed(workspace, given),
      ...borrowing(workspace, inNoSkill),
    ].map(({ path }) => path),
  );
  const isSelected = (path: string): boolean => skills.has(workspace.skillAt(path)?.path ?? '');

  return {
    hasSkill: ({ path }) => skills.has(path),
    namesWithin: (dir) => [...given].some((path) => isWithin(dir, path)),
    hasFinding: (file, related = []) =>
      isGiven(file) || isSelected(file) || (!workspace.skillAt(file) && related.some(isSelected)),
  };
}

/** What both select. */
export function intersection(one: Selection, other: Selection): Selection {
  if (one === EVERYTHING) return other;
  return {
    hasSkill: (skill) => one.hasSkill(skill) && other.hasSkill(skill),
    hasFinding: (...finding) => one.hasFinding(...finding) && other.hasFinding(...finding),
  };
}

/** The skills that hold one of these files through a symbolic link. */
export function borrowing(workspace: OpenWorkspace, paths: readonly string[]): Skill[] {
  const targets = new Set(paths.flatMap((path) => [path, ...ancestors(path)]).filter(Boolean));
  return linksTo(workspace, targets).flatMap((link) => workspace.skillAt(link) ?? []);
}

/** The symbolic links that lead to one of these paths. */
export function linksTo({ survey, files }: OpenWorkspace, paths: ReadonlySet<string>): string[] {
  return survey.links.filter((link) => paths.has(files.realPath(link) ?? ''));
}

/** The skills that these manifests, guides and the like bear on. */
export function governed(workspace: Workspace, files: ReadonlySet<string>): Skill[] {
  const ofRoots = workspace.roots
    .filter(({ governors }) => governors.some((path) => files.has(path)))
    .flatMap(({ skills }) => skills);
  const guided = workspace.companions
    .filter(({ path }) => files.has(path))
    .flatMap(({ document, uses }) =>
      document.mentions.flatMap((at) => pathsFromCompanion(at, uses)),
    )
    .flatMap((path) => workspace.skillAt(workspace.files.realPath(path) ?? path) ?? []);
  return [...ofRoots, ...guided];
}
