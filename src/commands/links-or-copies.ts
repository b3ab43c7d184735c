import { type ChangeStyle, styleFor } from '../report/changes.js';
import { print } from '../report/output.js';
import { isRecord } from '../util/index.js';
import { applyDrafts, type ApplyOptions, type Drafted } from './apply.js';

/** What Windows without developer mode, and file systems such as FAT, answer. */
const NO_LINKS = new Set(['EPERM', 'ENOSYS', 'ENOTSUP', 'EOPNOTSUPP']);

/**
 * Writes a plan that may hold links, and says what it did. Only trying shows whether the system can
 * make a link. A write that fails is undone whole, so the job is then planned again with copies.
 */
export async function applyLinksOrCopies<Plan extends Drafted>(
  plan: (canLink: boolean) => Plan | Promise<Plan>,
  describe: (plan: Plan, style: ChangeStyle) => string,
  options: ApplyOptions,
): Promise<void> {
  const apply = async (canLink: boolean): Promise<void> => {
    const planned = await plan(canLink);
    await applyDrafts([planned], options);
    print(describe(planned, styleFor(planned.project, options.dryRun)));
  };
  try {
    await apply(true);
  } catch (error) {
    const cause = error instanceof Error ? error.cause : undefined;
    if (isRecord(cause) && cause.syscall === 'symlink' && NO_LINKS.has(String(cause.code)))
      return apply(false);
    throw error;
  }
}
