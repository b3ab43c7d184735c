import type { Problem } from '../kit/index.js';
import {
  byPosition,
  type Edit,
  type Finding,
  type Severity,
  SEVERITY_RANK,
  type WiderCause,
} from '../model/index.js';
import { groupBy, largestFirst, memoize, positionsIn, uniqueBy } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { formerIdentities } from './earlier-releases.js';
import { problemKey, type Raised } from './run-rules.js';
import { rootsOver } from './weigh.js';

/** Gives problems their lines and columns. One that several profiles raised becomes one finding. */
export function findingsOf(raised: readonly Raised[], workspace: OpenWorkspace): Finding[] {
  const positionsOf = memoize((file: string) => positionsIn(workspace.reader.readText(file).text));
  const sameProblem = groupBy(raised, problemKey);

  // The writer refuses a file whose encoding is unknown.
  const canBeWritten = ({ kind, file }: Edit): boolean =>
    kind !== 'replace' || workspace.reader.readText(file).encoding !== 'windows-1252';

  const findings = [...sameProblem.values()].map((group): Finding => {
    const [worst = group[0]] = largestFirst(group, (each) => SEVERITY_RANK[each.severity]);
    const { rule, problem, severity } = worst;
    const { file, start, end } = problem.at;
    // A finding about a whole file may stand on one that has no text.
    const positionAt = end > 0 ? positionsOf(file) : positionsIn('');
    const [from, to] = [positionAt(start), positionAt(Math.max(start, end))];
    const edits = rule.fix && problem.edits?.every(canBeWritten) ? problem.edits : [];
    const [subject, owner] = [problem.subject ?? problem.message, problem.owner ?? file];
    const scope = rule.sharesCausesWith ?? rule.id;
    const { remark, namesProfiles } = remarkOn(group, severity, workspace);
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
      message: problem.message + remark,
      messageNamesProfiles: namesProfiles,
      help: problem.help ?? '',
      profiles: profilesOf(group),
      fix:
        edits.length > 0 ? { edits, unsafe: problem.unsafe ?? rule.fix === 'unsafe' } : undefined,
      suggestion: problem.suggestion,
      subject,
      owner,
      measures: problem.measures ?? {},
      formerly: formerIdentities({ rule: rule.id, owner, subject, file, start }, workspace, worst),
      sourceLine: from.lineText,
      cause: `${scope}:${problem.cause ?? `${owner}:${subject}`}`,
      causeHelp: problem.causeHelp,
      weight: problem.weight,
      files: problem.files,
      settles: problem.settles && `${problem.settles.rule}:${problem.settles.cause}`,
      widerCauses: widerCausesOf(problem, scope),
    };
  });
  return findings.sort(byPosition);
}

function profilesOf(raised: readonly Raised[]): string[] {
  return [...new Set(raised.flatMap(({ profile }) => profile ?? []))];
}

/** @param scope Keeps the keys of one rule apart from those of others. */
function widerCausesOf(problem: Problem, scope: string): WiderCause[] {
  const help = problem.causeHelp ?? problem.help ?? '';
  const named = problem.foldsByHelp ? [{ key: help, least: 2, help }] : (problem.widerCauses ?? []);
  return named.flatMap((wider) => (wider ? { ...wider, key: `${scope}:*${wider.key}` } : []));
}

/**
 * What harnesses do about a problem, as in " (the skill is not loaded)". It names them only if those
 * that read the file differ, as in " (codex, gemini: the skill is not loaded)" or " (affects codex)".
 */
function remarkOn(
  group: readonly [Raised, ...Raised[]],
  severity: Severity,
  workspace: OpenWorkspace,
): { remark: string; namesProfiles: boolean } {
  const readers = rootsOver(group[0].problem.at.file, workspace);
  const stated = uniqueBy(
    group.filter(({ problem }) => problem.effect),
    ({ profile }) => profile,
  );
  const differ = (names: readonly string[]): boolean =>
    names.length > 0 && readers.some(({ harness }) => !names.includes(harness.id));

  const effects = [...groupBy(stated, ({ problem }) => problem.effect ?? '')];
  if (effects.length === 0) {
    const names = profilesOf(group.filter((each) => each.severity === severity));
    const namesProfiles = workspace.config.profiles.length > 1 && differ(names);
    return { remark: namesProfiles ? ` (affects ${names.join(', ')})` : '', namesProfiles };
  }
  const namesProfiles = effects.some(([, raised]) => differ(profilesOf(raised)));
  const told = effects.map(([effect, raised]) =>
    namesProfiles ? `${profilesOf(raised).join(', ')}: ${effect}` : effect,
  );
  return { remark: ` (${told.join('; ')})`, namesProfiles };
}
