// What is wrong with a harness's own settings and plugins.
import type { Root } from '../../model/index.js';
import type { Profile } from '../../profiles/profile.js';
import { compareVersions, quote } from '../../util/index.js';
import { settingsFaults } from '../../workspace/machine.js';
import { placeOf } from './explain.js';
import type { Machine } from './machine.js';
import type { Explanation } from './report.js';

export function setupFaultsOf(profile: Profile, machine: Machine): Explanation[] {
  const { reader, roots } = machine.workspace;
  const lost = (reader.user && profile.discovery.lostPlugins?.(reader, reader.user)) ?? [];
  return [
    ...settingsFaults(profile, reader).map(({ at, message }) => ({
      reason: `A file that decides which skills and plugins are on cannot be read, so what follows takes no account of it. ${message}`,
      remedy: `Correct ${placeOf(at, machine)}`,
    })),
    ...lost.map((plugin) => ({
      reason: `The plugin ${quote(plugin)} is enabled, and its folder is gone`,
      remedy: 'Install it again',
    })),
    ...roots
      .filter((root) => root.harness === profile)
      .flatMap((root) => outdatedPlugin(root, machine)),
  ];
}

/** An installed plugin whose source, in this project, has a higher version. */
function outdatedPlugin(installed: Root, { workspace }: Machine): Explanation[] {
  const [name, version] = [installed.plugin?.name, installed.manifest?.version?.value];
  if (!name || !version || !installed.isPersonal) return [];
  const source = workspace.roots.find((root) => root.plugin?.name === name && !root.isPersonal);
  const newer = source?.manifest?.version?.value ?? version;
  if (compareVersions(newer, version) <= 0) return [];
  const reason = `The plugin ${quote(name)} is installed as ${quote(version)}, and its source here is ${quote(newer)}`;
  return [{ reason, remedy: 'Update the plugin' }];
}
