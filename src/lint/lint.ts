import { byPosition, type Finding, type Severity, SEVERITY_RANK } from '../model/index.js';
import { positionsIn } from '../parse/positions.js';
import { defaultProfile } from '../profiles/index.js';
import { groupBy, isMarkdown, largestFirst, memoize, uniqueBy } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { type Raised, type RunOptions, runRules } from './run-rules.js';
import { applySuppressions } from './suppress.js';

export interface LintSettings extends RunOptions {
  readonly withPlugins: boolean;
}

/** Findings about a file's entry, which hold even if its text cannot be read. */
const ABOUT_THE_ENTRY = new Set(['file-unreadable', 'symlink-broken', 'approval-stale']);

export function lintWorkspace(workspace: OpenWorkspace, settings: LintSettings): Finding[] {
  const { selection, rules, withPlugins } = settings;
  const { files, reader } = workspace;
  const isUnreadable = (file: string): boolean =>
    isMarkdown(file) &&
    files.kind(file) === 'file' &&
    files.document(file).unreadable !== undefined;

  const wanted = runRules(workspace, settings).filter(
    ({ rule, problem: { at, related = [] }, isSelected }) =>
      (isSelected || selection.hasFinding(at.file, related)) &&
      (ABOUT_THE_ENTRY.has(rule.id) || !isUnreadable(at.file)),
  );
  const heard = withoutEchoes(applySuppressions(wanted, workspace, rules, withPlugins));

  const positionsOf = memoize((file: string) => positionsIn(reader.readText(file).text));
  const causes = groupBy(heard, ({ rule, problem }) =>
    [rule.id, problem.at.file, problem.at.start, problem.subject ?? problem.message].join('\0'),
  );

  // The default profile's name means something only beside another's.
  const namesProfiles = workspace.roots.some(({ harness }) => harness.id !== defaultProfile.id);

  const findings = [...causes.values()].map((group): Finding => {
    const [{ rule, problem, severity } = group[0]] = largestFirst(
      group,
      (each) => SEVERITY_RANK[each.severity],
    );
    const { file, start, end } = problem.at;
    // A finding about a whole file may stand on one that has no text.
    const positionAt = end > 0 ? positionsOf(file) : positionsIn('');
    const [from, to] = [positionAt(start), positionAt(Math.max(start, end))];
    const edits = rule.fix ? (problem.edits ?? []) : [];
    return {
      rule: rule.id,
      severity,
      file,
      start,
      end,
      line: from.line,
      column: from.column,
      endLine: to.line,
      endColumn: to.column,
      message:
        problem.message +
        (effectsOf(group, namesProfiles) || affected(group, severity, workspace.forced)),
      help: problem.help ?? '',
      profiles: [...new Set(group.flatMap(({ profile }) => profile ?? []))],
      fix:
        edits.length > 0 ? { edits, unsafe: problem.unsafe ?? rule.fix === 'unsafe' } : undefined,
      subject: problem.subject ?? problem.message,
      owner: problem.owner ?? file,
      measures: problem.measures ?? {},
      sourceLine: from.lineText,
    };
  });
  return findings.sort(byPosition);
}

/** One cause, one finding: drops what another finding, at least as severe, explains. */
function withoutEchoes(raised: readonly Raised[]): Raised[] {
  const explained = groupBy(
    raised.flatMap(({ problem: { explains = [] }, severity }) =>
      explains.map((echo) => ({ ...echo, severity })),
    ),
    ({ file }) => file,
  );
  return raised.filter(
    ({ rule, problem, severity }) =>
      !explained
        .get(problem.at.file)
        ?.some(
          (echo) =>
            echo.rule === rule.id && SEVERITY_RANK[echo.severity] >= SEVERITY_RANK[severity],
        ),
  );
}

/** Whoever asks about several harnesses is told which of them a finding is about. */
function affected(group: readonly Raised[], severity: Severity, forced: readonly string[]): string {
  const names = forced.filter((id) =>
    group.some((raised) => raised.profile === id && raised.severity === severity),
  );
  return forced.length > 1 && names.length > 0 ? ` (affects ${names.join(', ')})` : '';
}

/** " (codex, gemini: the skill is not loaded)" */
function effectsOf(group: readonly Raised[], namesProfiles: boolean): string {
  const stated = uniqueBy(
    group.filter(({ problem }) => problem.effect),
    ({ profile }) => profile,
  );
  const effects = [...groupBy(stated, ({ problem }) => problem.effect ?? '')].map(
    ([effect, raised]) => {
      const names = raised.flatMap(({ profile }) => profile ?? []).join(', ');
      return names && namesProfiles ? `${names}: ${effect}` : effect;
    },
  );
  return effects.length > 0 ? ` (${effects.join('; ')})` : '';
}
