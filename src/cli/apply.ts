import type { Project } from '../app/project.js';
import type { Draft } from '../files/draft.js';
import { writeSteps } from '../files/writer.js';
import { colorsFor } from './output.js';

/** Writes a draft, or with `--dry-run` prints it as a diff. */
export async function applyDraft(
  project: Project,
  { steps }: Draft,
  { dryRun = false, toStderr = false } = {},
): Promise<void> {
  if (!dryRun) return writeSteps(project.target.top, steps);
  const { diffOf } = await import('../report/diff.js');
  const diff = diffOf(steps, (path) => project.display(path), colorsFor());
  if (diff) (toStderr ? process.stderr : process.stdout).write(`${diff}\n`);
}
