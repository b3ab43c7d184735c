// The way from a selection to the findings that a run reports, in order.
import { distinctViews, type Skill } from '../model/index.js';
import type { SetAside } from '../workspace/set-aside.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { applyBaseline, type BaselineSettings, type BaselineVerdict } from './accept.js';
import { foldCauses } from './fold.js';
import { lintWorkspace } from './lint.js';
import { newSince, type Past } from './since-base.js';

export interface StageResult extends BaselineVerdict {
  /** One view of each skill that was checked. */
  readonly skills: readonly Skill[];
  /** The translations and templates within the selection. */
  readonly setAside: readonly SetAside[];
}

/** @param pasts The commits whose findings are not reported again, with `--base` or `--staged`. */
export function runStages(
  workspace: OpenWorkspace,
  settings: BaselineSettings,
  pasts: () => readonly Past[],
): StageResult {
  const { selection } = settings;
  const verdict = applyBaseline(lintWorkspace(workspace, settings), workspace, settings);
  let { findings } = verdict;
  // Only what none of the earlier commits had is kept.
  for (const past of findings.length > 0 ? pasts() : [])
    findings = newSince(findings, past, workspace, settings);
  return {
    ...verdict,
    findings: foldCauses(findings, workspace),
    skills: distinctViews(workspace.skills.filter(selection.hasSkill)),
    setAside: workspace.setAside.filter(({ path }) => selection.hasFinding(path)),
  };
}
