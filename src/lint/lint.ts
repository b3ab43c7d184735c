import type { Rule } from '../kit/index.js';
import type { Finding } from '../model/index.js';
import { isMarkdown } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { oneForEachPlace, withoutEchoes } from './echoes.js';
import { findingsOf } from './findings.js';
import { type Raised, type RunOptions, runRules } from './run-rules.js';
import { EVERYTHING, selectPaths } from './selection.js';
import { applySuppressions } from './suppress.js';
import { weigh } from './weigh.js';

export interface LintSettings extends RunOptions {
  readonly withPlugins: boolean;
  /** Reports only these rules. The others still run, since one finding can explain another. */
  readonly onlyRules?: readonly string[];
  /** What the rules raised, if the caller has run them already. */
  readonly raised?: readonly Raised[];
}

/** Rules whose findings hold even if the file's text cannot be read. */
const NEEDS_NO_TEXT = new Set(['file-unreadable', 'symlink-broken', 'approval-stale']);

/** The stages that need only one workspace: run the rules, then drop what is silenced. */
export function lintWorkspace(workspace: OpenWorkspace, settings: LintSettings): Finding[] {
  const raised = settings.raised ?? runRules(workspace, settings);
  const wanted = withinSelection(weigh(raised, workspace, settings.selection), workspace, settings);
  const heard = applySuppressions(wanted, workspace, settings.rules, settings.withPlugins);
  const isAsked = ({ rule }: Raised): boolean => settings.onlyRules?.includes(rule.id) ?? true;
  return findingsOf(withoutEchoes(oneForEachPlace(heard, isAsked)).filter(isAsked), workspace);
}

/** Lints some paths, or else everything, as a command does to judge its own plan. No plugin is run. */
export function lintPaths(
  workspace: OpenWorkspace,
  rules: readonly Rule[],
  paths?: readonly string[],
): Finding[] {
  const selection = paths ? selectPaths(workspace, paths) : EVERYTHING;
  return lintWorkspace(workspace, { rules, selection, withPlugins: false });
}

function withinSelection(
  raised: readonly Raised[],
  { files }: OpenWorkspace,
  { selection }: LintSettings,
): Raised[] {
  const isUnreadable = (file: string): boolean =>
    isMarkdown(file) &&
    files.kind(file) === 'file' &&
    files.document(file).unreadable !== undefined;
  return raised.filter(({ rule, problem: { at, related = [] }, severity }) => {
    // A rule about one skill ran only on a selected one, so its problem is wanted wherever it stands.
    const isWanted =
      (rule.scope ?? 'skill') === 'skill' || selection.hasFinding(at.file, related, severity);
    return isWanted && (NEEDS_NO_TEXT.has(rule.id) || !isUnreadable(at.file));
  });
}
