import { checkRuleSettings, isPluginRule } from '../config/check-rules.js';
import { Draft } from '../files/draft.js';
import type { FileTree } from '../files/tree.js';
import type { Rule } from '../kit/index.js';
import {
  BASELINE_NAME,
  type BaselineEntry,
  compareWith,
  entriesFor,
  readBaseline,
  serializeBaseline,
  withEntries,
} from '../lint/baseline.js';
import { fixUntilSettled } from '../lint/fix.js';
import { lintWorkspace } from '../lint/lint.js';
import { EVERYTHING, selectChanged, type Selection } from '../lint/selection.js';
import { broughtByChange } from '../lint/since-base.js';
import type { Finding, Skill } from '../model/index.js';
import { ancestors, uniqueBy } from '../util/index.js';
import { readApprovals } from '../workspace/approvals.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import type { Project } from './project.js';
import { builtInRules } from './rules.js';

export interface LintJob {
  readonly plugins: boolean;
  /** Reports only on what these paths touch. */
  readonly changed?: readonly string[];
  readonly fix?: 'safe' | 'unsafe';
  readonly updateBaseline?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface ProjectResult {
  readonly project: Project;
  readonly rules: readonly Rule[];
  /** One view of each skill that was checked. */
  readonly skills: readonly Skill[];
  readonly findings: readonly Finding[];
  /** How many findings the baseline accepts. */
  readonly baselined: number;
  readonly staleEntries: number;
  readonly fixed: readonly Finding[];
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

export async function lintProject(project: Project, job: LintJob): Promise<ProjectResult> {
  const rules = await rulesFor(project, job.plugins);
  const stored = readBaseline(project.tree) ?? [];
  readApprovals(project.tree); // A damaged file stops the run, even if no skill is selected.
  const run = (workspace: OpenWorkspace, selection: Selection): Finding[] =>
    lintWorkspace(workspace, {
      rules,
      layers: project.config.layers,
      selection,
      withPlugins: job.plugins,
      onProgress: job.onProgress,
    });

  const binding = new Set(rules.filter((rule) => rule.binding).map(({ id }) => id));
  const canBeAccepted = ({ severity, rule }: Finding): boolean =>
    severity !== 'info' && !binding.has(rule);
  const judge = (all: readonly Finding[]): { unaccepted: Finding[]; stale: BaselineEntry[] } => {
    const { fresh, stale } = compareWith(stored, all.filter(canBeAccepted), 'in the baseline');
    return { unaccepted: [...fresh, ...all.filter((finding) => !canBeAccepted(finding))], stale };
  };

  const pass = (tree: FileTree): Pass => {
    const workspace = project.workspace(tree);
    const selection = selectionFor(project, workspace, job);
    const all = run(workspace, selection);
    const wasChecked = ({ owner, rule }: BaselineEntry): boolean =>
      (job.plugins || !isPluginRule(rule)) && isWithinSelection(owner, workspace, selection);

    const acceptable = all.filter(canBeAccepted);
    const { unaccepted, stale } = judge(all);
    const [before, { change }] = [project.before(), workspace];
    // An old finding that the baseline accepts must not excuse a new one as well.
    const findings =
      before && change
        ? broughtByChange(
            unaccepted,
            workspace,
            change,
            (earlier) => judge(run(before, earlier)).unaccepted,
          )
        : unaccepted;
    return {
      findings,
      skills: uniqueBy(
        workspace.skills.filter((skill) => selection.hasSkill(skill)),
        ({ path }) => path,
      ),
      baselined: all.length - unaccepted.length,
      staleEntries: stale.filter(wasChecked).length,
      entries: () =>
        withEntries(
          stored.filter((entry) => !wasChecked(entry)),
          entriesFor(acceptable),
        ),
      unacceptable: all.filter((finding) => !canBeAccepted(finding)),
      acceptable: acceptable.length,
    };
  };

  const draft = new Draft(project.tree);
  const { last, fixed } = job.fix
    ? fixUntilSettled(draft, pass, job.fix === 'unsafe')
    : { last: pass(project.tree), fixed: [] };
  const result = { project, rules, draft, fixed, skills: last.skills };
  if (!job.updateBaseline)
    return {
      ...result,
      findings: last.findings,
      baselined: last.baselined,
      staleEntries: last.staleEntries,
    };

  draft.put(BASELINE_NAME, serializeBaseline(last.entries()));
  return { ...result, findings: last.unacceptable, baselined: last.acceptable, staleEntries: 0 };
}

/** One look at a tree. */
interface Pass extends Pick<ProjectResult, 'findings' | 'skills' | 'baselined' | 'staleEntries'> {
  /** The baseline that would accept all that was found, and keep what was not looked at. */
  entries(): BaselineEntry[];
  readonly acceptable: number;
  readonly unacceptable: Finding[];
}

function selectionFor(project: Project, workspace: OpenWorkspace, { changed }: LintJob): Selection {
  const byPaths = project.select(workspace);
  if (!changed) return byPaths;
  const byChange = selectChanged(workspace, changed, project.governsAll);
  if (byPaths === EVERYTHING) return byChange;
  return {
    hasSkill: (skill) => byPaths.hasSkill(skill) && byChange.hasSkill(skill),
    hasFinding: (file, related) =>
      byPaths.hasFinding(file, related) && byChange.hasFinding(file, related),
  };
}

/** An entry may be filed under a folder, and then is checked only if all of that folder was. */
function isWithinSelection(owner: string, workspace: OpenWorkspace, selection: Selection): boolean {
  if (selection === EVERYTHING) return true;
  const holdsSkills = workspace.skills.some(({ dir }) => ancestors(dir).includes(owner));
  return !holdsSkills && selection.hasFinding(owner, []);
}
