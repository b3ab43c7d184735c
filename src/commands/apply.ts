import type { Draft } from '../files/draft.js';
import { writeSteps } from '../files/writer.js';
import type { ProjectOptions } from '../project/options.js';
import type { Project } from '../project/project.js';
import { colorsFor, note } from '../report/output.js';
import { refuseBrokenReferences, refuseUnseenFiles } from '../upkeep/check-draft.js';
import { installedNotices } from '../upkeep/installed.js';
import { refuseUnportableNames, runBitAdvice } from './portability.js';

/** What a command would write. */
export interface Drafted {
  readonly project: Project;
  readonly draft: Draft;
  /** Files whose links and paths are meant to change their targets. */
  readonly exempt?: readonly string[];
}

export type WriteOptions = ProjectOptions & ApplyOptions;

export interface ApplyOptions {
  readonly dryRun?: boolean;
  readonly toStderr?: boolean;
}

/** Checks the drafts, and writes all or none of them. With `--dry-run` it prints them as diffs. */
export async function applyDrafts(
  drafts: readonly Drafted[],
  { dryRun = false, toStderr = false }: ApplyOptions = {},
): Promise<void> {
  for (const { project, draft, exempt } of drafts) {
    refuseUnportableNames(project, draft);
    refuseUnseenFiles(project, draft);
    refuseBrokenReferences(project, draft, exempt);
  }
  const notices = drafts.flatMap(({ project, draft }) =>
    installedNotices(draft, project.workspace()),
  );
  if (!dryRun) {
    const advice = drafts.flatMap(({ project, draft }) => runBitAdvice(project, draft) ?? []);
    writeSteps(
      drafts.map(({ project, draft }) => ({ top: project.target.top, steps: draft.steps })),
    );
    return [...notices, ...advice].forEach(note);
  }
  const { diffOf } = await import('../report/diff.js');
  for (const { project, draft } of drafts) {
    const diff = diffOf(draft, project.display, colorsFor());
    if (diff) (toStderr ? process.stderr : process.stdout).write(`${diff}\n`);
  }
  notices.forEach(note);
}
