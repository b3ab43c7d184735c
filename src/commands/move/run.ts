import fs from 'node:fs';
import path from 'node:path';
import { Draft } from '../../files/draft.js';
import { locateTarget } from '../../project/locate.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { type Moves, pathAfter } from '../../references/index.js';
import { removeEmptied } from '../../upkeep/entries.js';
import { globEdits } from '../../upkeep/globs.js';
import { listingEdits, rowRemovals } from '../../upkeep/manifests.js';
import { type Relocation, settleMoves } from '../../upkeep/relocate.js';
import { linksAround, moveEdits } from '../../upkeep/symlinks.js';
import { type Place, rewriteTexts } from '../../upkeep/texts.js';
import { isWithin } from '../../util/index.js';
import { settleSkills } from './arrival.js';
import { doubtsIn } from './doubts.js';
import { type Move, moveFor } from './operands.js';

/** Paths are as the user typed them. */
export interface MoveRequest extends ProjectOptions {
  /** A path, or a skill's name. */
  readonly from: string;
  readonly to: string;
  readonly canLink: boolean;
}

export interface MoveReport extends Move, Relocation {
  readonly leftovers: readonly Place[];
  /** The plugins that could list a skill which none does now. */
  readonly choices: readonly string[];
}

export interface MovePlan {
  readonly project: Project;
  readonly draft: Draft;
  readonly report: MoveReport;
}

export function draftMove(request: MoveRequest): MovePlan {
  const { cwd, from, to, canLink } = request;
  const isPath = /[/\\]/.test(from) && fs.existsSync(path.resolve(cwd, from));
  const target = locateTarget(cwd, isPath ? [path.dirname(from)] : []);
  const project = openProject({ ...target, paths: [] }, request);
  return planMove(project, moveFor(project, cwd, from, to), canLink);
}

/** Plans a move. It comes back as a draft, unwritten. */
export function planMove(project: Project, move: Move, canLink = true): MovePlan {
  const { tree, config } = project;
  const workspace = project.workspace();
  const { from, to } = move;
  const moves: Moves = new Map([[from, to]]);
  const moving = workspace.skills.filter((view) => isWithin(from, view.path));
  const leaving = moving.filter(
    ({ root, seenAt, path: map }) =>
      seenAt === map && !isWithin(from, root.path) && !isWithin(root.path, pathAfter(moves, map)),
  );

  const planned = [
    ...listingEdits((each) => pathAfter(moves, each), workspace),
    ...globEdits(config, moves, tree),
    ...rowRemovals(leaving).filter((edit) => edit.kind === 'replace'),
  ];
  const { edits, leftovers } = rewriteTexts(
    { moves, planned, doubtsIn: (source) => doubtsIn(source, move, workspace) },
    workspace,
    config,
  );
  const links = linksAround(moving, workspace);
  const draft = new Draft(tree).apply([...edits, ...moveEdits(moves, links, tree)]);
  removeEmptied(draft, from, (folder) => workspace.roots.some((root) => isWithin(folder, root.path)));

  const choices = moving.length > 0 ? settleSkills(moving, moves, draft, project) : [];
  const relocation = settleMoves(project, draft, moves, canLink);
  return { project, draft, report: { ...move, ...relocation, leftovers, choices } };
}
