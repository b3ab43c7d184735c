// The baseline stage: which findings the stored entries accept.
import { isPluginRule } from '../config/check-rules.js';
import type { Finding, Workspace } from '../model/index.js';
import { ancestors, partition } from '../util/index.js';
import { type BaselineEntry, compareWith, entriesFor, withEntries } from './baseline.js';
import type { LintSettings } from './lint.js';
import { EVERYTHING } from './selection.js';

export interface BaselineSettings extends LintSettings {
  readonly entries: readonly BaselineEntry[];
}

export interface BaselineVerdict {
  /** The findings that no entry accepts. */
  readonly findings: readonly Finding[];
  /** How many findings the entries accept. */
  readonly baselined: number;
  /** How many entries are no longer needed. */
  readonly staleEntries: number;
  /** The baseline that accepts all that was found and keeps what was not looked at, with its verdict. */
  acceptAll(): Omit<BaselineVerdict, 'acceptAll'> & { entries: BaselineEntry[] };
}

export function applyBaseline(
  findings: readonly Finding[],
  workspace: Workspace,
  settings: BaselineSettings,
): BaselineVerdict {
  const { entries, rules } = settings;
  const binding = new Set(rules.filter((rule) => rule.binding).map(({ id }) => id));
  const [acceptable, unacceptable] = partition(
    findings,
    ({ severity, rule }) => severity !== 'info' && !binding.has(rule),
  );
  const { fresh, stale } = compareWith(entries, acceptable, 'in the baseline');
  const unchecked = new Set(uncheckedEntries(workspace, settings));
  return {
    findings: [...fresh, ...unacceptable],
    baselined: acceptable.length - fresh.length,
    staleEntries: stale.filter((entry) => !unchecked.has(entry)).length,
    acceptAll: () => ({
      entries: withEntries([...unchecked], entriesFor(acceptable)),
      findings: unacceptable,
      baselined: acceptable.length,
      staleEntries: 0,
    }),
  };
}

/** The entries for files or rules that this run did not look at. */
function uncheckedEntries(
  { skills, files }: Workspace,
  { entries, selection, withPlugins, onlyRules }: BaselineSettings,
): BaselineEntry[] {
  if (entries.length === 0) return [];
  // An entry filed under a folder of skills is checked only by a run on everything.
  const holdsSkills = new Set(skills.flatMap(({ dir }) => ancestors(dir)));
  const isSelected = (owner: string): boolean =>
    selection === EVERYTHING || (!holdsSkills.has(owner) && selection.hasFinding(owner));
  const isReported = (rule: string): boolean =>
    (withPlugins || !isPluginRule(rule)) && (onlyRules?.includes(rule) ?? true);
  return entries.filter(
    ({ owner, rule }) => !isSelected(owner) || !isReported(rule) || files.isNotCheckedOut(owner),
  );
}
