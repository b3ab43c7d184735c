import { checkRuleSettings, unknownRule } from '../config/check-rules.js';
import { Draft } from '../files/draft.js';
import type { FileTree } from '../files/tree.js';
import type { Rule } from '../kit/index.js';
import { BASELINE_NAME, readBaseline, serializeBaseline } from '../lint/baseline.js';
import { fixUntilSettled } from '../lint/fix.js';
import type { LintSettings } from '../lint/lint.js';
import { isInForce } from '../lint/run-rules.js';
import { intersection, type Selection } from '../lint/selection.js';
import { selectStaged } from '../lint/select-staged.js';
import { type StageResult, runStages } from '../lint/stages.js';
import type { Finding } from '../model/index.js';
import { SkillsError } from '../util/index.js';
import { readApprovals } from '../workspace/approvals.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { pastOf } from './past.js';
import type { Project } from './project.js';
import { builtInRules } from './rules.js';

export interface LintJob extends Pick<LintSettings, 'onlyRules' | 'onProgress'> {
  readonly plugins: boolean;
  readonly fix?: 'safe' | 'unsafe';
  readonly updateBaseline?: boolean;
  /** `false` also reports what the baseline accepts. */
  readonly baseline?: boolean;
}

export interface ProjectResult extends StageResult {
  readonly project: Project;
  readonly rules: readonly Rule[];
  readonly fixed: readonly Finding[];
  /** Those of `onlyRules` that could find nothing in this run. */
  readonly idleRules: readonly string[];
  /** Fixes and the new baseline, not yet written. */
  readonly draft: Draft;
}

/** The built-in rules and the plugins', after checking that the config's settings fit them. */
export async function rulesFor({ config, target }: Project, withPlugins: boolean): Promise<Rule[]> {
  const hasPlugins = withPlugins && config.plugins.length > 0;
  const added = hasPlugins
    ? await (await import('../config/plugins.js')).loadPlugins(config, target.top)
    : [];
  const rules = [...builtInRules, ...added];
  checkRuleSettings(config, rules, withPlugins);
  return rules;
}

/** Lints what the project's paths select. Fixing repeats the stages on a draft until it settles. */
export async function lintProject(project: Project, job: LintJob): Promise<ProjectResult> {
  const rules = await rulesFor(project, job.plugins);
  const unknown = job.onlyRules?.find((id) => !rules.some((rule) => rule.id === id));
  if (unknown !== undefined) throw new SkillsError(unknownRule(unknown, rules));
  const lintTree = (tree: FileTree): StageResult => {
    // The project keeps its own workspace, which would stay in memory beside each draft's.
    const workspace = project.workspace(tree, job.fix ? {} : undefined);
    return lintSelection(project, workspace, rules, select(project, workspace), job);
  };

  const draft = new Draft(project.tree);
  const { last, fixed } = job.fix
    ? fixUntilSettled(draft, lintTree, job.fix === 'unsafe')
    : { last: lintTree(project.tree), fixed: [] };
  const idleRules = rules
    .filter((rule) => job.onlyRules?.includes(rule.id))
    .filter((rule) => !isInForce(rule, project.workspace()))
    .map(({ id }) => id);
  const result = { ...last, project, rules, draft, fixed, idleRules };
  if (!job.updateBaseline) return result;
  const { entries, ...verdict } = last.acceptAll();
  draft.put(BASELINE_NAME, serializeBaseline(entries));
  return { ...result, ...verdict };
}

/** One synchronous pass over a selection, with rules that are already loaded. */
export function lintSelection(
  project: Project,
  workspace: OpenWorkspace,
  rules: readonly Rule[],
  selection: Selection,
  job: LintJob & Pick<LintSettings, 'raised'>,
): StageResult {
  const { tree, config } = project;
  const withBaseline = job.baseline !== false;
  const entries = withBaseline ? (readBaseline(tree) ?? []) : [];
  readApprovals(tree); // A damaged file stops the run, even if no skill is selected.
  const settings = { ...job, rules, selection, entries, withPlugins: job.plugins };
  return runStages(workspace, settings, () =>
    project.earlier().map((commit) => pastOf(commit, config, rules, withBaseline)),
  );
}

function select(project: Project, workspace: OpenWorkspace): Selection {
  const byPaths = project.select(workspace);
  const staged = project.staged();
  return staged
    ? intersection(byPaths, selectStaged(workspace, staged, project.governsAll))
    : byPaths;
}
