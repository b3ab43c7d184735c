// The way from a selection to the findings that a run reports, in order.
import type { Finding, Skill } from '../model/index.js';
import { uniqueBy } from '../util/index.js';
import type { SetAside } from '../workspace/set-aside.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { applyBaseline, type BaselineSettings, type BaselineVerdict } from './accept.js';
import { foldCauses } from './fold.js';
import { lintWorkspace } from './lint.js';
import { broughtByChange, selectEarlier } from './since-base.js';

export interface StageSettings extends BaselineSettings {
  /** The merge base, with `--base`. */
  readonly before?: OpenWorkspace;
}

export interface Outcome {
  /** One view of each skill that was checked. */
  readonly skills: readonly Skill[];
  readonly findings: readonly Finding[];
  readonly baseline: BaselineVerdict;
  /** The translations and templates within the selection. */
  readonly setAside: readonly SetAside[];
}

export function runStages(workspace: OpenWorkspace, settings: StageSettings): Outcome {
  const selected = workspace.skills.filter((skill) => settings.selection.hasSkill(skill));
  const found = lintWorkspace(workspace, settings);
  const baseline = applyBaseline(found, workspace, settings);
  const fresh = sinceBase(baseline.remaining, workspace, settings);
  const findings = foldCauses(fresh, workspace);
  const setAside = workspace.setAside.filter(({ path }) => settings.selection.hasFinding(path, []));
  return { skills: uniqueBy(selected, ({ path }) => path), findings, baseline, setAside };
}

/** With `--base`, keeps what the merge base did not have. */
function sinceBase(
  findings: readonly Finding[],
  workspace: OpenWorkspace,
  settings: StageSettings,
): readonly Finding[] {
  const [{ before }, { change }] = [settings, workspace];
  if (!before || !change || findings.length === 0) return findings;
  const earlier = { ...settings, selection: selectEarlier(findings, workspace, change) };
  // An old finding that the baseline accepts must not excuse a new one as well.
  const { remaining } = applyBaseline(lintWorkspace(before, earlier), before, earlier);
  return broughtByChange(findings, remaining, workspace, change);
}
