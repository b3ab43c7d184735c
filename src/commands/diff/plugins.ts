// Which plugins a branch adds, removes or releases, and which it changes without a release.
import { unreleasedPlugins } from '../../analysis/index.js';
import type { Root, Workspace } from '../../model/index.js';
import { ancestors, uniqueBy } from '../../util/index.js';
import { type Branch, pairedByKey } from './branch.js';
import type { OtherDiff, PluginDiff } from './report.js';

const SHIPPED: readonly OtherDiff['kind'][] = ['command', 'subagent', 'hooks', 'mcp'];
/** A harness's own folder at the top, such as `.claude/`, is the project's even where the top is a plugin. */
const PROJECT_FOLDER = /^\.\w+\//;

/** @param others The changed files beside the skills. */
export function pluginChanges(branch: Branch, others: readonly OtherDiff[]): PluginDiff[] {
  const { project, workspace, selection } = branch;
  const pairs = pairedByKey(branch, pluginsIn);
  const withChangedSkills = new Set(unreleasedPlugins(workspace).map(({ name }) => name));
  const dirs = pairs.map(({ now }) => now?.plugin?.dir);
  // A file belongs to the nearest plugin above it.
  const changedDirs = others
    .filter(({ kind, path }) => SHIPPED.includes(kind) && !PROJECT_FOLDER.test(path))
    .map(({ path }) => ancestors(path).find((dir) => dirs.includes(dir)));
  const changes = pairs.flatMap(({ now, then, latest: root }) => {
    const { name = '', dir = '' } = root.plugin ?? {};
    const [before = null, after = null] = [then, now].map((side) => side?.manifest?.version?.value);
    const path = root.manifest?.version?.file ?? dir;
    const found = { root, name, path, version: { before, after } };
    if (!now || !then) return { ...found, change: now ? 'added' : 'removed' } as const;
    if (before !== after) return { ...found, change: 'released' } as const;
    // Without a version, an installer takes each commit for a release.
    const isChanged = withChangedSkills.has(name) || changedDirs.includes(dir);
    return isChanged && after !== null ? ({ ...found, change: 'unreleased' } as const) : [];
  });
  // A plugin may have a manifest for each of several harnesses.
  const distinct = uniqueBy(changes, ({ name, change, version }) =>
    [name, change, version.after].join(),
  );
  return distinct.flatMap(({ root, ...plugin }) => {
    const maps = root.skills.map(({ path }) => path);
    const isSelected = selection.hasFinding(plugin.path, maps);
    return isSelected ? { ...plugin, path: project.display(plugin.path) } : [];
  });
}

function pluginsIn({ roots }: Workspace): [string, Root][] {
  return roots.flatMap((root) =>
    root.plugin ? [[`${root.harness.id}:${root.plugin.name}`, root]] : [],
  );
}
