import { childPath, isWithin } from '../util/index.js';
import type { Skill } from './workspace.js';

/** Holds a skill's own tests, which are for its authors. An agent never reads them. */
export const EVALS_FOLDER = 'evals';

export function isInEvals({ dir }: Pick<Skill, 'dir'>, path: string): boolean {
  return isWithin(childPath(dir, EVALS_FOLDER), path);
}
