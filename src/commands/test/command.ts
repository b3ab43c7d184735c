import { note, withProgress } from '../../report/output.js';
import { listOf, quote, SkillsError } from '../../util/index.js';
import {
  defineCommand,
  FOR_OPTION,
  OUTLINE_FORMATS,
  takesNumber,
  takesText,
  toggle,
  wholeNumber,
} from '../command.js';

const JUDGES_AT_ONCE = 4;
const JUDGE_SECONDS = 120;

export default defineCommand({
  name: 'test',
  group: 'check',
  operands: '[paths..]',
  summary: 'Check that sample requests reach the right skill',
  options: {
    for: FOR_OPTION,
    base: takesText('REF', 'Fail if a skill does clearly worse than at this ref'),
    judge: takesText(
      'COMMAND',
      'Ask a model through this shell command, and fail on a wrong answer',
    ),
    'judge-jobs': takesNumber('N', `Requests to judge at once (default: ${JUDGES_AT_ONCE})`),
    'judge-timeout': takesNumber('SECONDS', `Time for each answer (default: ${JUDGE_SECONDS})`),
    verbose: toggle('Show every request that failed'),
  },
  formats: OUTLINE_FORMATS,
  examples: [
    ['test', 'Which requests reach the wrong skill, judged by shared words'],
    ['test --base origin/main', 'Fail if this branch makes routing worse'],
    ['test skills/pdf --judge "claude -p"', "Put one skill's requests to a model"],
  ],
  async run(flags, paths, printer) {
    const jobs = wholeNumber('--judge-jobs', flags.judgeJobs, 1) ?? JUDGES_AT_ONCE;
    const seconds = wholeNumber('--judge-timeout', flags.judgeTimeout, 1) ?? JUDGE_SECONDS;
    const command = flags.judge?.trim();
    if (command === '') throw new SkillsError('--judge needs a command, such as "claude -p".');
    if (command === undefined && (flags.judgeJobs ?? flags.judgeTimeout) !== undefined)
      throw new SkillsError('--judge-jobs and --judge-timeout need --judge.');

    const { runTest } = await import('./run.js');
    const { report, strays, unknownWinners } = await withProgress('Judging', (onProgress) => {
      const judge = command === undefined ? undefined : { command, jobs, seconds, onProgress };
      return runTest({ ...flags, paths, judge });
    });
    const { outlineOf } = await import('./outline.js');
    await printer.print({ report, outline: outlineOf(report, flags.verbose === true, flags.base) });

    const [files, names] = [listOf(strays.map(quote)), listOf(unknownWinners.map(quote))];
    if (files) note(`Requests in ${files} were skipped, since they name no skill of this project.`);
    if (names)
      note(`No skill here is called ${names}, so its requests count as "should not trigger".`);
    const { judged, failed, regressions } = report.summary;
    return regressions > 0 || (judged && failed > 0) ? 1 : 0;
  },
});
