// Files that a skill ships to be copied into the user's project, or to show a result.
import type { PathReference, Workspace } from '../model/index.js';
import { isWithin, relativePath } from '../util/index.js';

const SAMPLE_FOLDER =
  /^(?:(?:asset|example|sample|template|fixture|scaffold|skeleton|starter)s?|boilerplate|expected[\w-]*)$/i;

/**
 * Whether a path leaves off the folder of samples that its file is in. `src/app.ts` ends
 * `assets/starter/src/app.ts`, but more often means the copy that the user gets.
 */
export function mayMeanCopy(
  { mention, document, from }: PathReference,
  workspace: Workspace,
): boolean {
  const owner = workspace.skillAt(document.path);
  if (!owner || mention.region.inLink || isWithin(from, document.path)) return false;
  const leftOff = isWithin(owner.dir, from) ? relativePath(owner.dir, from).split('/') : [];
  return leftOff.some((name) => SAMPLE_FOLDER.test(name));
}
