import { countOf, type LintRun } from '../../report/lint-run.js';
import { colorsFor, note, print, withProgress } from '../../report/output.js';
import { SkillsError } from '../../util/index.js';
import {
  chosenFormat,
  defineCommand,
  DRY_RUN_OPTION,
  type Flags,
  OUTPUT_OPTION,
  projectOptions,
  USER_OPTION,
  wholeNumber,
} from '../command.js';
import type { HostedRun } from './repository-paths.js';
import type { LintOutcome, LintRequest } from './run.js';

const FORMATS = ['pretty', 'json', 'github', 'sarif', 'markdown'] as const;

const OPTIONS = {
  format: {
    choices: FORMATS,
    requiresArg: true,
    value: 'NAME',
    describe: 'How to print the findings',
  },
  output: OUTPUT_OPTION,
  'max-warnings': {
    type: 'number',
    requiresArg: true,
    value: 'N',
    describe: 'Exit with 1 if there are more warnings than this',
  },
  quiet: { type: 'boolean', describe: 'Show only errors' },
  verbose: { type: 'boolean', describe: 'Show notes too, and every place of a cause' },
  summary: { type: 'boolean', describe: 'Show only the totals for each rule' },
  rule: {
    type: 'string',
    array: true,
    nargs: 1,
    value: 'ID',
    describe: 'Report and fix only this rule. Repeat it, or use commas, for several',
  },
  fix: { type: 'boolean', describe: 'Mend what has one right answer' },
  'fix-unsafe': { type: 'boolean', describe: 'Also make the fixes that may change meaning' },
  'dry-run': { ...DRY_RUN_OPTION, describe: 'Print the fixes as a diff, and change nothing' },
  staged: {
    type: 'boolean',
    describe: 'Check what the next commit touches, as it is in the git index',
  },
  base: {
    type: 'string',
    requiresArg: true,
    value: 'REF',
    describe: 'Report only what is new since the merge base with this ref',
  },
  'update-baseline': {
    type: 'boolean',
    describe: "Accept today's findings in .skills-baseline.json",
  },
  baseline: { type: 'boolean', default: true, describe: 'Also report what the baseline accepts' },
  'allow-empty': { type: 'boolean', describe: 'Pass when there is no skill' },
  plugins: {
    type: 'boolean',
    default: true,
    describe: "Skip the config's plugins, and so run none of the project's code",
  },
  'pre-commit': {
    type: 'boolean',
    describe: 'For hooks: --staged during a commit, and everything otherwise',
  },
  user: USER_OPTION,
  watch: { type: 'boolean', describe: 'Lint again whenever a file changes' },
  'stdin-filename': {
    type: 'string',
    requiresArg: true,
    value: 'FILE',
    describe: 'Lint standard input as if it were this file',
  },
} as const;

export default defineCommand({
  name: 'lint',
  group: 'check',
  operands: '[paths..]',
  summary: 'Check that skills load, point at real files and stay lean',
  options: OPTIONS,
  examples: [
    ['lint', 'Check the whole project'],
    ['lint pdf --fix', 'Check one skill, and mend what can be'],
    ['lint --rule link-dangling --verbose', 'List every dead link'],
    ['lint --profile claude-code,codex', 'Will it load in both?'],
    ['lint --update-baseline', "Accept today's findings, so that only new ones fail"],
    ['lint --base origin/main', 'Report only what this branch brought'],
  ],
  async run(flags, paths) {
    const maxWarnings = wholeNumber('--max-warnings', flags.maxWarnings, -1) ?? -1;
    const format = chosenFormat(FORMATS, flags);
    const onlyRules = flags.rule?.flatMap((ids) => ids.split(',').map((id) => id.trim()));
    // git sets this for the hooks of a commit, and `pre-commit run --all-files` has no commit.
    const isCommitting = process.env.GIT_INDEX_FILE !== undefined;
    const staged = flags.staged === true || (flags.preCommit === true && isCommitting);
    const request: LintRequest = {
      ...projectOptions(flags),
      paths,
      base: flags.base,
      user: flags.user,
      staged,
      fix: flags.fixUnsafe ? 'unsafe' : flags.fix ? 'safe' : undefined,
      plugins: flags.plugins,
      baseline: flags.baseline,
      onlyRules,
      updateBaseline: flags.updateBaseline,
      allowEmpty: flags.allowEmpty ?? flags.preCommit,
    };
    const show = (outcome: LintOutcome): Promise<number> =>
      finish(outcome, request, { ...flags, format, maxWarnings });

    const { stdinFilename, watch } = flags;
    if (stdinFilename !== undefined && watch)
      throw new SkillsError('--watch cannot be used with --stdin-filename.');
    if (stdinFilename !== undefined)
      return show(await (await import('./stdin.js')).lintStdin(stdinFilename, request));
    if (paths.includes('-'))
      throw new SkillsError(
        'To lint standard input, say which file it stands for: --stdin-filename FILE.',
      );
    if (watch) return (await import('./watch.js')).watchLint(request, show);
    const [{ runLint }, { spareMemory }] = await Promise.all([
      import('./run.js'),
      import('./memory.js'),
    ]);
    const outcome = await withProgress('Linting', (showProgress) =>
      runLint({
        ...request,
        onProgress(done, total) {
          if (done === 0) spareMemory(total);
          showProgress?.(done, total);
        },
      }),
    );
    return show(outcome);
  },
});

