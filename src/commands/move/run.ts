import fs from 'node:fs';
import path from 'node:path';
import { contains, realPath, typedPath } from '../../files/native-paths.js';
import { locateTarget, type Target } from '../../project/locate.js';
import { openProject } from '../../project/project.js';
import { describeRelocation, type RelocationReport } from '../../report/changes.js';
import { planMoves } from '../../upkeep/plan-moves.js';
import type { Drafted, WriteOptions } from '../apply.js';
import { applyLinksOrCopies } from '../links-or-copies.js';
import { moveFor } from './operands.js';

/** Moves a path, or a skill by its name. Both words are as the user typed them. */
export function runMove(typedFrom: string, typedTo: string, options: WriteOptions): Promise<void> {
  const plan = (canLink: boolean): Drafted & RelocationReport => {
    const project = openProject(options, targetFor(options.cwd, typedFrom));
    const { from, to } = moveFor(project, typedFrom, typedTo);
    const moved = planMoves(project, new Map([[from, to]]), { canLink });
    return {
      ...moved,
      project,
      command: 'move',
      from: project.display(from),
      to: project.display(to),
    };
  };
  return applyLinksOrCopies(plan, describeRelocation, options);
}

/** The working folder's project knows most references, even to files of a checkout inside it. */
function targetFor(cwd: string, from: string): Target {
  const own = locateTarget(cwd);
  const file = typedPath(realPath(cwd), from);
  const isElsewhere = !contains(own.top, file) && fs.existsSync(file);
  return isElsewhere ? { ...locateTarget(cwd, [path.dirname(file)]), paths: [] } : own;
}
