// The plugins that a user has installed and enabled.
import { projectPath } from '../../files/disk.js';
import { childPath, isRecord, joinPath } from '../../util/index.js';
import { mappingAt } from '../parts/settings.js';
import type { Profile, ProjectReader, RootSpec, User } from '../profile.js';
import { entriesOf } from './manifests.js';
import { declaredPlugin, entryPlugin, MANIFESTS, type Plugin, rootsOf } from './plugins.js';
import { configFolder, settingsFiles } from './settings.js';

export function installedPluginRoots(
  reader: ProjectReader,
  user: User,
  profile: Profile,
): RootSpec[] {
  const store =
    user.folderFrom('CLAUDE_CODE_PLUGIN_CACHE_DIR') ?? joinPath(configFolder(user), 'plugins');
  const ledger = mappingAt(
    reader.json(childPath(store, 'installed_plugins.json')).value,
    'plugins',
  );
  return Object.entries(ledger).flatMap(([id, installs]) => {
    const dir = isEnabled(id, reader) ? installFolder([installs].flat(), reader) : undefined;
    return dir === undefined ? [] : rootsOf(pluginAt(dir, id, store, reader), dir, reader, profile);
  });
}

/** A plugin that no settings file names is off. */
function isEnabled(id: string, reader: ProjectReader): boolean {
  const values = settingsFiles(reader).map(({ value }) => mappingAt(value, 'enabledPlugins')[id]);
  return Boolean(values.find((value) => value !== undefined));
}

/** A plugin may be installed once for the user, and again for each project. */
function installFolder(installs: readonly unknown[], { tree }: ProjectReader): string | undefined {
  const pathOf = (native: unknown): string | undefined =>
    typeof native === 'string' ? tree.resolve(projectPath(tree.top, native))?.real : undefined;
  const rows = installs.filter(isRecord);
  const row =
    rows.find((each) => pathOf(each.projectPath) === '') ??
    rows.find((each) => each.projectPath === undefined);
  return pathOf(row?.installPath);
}

/** @param id `plugin@marketplace` */
function pluginAt(dir: string, id: string, store: string, reader: ProjectReader): Plugin {
  const [name = id, marketName = ''] = id.split('@');
  const location = reader
    .json(childPath(store, 'known_marketplaces.json'))
    .string([marketName, 'installLocation']);
  const top = location
    ? projectPath(reader.tree.top, location.value)
    : joinPath(store, 'marketplaces', marketName);
  const marketplace = reader.json(joinPath(top, MANIFESTS, 'marketplace.json'));
  const index = entriesOf(marketplace).findIndex((entry) => isRecord(entry) && entry.name === name);
  const isAtTop = /^\.\/?$/.test(marketplace.string(['plugins', index, 'source'])?.value ?? '');
  // The marketplace's links and layout are its maintainer's concern, so its file governs nothing here.
  const entry = { ...entryPlugin(marketplace, index, dir, isAtTop, reader), name, manifests: [] };

  const manifest = joinPath(dir, MANIFESTS, 'plugin.json');
  if (entry.onlyListed || !reader.tree.kind(manifest)) return entry;
  const own = declaredPlugin(reader.json(manifest), reader);
  return {
    ...own,
    listed: [...own.listed, ...entry.listed],
    faults: [...own.faults, ...entry.faults],
  };
}
