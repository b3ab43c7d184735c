import type { Draft } from '../files/draft.js';
import type { Project } from '../project/project.js';
import { isRecord } from '../util/index.js';
import { applyDraft } from './apply.js';

/** What Windows without developer mode, and file systems such as FAT, answer. */
const NO_LINKS = new Set(['EPERM', 'ENOSYS', 'ENOTSUP', 'EOPNOTSUPP']);

/**
 * Writes a plan that may hold links. Only trying shows whether the system can make one. A write
 * that fails is undone whole, so the job is then planned again with copies.
 */
export async function applyLinksOrCopies<Plan extends { project: Project; draft: Draft }>(
  plan: (canLink: boolean) => Plan | Promise<Plan>,
  options: { readonly dryRun: boolean },
): Promise<Plan> {
  const apply = async (canLink: boolean): Promise<Plan> => {
    const planned = await plan(canLink);
    await applyDraft(planned.project, planned.draft, options);
    return planned;
  };
  try {
    return await apply(true);
  } catch (error) {
    const cause = error instanceof Error ? error.cause : undefined;
    if (isRecord(cause) && cause.syscall === 'symlink' && NO_LINKS.has(String(cause.code)))
      return apply(false);
    throw error;
  }
}