/** Writes the fixes and the report. Returns the exit code. */
async function finish(
  { run, results }: LintOutcome,
  { paths, staged = false, onlyRules, profiles = [] }: LintRequest,
  flags: Flags<typeof OPTIONS> & { format: (typeof FORMATS)[number]; maxWarnings: number },
): Promise<number> {
  const { format, maxWarnings } = flags;
  const drafted = results.filter(({ draft }) => draft.steps.length > 0);
  const sharesStdout = format !== 'pretty' && flags.output === undefined;
  if (drafted.length > 0)
    await (
      await import('../apply.js')
    ).applyDrafts(drafted, { dryRun: flags.dryRun, toStderr: sharesStdout });

  const asksForNotes = onlyRules?.some((id) => run.rules.get(id)?.severity === 'info') ?? false;
  const showsNotes = flags.verbose === true || format === 'json' || asksForNotes;
  const findings = run.findings.filter(
    ({ severity }) =>
      severity === 'error' || (!flags.quiet && (severity === 'warning' || showsNotes)),
  );
  const shown = {
    ...run,
    findings,
    isDryRun: flags.dryRun,
    updatesBaseline: flags.updateBaseline,
    isVerbose: flags.verbose,
    isSummary: flags.summary,
  };
  const isSurvey =
    !staged &&
    !flags.user &&
    flags.base === undefined &&
    paths.length === 0 &&
    !onlyRules &&
    flags.baseline;
  const isSilent =
    format === 'pretty' &&
    findings.length === 0 &&
    (flags.quiet === true || (run.skills.length === 0 && staged));
  if (!isSilent || flags.output !== undefined)
    print(await render(shown, format, { ...flags, isSurvey }), flags.output);
  for (const refusal of results.flatMap(
    ({ project }) => project.tree.source.git?.refusal?.() ?? [],
  ))
    note(`Nothing counts as tracked, so all that \`.gitignore\` matches was skipped. ${refusal}`);
  if (flags.dryRun && !(flags.fix ?? flags.fixUnsafe ?? flags.updateBaseline))
    note('--dry-run has nothing to show without --fix or --update-baseline.');
  for (const id of new Set(results.flatMap(({ idleRules }) => idleRules)))
    note(`Rule \`${id}\` checked nothing: it is off here, or needs --base.`);
  if (profiles.length > 0 && !flags.quiet) {
    const { unscannedNotes } = await import('./unscanned.js');
    for (const text of results.flatMap(({ project }) => unscannedNotes(project))) note(text);
  }

  if (flags.updateBaseline) return 0;
  const warnings = countOf(run, 'warning');
  const hasTooMany = maxWarnings >= 0 && warnings > maxWarnings;
  if (hasTooMany) note(`Too many warnings: ${warnings}, and --max-warnings allows ${maxWarnings}.`);
  // A dry run fixes nothing, so the errors that it would fix still count.
  const unfixed = flags.dryRun ? results.flatMap(({ fixed }) => fixed) : [];
  const errors = countOf({ findings: [...run.findings, ...unfixed] }, 'error');
  return errors > 0 || hasTooMany ? 1 : 0;
}

async function render(
  run: LintRun,
  format: (typeof FORMATS)[number],
  flags: { output?: string; isSurvey: boolean },
): Promise<string> {
  switch (format) {
    case 'pretty':
      return (await import('../../report/lint-pretty.js')).prettyLint(run, {
        colors: colorsFor(flags.output),
        isSurvey: flags.isSurvey,
        columns: (flags.output === undefined && process.stdout.columns) || undefined,
      });
    case 'json':
      return (await import('../../report/text.js')).jsonText(
        (await import('./formats/json.js')).lintReport(run),
      );
    case 'github':
      return (await import('./formats/github.js')).githubLint(await forCodeHost(run));
    case 'sarif':
      return (await import('./formats/sarif.js')).sarifLint(await forCodeHost(run));
    case 'markdown':
      return (await import('./formats/markdown.js')).markdownLint(run);
  }
}

async function forCodeHost(run: LintRun): Promise<HostedRun> {
  return (await import('./repository-paths.js')).withRepositoryPaths(run, process.cwd());
}
