// The one plan for a move, whether `skills move`, `skills rename` or an editor makes it.
import { Draft } from '../files/draft.js';
import type { Finding, Skill } from '../model/index.js';
import type { Project } from '../project/project.js';
import { type Moves, pathAfter, skillNamesIn } from '../references/index.js';
import { isWithin } from '../util/index.js';
import { settleSkills } from './arrival.js';
import { isEmptiedBy, removeEmptied } from './entries.js';
import { refuseGitSurprises, refuseSubmodules } from './git-guards.js';
import { configEdits } from './globs.js';
import { listingEdits, rowRemovals } from './manifests.js';
import { keepMirrorsInStep, type MirrorChange } from './mirror-edits.js';
import { moveRecords } from './records.js';
import { linksAround, moveEdits } from './symlinks.js';
import { type Rewriting, rewriteTexts, type Rewritten } from './texts.js';

export interface MovePlan extends Rewritten {
  readonly moves: Moves;
  /** The `edits`, then the moves and links, then new manifest entries, mirrors, approvals and the baseline. */
  readonly draft: Draft;
  /** The files whose text changes, by their paths afterwards. */
  readonly updated: readonly string[];
  readonly mirrors: readonly MirrorChange[];
  /** The errors and warnings that the moves bring. */
  readonly added: readonly Finding[];
  /** What the manifests still need from a person. */
  readonly toDo: readonly string[];
}

/** Throws if the moves would do harm. */
export function planMoves(
  project: Project,
  moves: Moves,
  { canLink = true, ...extras }: Partial<Rewriting> & { canLink?: boolean } = {},
): MovePlan {
  const { tree, config } = project;
  const workspace = project.workspace();
  const [sources, places] = [[...moves.keys()], [...moves.values()]];
  refuseSubmodules(project, sources, 'git mv');
  const after = (path: string): string => pathAfter(moves, path);
  const isMoving = (path: string): boolean => after(path) !== path;
  const moving = workspace.skills.filter(({ path }) => isMoving(path));
  const leaving = moving.filter(
    ({ root, seenAt, path }) =>
      seenAt === path && !isMoving(root.path) && !isWithin(root.path, after(path)),
  );
  const isLeaving = (skill: Skill): boolean => leaving.some(({ path }) => path === skill.path);
  const isVacated = (folder: string): boolean =>
    !isMoving(folder) &&
    !places.some((to) => isWithin(folder, to)) &&
    isEmptiedBy(sources, folder, tree);

  const rewriting: Rewriting = {
    // `plugin:name` and `$SKILLS/name` no longer reach a skill that leaves its root.
    doubtsIn: (source) =>
      leaving.length > 0
        ? skillNamesIn(source, workspace).filter(({ skills }) => skills.some(isLeaving))
        : [],
    ...extras,
    planned: [
      ...(extras.planned ?? []),
      ...listingEdits((path) => (isVacated(path) ? undefined : after(path)), workspace),
      ...configEdits(config, moves, tree),
      ...rowRemovals(leaving).filter((edit) => edit.kind === 'replace'),
    ],
  };
  const { edits, leftovers } = rewriteTexts({ ...rewriting, moves }, workspace);

  const links = linksAround(moving, workspace);
  const draft = new Draft(tree).apply([...edits, ...moveEdits(moves, links, tree)]);
  for (const from of sources) removeEmptied(draft, from, workspace.roots);
  const toDo = moving.length > 0 ? settleSkills(moving, moves, draft, project) : [];
  refuseGitSurprises(project, draft, moves);
  const mirrors = keepMirrorsInStep(project, draft, canLink);
  const added = moveRecords(project, draft, moves);
  const updated = [...new Set(draft.written.map(after))].sort();
  return { moves, edits, leftovers, draft, updated, mirrors, added, toDo };
}
