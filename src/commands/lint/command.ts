import type { ProjectResult } from '../../project/lint-project.js';
import type { LintRun } from '../../report/lint-run.js';
import { withProgress } from '../../report/output.js';
import { jsonText } from '../../report/text.js';
import { SkillsError } from '../../util/index.js';
import { defineCommand, type Formats, wholeNumber } from '../command.js';
import { finish } from './finish.js';
import { type LintFlags, OPTIONS } from './options.js';

/** pre-commit sets one of these in a hook that follows a checkout, merge or rewrite, or precedes a rebase. */
const OTHER_HOOKS = ['CHECKOUT_TYPE', 'IS_SQUASH_MERGE', 'REWRITE_COMMAND', 'PRE_REBASE_UPSTREAM'];

const formats: Formats<LintRun> = {
  pretty: async (run, screen) =>
    (await import('../../report/lint-pretty.js')).prettyLint(run, screen),
  json: async (run) => jsonText((await import('../../report/lint-json.js')).lintReport(run)),
  github: async (run) => (await import('./formats/github.js')).githubLint(run),
  sarif: async (run) => (await import('./formats/sarif.js')).sarifLint(run),
  markdown: async (run) => (await import('./formats/markdown.js')).markdownLint(run),
};

export default defineCommand({
  name: 'lint',
  group: 'check',
  operands: '[paths..]',
  summary: 'Check that skills load, point at real files and stay lean',
  options: OPTIONS,
  formats,
  examples: [
    ['lint', 'Check the whole project'],
    ['lint pdf --fix', 'Check one skill, and fix what can be fixed'],
    ['lint --rule link-dangling --verbose', 'List every dead link'],
    ['lint --profile claude-code,codex', 'Will it load in both?'],
    ['lint --update-baseline', "Accept today's findings, so that only new ones fail"],
    ['lint --base origin/main', 'Report only the problems that this branch adds'],
  ],
  async run(flags, paths, printer) {
    if (flags.preCommit && OTHER_HOOKS.some((name) => `PRE_COMMIT_${name}` in process.env))
      return 0;
    wholeNumber('--max-warnings', flags.maxWarnings, -1);
    const onlyRules = flags.rule?.flatMap((ids) => ids.split(',').map((id) => id.trim()));
    // git sets this for the hooks of a commit, and `pre-commit run --all-files` has no commit.
    const isCommitting = process.env.GIT_INDEX_FILE !== undefined;
    const staged = flags.staged === true || (flags.preCommit === true && isCommitting);
    const request: LintFlags = {
      ...flags,
      paths,
      staged,
      fix: flags.fixUnsafe ? 'unsafe' : flags.fix ? 'safe' : undefined,
      onlyRules,
      allowEmpty: flags.allowEmpty ?? flags.preCommit,
    };
    const show = (results: readonly ProjectResult[]): Promise<number> =>
      finish(results, request, printer);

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
    const { runLint } = await import('../../project/run-lint.js');
    const { spareMemory } = await import('./memory.js');
    const results = await withProgress('Linting', (showProgress) =>
      runLint({
        ...request,
        onProgress(done, total) {
          if (done === 0) spareMemory(total, request);
          showProgress?.(done, total);
        },
      }),
    );
    return show(results);
  },
});
