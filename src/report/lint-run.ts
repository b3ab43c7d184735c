import type { Rule } from '../kit/index.js';
import { type Finding, type Severity, SEVERITY_RANK } from '../model/index.js';
import { largestFirst } from '../util/index.js';

export interface LintedSkill {
  readonly name: string;
  readonly path: string;
  readonly profiles: readonly string[];
}

/** A Map that is no skill, and was not checked. */
export interface SkippedMap {
  readonly path: string;
  readonly kind: 'translation' | 'template';
}

/** What every lint format is made from. Paths are relative to the working folder. */
export interface LintRun {
  readonly skills: readonly LintedSkill[];
  readonly findings: readonly Finding[];
  readonly setAside: readonly SkippedMap[];
  readonly rules: ReadonlyMap<string, Rule>;
  /** How many findings the baseline accepts. */
  readonly baselined: number;
  /** How many baseline entries are no longer needed. */
  readonly staleEntries: number;
  readonly fixed: number;
  /** The fixes were only shown. */
  readonly isDryRun?: boolean;
  /** The run made the baseline, rather than being judged by it. */
  readonly updatesBaseline?: boolean;
  /** Every place of a cause is shown. */
  readonly isVerbose?: boolean;
  /** Only the totals are shown. */
  readonly isSummary?: boolean;
}

export function countOf({ findings }: Pick<LintRun, 'findings'>, severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/** For formats whose reader shows only so many. */
export function gravestFirst({ findings }: LintRun): Finding[] {
  return largestFirst(findings, ({ severity }) => SEVERITY_RANK[severity]);
}
