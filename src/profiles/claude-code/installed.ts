// The plugins that a user has installed and enabled.
import { projectPath } from '../../files/native-paths.js';
import type { JsonFile } from '../../parse/json-file.js';
import { baseName, childPath, joinPath, memoize, overlaps } from '../../util/index.js';
import type { Fault } from '../parts/manifests.js';
import { mappingAt, rowsAt, valueAt } from '../parts/settings.js';
import type { ProjectReader, RootSpec, User } from '../profile.js';
import {
  type Declaration,
  declarationOf,
  entriesOf,
  manifestIn,
  MANIFESTS,
  type Plugin,
} from './declarations.js';
import { marketplaceFaults } from './manifests.js';
import { rootsOf } from './plugins.js';
import { configFolder, settingsFiles } from './settings.js';

export function installedPluginRoots(reader: ProjectReader, user: User): RootSpec[] {
  const faultsOf = memoize((marketplace: JsonFile) => marketplaceFaults(marketplace, reader));
  const faultIn = ({ json, keys }: Declaration): Fault | undefined =>
    faultsOf(json).find(({ at, doubtful }) => !doubtful && overlaps(at, json.locate(keys)));
  return enabledPlugins(reader, user).flatMap(({ plugin, localEntry }) => {
    if (!plugin) return [];
    const refused = localEntry && faultIn(localEntry);
    const [skills, ...commands] = rootsOf(plugin, plugin[0].dir, reader);
    // A marketplace's links, layout and versions are its maintainer's concern.
    const faults = skills.manifest.faults.filter(({ at }) => baseName(at.file) === 'plugin.json');
    const manifest = { ...skills.manifest, faults, fatal: refused ?? skills.manifest.fatal };
    return [
      { ...skills, manifest, refusals: [], governingFiles: [] },
      ...(refused ? [] : commands),
    ];
  });
}

export function lostPlugins(reader: ProjectReader, user: User): string[] {
  return enabledPlugins(reader, user).flatMap(({ id, plugin }) => (plugin ? [] : id));
}

/** The files that record the installed plugins, and the marketplaces that were added. */
export function recordsOf(reader: ProjectReader): JsonFile[] {
  const { user } = reader;
  const names = ['installed_plugins.json', 'known_marketplaces.json'];
  return user ? names.map((name) => reader.json(childPath(storeOf(user), name))) : [];
}

function storeOf(user: User): string {
  return user.folderFrom('CLAUDE_CODE_PLUGIN_CACHE_DIR') ?? joinPath(configFolder(user), 'plugins');
}

/** One whose folder is gone has no `plugin`. */
interface Enabled {
  readonly id: string;
  readonly plugin?: Plugin;
  /** Its entry in a marketplace that is a local folder. A fault there keeps it from loading. */
  readonly localEntry?: Declaration;
}

/** A plugin that no settings file names is off, unless it lies among the personal skills. */
function enabledPlugins(reader: ProjectReader, user: User): Enabled[] {
  const settings = settingsFiles(reader).reverse();
  const switches = new Map(
    settings.flatMap(({ value }) => Object.entries(mappingAt(value, 'enabledPlugins'))),
  );
  const amongSkills = reader.tree
    .pathsIn(childPath(configFolder(user), 'skills'))
    .flatMap((dir) => manifestIn(dir, reader) ?? [])
    .map((json) => declarationOf(json))
    .map((own): Enabled => ({ id: `${own.name}@skills-dir`, plugin: [own] }));
  return [
    ...amongSkills.filter(({ id }) => switches.get(id) !== false),
    ...[...switches].flatMap(([id, isOn]) => (isOn ? fromMarketplace(id, reader, user) : [])),
  ];
}

/** From a marketplace that is a local folder, the source itself is read, installed or not. */
function fromMarketplace(id: string, reader: ProjectReader, user: User): Enabled[] {
  const { tree, start = '' } = reader;
  const realPath = (native: unknown): string | undefined =>
    typeof native === 'string' ? tree.resolve(projectPath(tree.top, native))?.real : undefined;
  const [ledger, marketplaces] = recordsOf(reader);
  const [name = id, marketName = ''] = id.split('@');
  const known = mappingAt(marketplaces?.value, marketName);
  const top =
    realPath(known.installLocation) ?? joinPath(storeOf(user), 'marketplaces', marketName);
  const marketplace = reader.json(joinPath(top, MANIFESTS, 'marketplace.json'));
  const listed = entriesOf(marketplace).find((entry) => entry.name === name);
  const isLocal = listed?.source && valueAt(known, 'source', 'source') === 'directory';

  // A plugin may be installed once for the user, and again for each project.
  const installs = rowsAt(ledger?.value, 'plugins', id);
  const install =
    installs.find((each) => ['', start].includes(realPath(each.projectPath) ?? '..')) ??
    installs.find((each) => each.projectPath === undefined);
  if (!isLocal && !install) return [];
  const dir = realPath(isLocal ? listed.dir : install?.installPath);
  if (dir === undefined) return [{ id }];

  const entry = { ...declarationOf(marketplace, listed?.keys ?? ['plugins', -1], dir), name };
  const json = entry.isOnlyList ? undefined : manifestIn(dir, reader);
  // The folder of an installed plugin is named after its version.
  const own = json && { ...declarationOf(json), name: json.string(['name'])?.value ?? name };
  return [{ id, localEntry: isLocal ? entry : undefined, plugin: own ? [own, entry] : [entry] }];
}
