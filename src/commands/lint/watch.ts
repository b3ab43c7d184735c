import { lintProject, type ProjectResult } from '../../project/lint-project.js';
import { locateTargets } from '../../project/locate.js';
import { pathsOrNames } from '../../project/find-skill.js';
import { LiveProject } from '../../project/project.js';
import { watchProject } from '../../project/watch.js';
import { lintReport } from '../../report/lint-json.js';
import { lintRunOf } from '../../report/lint-run.js';
import { note } from '../../report/output.js';
import { SkillsError } from '../../util/index.js';
import { type LintRequest, refuseWriting } from '../../project/run-lint.js';

/** An editor's save, or a checkout, is several changes in a row. */
const REST_MS = 60;
const CLEAR_SCREEN = '\u001b[2J\u001b[H';

/** Lints again after each change, until the process is ended. It rejects if it cannot watch. */
export function watchLint(
  request: LintRequest,
  show: (results: readonly ProjectResult[]) => Promise<unknown>,
): Promise<never> {
  refuseWriting('--watch', request);
  const targets = locateTargets(request.cwd, pathsOrNames(request.paths, request));
  const projects = targets.map((target) => new LiveProject(target, request));
  let last: string | undefined;

  const lintAgain = async (): Promise<void> => {
    // A bad config is something to mend while watching, and no reason to stop.
    const runs = projects.map(({ current }) => lintProject(current, request));
    const outcome = await Promise.all(runs).catch((error: unknown) => {
      if (error instanceof SkillsError) return error;
      throw error;
    });
    // The report may itself be written into the project, which is a change too.
    const news =
      outcome instanceof SkillsError
        ? outcome.message
        : JSON.stringify(lintReport(lintRunOf(outcome)));
    if (news === last) return;
    if (process.stdout.isTTY) process.stdout.write(CLEAR_SCREEN);
    last = news;
    if (outcome instanceof SkillsError) note(outcome.message);
    else await show(outcome);
    note('Watching for changes. Press Ctrl-C to stop.');
  };

  return new Promise((_, reject: (error: Error) => void) => {
    let running = Promise.resolve();
    let timer: NodeJS.Timeout | undefined;
    const onFailure = (error: Error): void => {
      for (const stop of stops) stop();
      reject(error);
    };
    const onChange = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        running = running.then(lintAgain).catch(onFailure);
      }, REST_MS);
    };
    const stops = projects.map((project) => watchProject(project, { onChange, onFailure }));
    // Nobody is left to read the next report.
    process.stdout.once('error', () => process.exit());
    onChange();
  });
}
