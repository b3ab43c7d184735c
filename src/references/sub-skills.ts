import type { Skill, Workspace } from '../model/index.js';
import { isWithin, joinPath, relativePath } from '../util/index.js';
import { isTemplateFile } from './cues.js';

/** A skill that an enclosing one routes to, or points to as a sample, need not load alone. */
export function isPartOfParent(
  { parentDir, dir, dirName, refusal }: Skill,
  workspace: Workspace,
): boolean {
  const parent =
    parentDir === undefined ? undefined : workspace.skillAt(joinPath(parentDir, 'SKILL.md'));
  if (!refusal || !parent || !isWithin(parent.dir, dir)) return false;
  const route = relativePath(parent.dir, dir);
  // Where the loader is known to skip a sample that nothing points to, no agent ever sees it.
  if (isTemplateFile(route) && refusal.doubtful) return true;
  const clues = [
    route,
    `\`${dirName}\``,
    ...(isTemplateFile(route) ? [`${route.split('/')[0] ?? ''}/`] : []),
  ];
  return parent.documents.some(({ text }) => clues.some((clue) => text.includes(clue)));
}
