// Changes that are right for the files, and would harm the repository.
import type { Draft } from '../files/draft.js';
import type { Exclusion } from '../files/source.js';
import type { Project } from '../project/project.js';
import { type Moves, pathAfter } from '../references/index.js';
import { ancestors, baseName, dirName, listOf, quote, SkillsError } from '../util/index.js';
import type { Survey } from '../workspace/survey.js';
import { entriesAt } from './entries.js';

/** Git keeps a submodule's path in `.gitmodules`, its index and its own folder, so only git can change it. */
export function refuseSubmodules(project: Project, paths: string[], command: string): void {
  const { files } = project.workspace();
  const inside = (path: string): string[] =>
    project.tree.entry(path) === 'folder'
      ? [path, ...project.tree.pathsIn(path).flatMap(inside)]
      : [];
  const submodule = paths.flatMap(inside).find((path) => files.isSubmodule(path));
  if (submodule !== undefined)
    throw new SkillsError(
      `${project.quoted(submodule)} is a git submodule, which this would break. Use ${quote(command)}.`,
    );
}

/** Refuses moves after which the next commit would only delete a file, or would add an ignored one. */
export function refuseGitSurprises(project: Project, draft: Draft, moves: Moves): void {
  const { quoted } = project;
  const { files } = project.workspace(project.tree, { named: [] });
  const checkoutOf = (path: string): string | undefined =>
    ancestors(path).find((dir) => dir !== '' && project.tree.entry(`${dir}/.git`));
  for (const [from, to] of moves) {
    const checkout = checkoutOf(to) ?? checkoutOf(from);
    if (checkout !== undefined && checkoutOf(from) !== checkoutOf(to))
      throw new SkillsError(
        `${quoted(checkout)} is another git repository, and a move into or out of it would drop ${quoted(from)} from its own.`,
      );
  }

  // A `.gitignore` that moves also stops hiding its neighbours.
  const affected = [...moves.keys()].flatMap((path) =>
    entriesAt(project.tree, baseName(path) === '.gitignore' ? dirName(path) : path),
  );
  const wasIgnored = (path: string): boolean =>
    project.tree.source.git?.isPrivate?.(path) === true || files.isGitIgnored(path);
  const after = (path: string): string => pathAfter(moves, path);
  const hidden = affected.filter(wasIgnored).map(after);
  const shipped = affected.filter((path) => !wasIgnored(path)).map(after);
  const { survey } = project.workspace(draft.tree, { named: [] });

  const [lost] = ignoredAmong(shipped, survey);
  if (lost)
    throw new SkillsError(
      `Git would ignore ${quoted(lost.path)} (${quote(lost.pattern)} at ${lost.file}:${lost.line}), so the next commit would drop it. Choose another path, or change the pattern.`,
    );
  const stillHidden = new Set(ignoredAmong(hidden, survey).map(({ path }) => path));
  const exposed = hidden.filter(
    (path) => !stillHidden.has(path) && draft.tree.entry(path) === 'file',
  );
  if (exposed.length > 0)
    throw new SkillsError(
      `Git would stop ignoring ${listOf(exposed.map(quoted))}, so the next \`git add\` could publish what is private. Ignore the new path first. Nothing was changed.`,
    );
}

/** The paths that `git add` would pass over, by a `.gitignore` or by the user's own lists. They need not exist yet. */
export function ignoredAmong(paths: readonly string[], { tree, shipping }: Survey): Exclusion[] {
  const { facts } = shipping;
  const untracked = paths.filter((path) => !facts.isTracked(path));
  const shared = untracked.flatMap((path) => {
    const pattern = facts.ignoredBy(path);
    return pattern ? { ...pattern, path } : [];
  });
  return [...shared, ...(tree.source.git?.exclusions?.(untracked) ?? [])];
}
