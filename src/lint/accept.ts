// The baseline stage: which findings the stored entries accept.
import { isPluginRule } from '../config/check-rules.js';
import type { Finding, Workspace } from '../model/index.js';
import { ancestors } from '../util/index.js';
import { type BaselineEntry, compareWith, entriesFor, withEntries } from './baseline.js';
import type { LintSettings } from './lint.js';
import { EVERYTHING } from './selection.js';

export interface BaselineSettings extends LintSettings {
  readonly entries: readonly BaselineEntry[];
}

export interface BaselineVerdict {
  /** The findings that no entry accepts. */
  readonly remaining: readonly Finding[];
  /** How many findings the entries accept. */
  readonly accepted: number;
  /** How many entries are no longer needed. */
  readonly stale: number;
  /** The findings that a baseline could accept, whether or not this one does. */
  readonly acceptable: readonly Finding[];
  /** Notes, and the findings of binding rules. */
  readonly unacceptable: readonly Finding[];
  /** The entries for files or rules that this run did not look at. */
  readonly unchecked: readonly BaselineEntry[];
}

export function applyBaseline(
  findings: readonly Finding[],
  workspace: Workspace,
  settings: BaselineSettings,
): BaselineVerdict {
  const { entries, rules } = settings;
  const binding = new Set(rules.filter((rule) => rule.binding).map(({ id }) => id));
  const canBeAccepted = ({ severity, rule }: Finding): boolean =>
    severity !== 'info' && !binding.has(rule);
  const acceptable = findings.filter(canBeAccepted);
  const unacceptable = findings.filter((finding) => !canBeAccepted(finding));

  const { fresh, stale } = compareWith(entries, acceptable, 'in the baseline');
  const unchecked = new Set(uncheckedEntries(workspace, settings));
  return {
    remaining: [...fresh, ...unacceptable],
    accepted: acceptable.length - fresh.length,
    stale: stale.filter((entry) => !unchecked.has(entry)).length,
    acceptable,
    unacceptable,
    unchecked: [...unchecked],
  };
}

/** The baseline that accepts all that was found, and keeps what was not looked at. */
export function updatedEntries({ unchecked, acceptable }: BaselineVerdict): BaselineEntry[] {
  return withEntries(unchecked, entriesFor(acceptable));
}

function uncheckedEntries(
  { skills, files }: Workspace,
  { entries, selection, withPlugins, onlyRules }: BaselineSettings,
): BaselineEntry[] {
  if (entries.length === 0) return [];
  // An entry filed under a folder of skills is checked only by a run on everything.
  const holdsSkills = new Set(skills.flatMap(({ dir }) => ancestors(dir)));
  const isSelected = (owner: string): boolean =>
    selection === EVERYTHING || (!holdsSkills.has(owner) && selection.hasFinding(owner, []));
  const isReported = (rule: string): boolean =>
    (withPlugins || !isPluginRule(rule)) && (onlyRules?.has(rule) ?? true);
  return entries.filter(
    ({ owner, rule }) => !isSelected(owner) || !isReported(rule) || files.isNotCheckedOut(owner),
  );
}
