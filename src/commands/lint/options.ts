import type { LintRequest } from '../../project/run-lint.js';
import {
  type Flags,
  OUTPUT_OPTION,
  takesNumber,
  takesText,
  takesTexts,
  toggle,
  USER_OPTION,
} from '../command.js';

export const OPTIONS = {
  output: OUTPUT_OPTION,
  'max-warnings': takesNumber('N', 'Exit with 1 if there are more warnings than this'),
  quiet: toggle('Show only errors'),
  verbose: toggle('Also show notes, and list findings that are alike one by one'),
  summary: toggle('Show only the totals for each rule'),
  rule: takesTexts('ID', 'Report and fix only this rule. Repeat it, or use commas, for several'),
  fix: toggle('Fix the problems that have one right answer'),
  'fix-unsafe': toggle('Also make the fixes that may change meaning'),
  'dry-run': toggle('Print the fixes as a diff, and change nothing'),
  staged: toggle('Check the changes that are staged in git'),
  base: takesText('REF', 'Report only what is new since the branch left this ref'),
  'update-baseline': toggle("Accept today's findings in .skills-baseline.json"),
  baseline: { ...toggle('Also report what the baseline accepts'), default: true },
  'allow-empty': toggle('Pass when there is no skill'),
  plugins: {
    ...toggle("Skip the config's plugins, and so run none of the project's code"),
    default: true,
  },
  'pre-commit': toggle('For hooks: --staged in a commit, else everything'),
  user: USER_OPTION,
  watch: toggle('Lint again whenever a file changes'),
  'stdin-filename': takesText('FILE', 'Lint standard input as if it were this file'),
} as const;

/** What the flags ask for: the run, and how to show it. */
export type LintFlags = LintRequest &
  Pick<
    Flags<typeof OPTIONS>,
    'dryRun' | 'maxWarnings' | 'output' | 'quiet' | 'summary' | 'verbose'
  >;
