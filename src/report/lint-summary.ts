// The sentences that end a lint report, whatever its format.
import { count, formatNumber, listOf, type Severity } from '../kit/index.js';
import { countOf, type LintRun } from './lint-run.js';

/** "2 errors and 1 warning in 9 skills" */
export function verdict(
  run: LintRun,
  paint: (text: string, severity?: Severity) => string = (text) => text,
): string {
  const totals = (['error', 'warning', 'info'] as const)
    .filter((severity) => countOf(run, severity) > 0)
    .map((severity) =>
      paint(count(countOf(run, severity), severity === 'info' ? 'note' : severity), severity),
    );
  return `${totals.length > 0 ? listOf(totals) : paint('No problems')} in ${count(run.skills.length, 'skill')}`;
}

/** What else the user should know, a sentence each. */
export function footnotes({
  findings,
  fixed,
  isDryRun,
  baselined,
  staleEntries,
}: LintRun): string[] {
  const fixable = (unsafe: boolean): number =>
    findings.filter(({ fix }) => fix?.unsafe === unsafe).length;
  const notes: [number, string][] = [
    [fixed, `${isDryRun ? 'Would fix' : 'Fixed'} ${count(fixed, 'problem')}.`],
    [fixable(false), `${formatNumber(fixable(false))} can be fixed with --fix.`],
    [
      fixable(true),
      `${formatNumber(fixable(true))} can be fixed with --fix-unsafe, which may change meaning.`,
    ],
    [baselined, `The baseline accepts ${count(baselined, 'known finding')}.`],
    [
      staleEntries,
      `${count(staleEntries, 'baseline entry is', 'baseline entries are')} no longer needed: run \`skills lint --update-baseline\`.`,
    ],
  ];
  return notes.filter(([amount]) => amount > 0).map(([, note]) => note);
}
