// The plugins that a user has installed and enabled.
import { projectPath } from '../../files/disk.js';
import type { JsonFile } from '../../parse/json-file.js';
import { childPath, isRecord, joinPath, uniqueBy } from '../../util/index.js';
import { mappingAt } from '../parts/settings.js';
import type { Profile, ProjectReader, RootSpec, SetupFault, User } from '../profile.js';
import { entriesOf } from './manifests.js';
import { declaredPlugin, entryPlugin, MANIFESTS, type Plugin, rootsOf } from './plugins.js';
import { configFolder, settingsFiles } from './settings.js';

export function installedPluginRoots(
  reader: ProjectReader,
  user: User,
  profile: Profile,
): RootSpec[] {
  const store = storeOf(user);
  return enabledPlugins(reader, user).flatMap(({ id, dir }) =>
    dir === undefined ? [] : rootsOf(pluginAt(dir, id, store, reader), dir, reader, profile),
  );
}

export function setupFaults(reader: ProjectReader, user: User): SetupFault[] {
  const files = uniqueBy(
    [...settingsFiles(reader), ledgerOf(reader, user)],
    ({ file }) => file.path,
  );
  return [
    ...files.flatMap(({ file, fault }): SetupFault | [] =>
      fault && file.text.trim() !== '' ? { kind: 'bad-json', ...fault } : [],
    ),
    ...enabledPlugins(reader, user).flatMap(({ id, dir }): SetupFault | [] =>
      dir === undefined ? { kind: 'plugin-gone', plugin: id } : [],
    ),
  ];
}

function storeOf(user: User): string {
  return user.folderFrom('CLAUDE_CODE_PLUGIN_CACHE_DIR') ?? joinPath(configFolder(user), 'plugins');
}

function ledgerOf(reader: ProjectReader, user: User): JsonFile {
  return reader.json(childPath(storeOf(user), 'installed_plugins.json'));
}

/** Those that are installed for this project. One whose folder is gone has no `dir`. */
function enabledPlugins(reader: ProjectReader, user: User): { id: string; dir?: string }[] {
  const { tree } = reader;
  const pathOf = (native: unknown): string | undefined =>
    typeof native === 'string' ? tree.resolve(projectPath(tree.top, native))?.real : undefined;
  const ledger = mappingAt(ledgerOf(reader, user).value, 'plugins');
  return Object.entries(ledger).flatMap(([id, installs]) => {
    // A plugin may be installed once for the user, and again for each project.
    const rows = [installs].flat().filter(isRecord);
    const row =
      rows.find((each) => pathOf(each.projectPath) === '') ??
      rows.find((each) => each.projectPath === undefined);
    return row && isEnabled(id, reader) ? { id, dir: pathOf(row.installPath) } : [];
  });
}

/** A plugin that no settings file names is off. */
function isEnabled(id: string, reader: ProjectReader): boolean {
  const values = settingsFiles(reader).map(({ value }) => mappingAt(value, 'enabledPlugins')[id]);
  return Boolean(values.find((value) => value !== undefined));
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
    // The folder of an installed plugin is named after its version.
    name: reader.json(manifest).string(['name'])?.value ?? name,
    listed: [...own.listed, ...entry.listed],
    faults: [...own.faults, ...entry.faults],
  };
}
