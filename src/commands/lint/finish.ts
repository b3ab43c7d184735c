import type { ProjectResult } from '../../project/lint-project.js';
import { countOf, type LintRun, lintRunOf } from '../../report/lint-run.js';
import { note } from '../../report/output.js';
import type { Printer } from '../command.js';
import type { LintFlags } from './options.js';

/** Writes the fixes and the report. Returns the exit code. */
export async function finish(
  results: readonly ProjectResult[],
  flags: LintFlags,
  printer: Printer<LintRun>,
): Promise<number> {
  const run = lintRunOf(results);
  const isPretty = printer.format === 'pretty';
  const drafted = results.filter(({ draft }) => draft.steps.length > 0);
  // A program may be reading the report from stdout.
  const options = { dryRun: flags.dryRun, toStderr: !isPretty && flags.output === undefined };
  if (drafted.length > 0) await (await import('./fixes.js')).applyFixes(drafted, options);

  const shown = shownOf(run, flags, printer.format);
  const isSilent =
    isPretty &&
    shown.findings.length === 0 &&
    (flags.quiet === true || (run.skills.length === 0 && flags.staged));
  if (!isSilent || flags.output !== undefined) await printer.print(shown);
  await printNotes(results, flags);
  return exitCode(run, results, flags);
}

function shownOf(run: LintRun, flags: LintFlags, format: string): LintRun {
  const { paths, staged, user, base, onlyRules } = flags;
  const asksForNotes = onlyRules?.some((id) => run.rules.get(id)?.severity === 'info') ?? false;
  const showsNotes = flags.verbose === true || format === 'json' || asksForNotes;
  const isShown = { error: true, warning: !flags.quiet, info: !flags.quiet && showsNotes };
  return {
    ...run,
    findings: run.findings.filter(({ severity }) => isShown[severity]),
    isDryRun: flags.dryRun,
    updatesBaseline: flags.updateBaseline,
    isVerbose: flags.verbose,
    isSummary: flags.summary,
    isSurvey: flags.baseline && paths.length === 0 && !staged && !user && !base && !onlyRules,
  };
}

/** Says on stderr what was not checked, and which flag had no effect. */
async function printNotes(results: readonly ProjectResult[], flags: LintFlags): Promise<void> {
  const refusals = results.flatMap(({ project }) => project.tree.source.git?.refusal?.() ?? []);
  for (const refusal of refusals)
    note(
      `git cannot list its files, so every file that \`.gitignore\` matches was skipped. ${refusal}`,
    );
  if (flags.verbose && results.some(({ project }) => project.hasShallowHistory()))
    note(
      'This clone is shallow, so paths that older commits removed were not found. `git fetch --unshallow` brings the rest.',
    );
  if (flags.dryRun && !(flags.fix ?? flags.updateBaseline))
    note('--dry-run has nothing to show without --fix or --update-baseline.');
  for (const id of new Set(results.flatMap(({ idleRules }) => idleRules)))
    note(`Rule \`${id}\` did not run: it is off in this project, or it needs --base.`);
  if (flags.profiles?.length && !flags.quiet) {
    const { unscannedNotes } = await import('./unscanned.js');
    for (const text of results.flatMap(({ project }) => unscannedNotes(project))) note(text);
  }
}

function exitCode(run: LintRun, results: readonly ProjectResult[], flags: LintFlags): number {
  const { maxWarnings = -1 } = flags;
  if (flags.updateBaseline) return 0;
  const warnings = countOf(run, 'warning');
  const hasTooMany = maxWarnings >= 0 && warnings > maxWarnings;
  if (hasTooMany) note(`Too many warnings: ${warnings}, and --max-warnings allows ${maxWarnings}.`);
  // A dry run fixes nothing, so the errors that it would fix still count.
  const unfixed = flags.dryRun ? results.flatMap(({ fixed }) => fixed) : [];
  const errors = countOf({ findings: [...run.findings, ...unfixed] }, 'error');
  return errors > 0 || hasTooMany ? 1 : 0;
}
