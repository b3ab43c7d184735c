import type { LintRun } from '../../report/lint-run.js';
import { colorsFor } from '../../report/output.js';
import type { Format } from './options.js';
import type { HostedRun } from './repository-paths.js';

/** Loads only the format that was asked for. */
export async function render(
  run: LintRun,
  format: Format,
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
