// The skills that cite a path or a task which the branch removed.
import { lintWorkspace } from '../../lint/lint.js';
import { builtInRules } from '../../project/rules.js';
import { groupBy } from '../../util/index.js';
import type { Branch } from './branch.js';
import type { DiffReport } from './report.js';

/** Without the config's settings, these rules raise an error only for what this branch removed. */
export function madeStale({ project, workspace, selection }: Branch): DiffReport['stale'] {
  const rules = builtInRules.filter(({ id }) => id === 'path-stale' || id === 'task-unknown');
  const settings = { rules, layers: [], selection, withPlugins: false };
  const errors = lintWorkspace(workspace, settings).filter(({ severity }) => severity === 'error');
  const bySkill = groupBy(errors, ({ file }) => workspace.skillAt(file));
  return [...bySkill].flatMap(([skill, findings]) => {
    const missing = [...new Set(findings.map(({ subject }) => subject))];
    return skill ? { name: skill.name, path: project.display(skill.path), missing } : [];
  });
}
