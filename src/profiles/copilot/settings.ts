import type { Listing, Skill } from '../../model/index.js';
import type { JsonFile } from '../../parse/json-file.js';
import { joinPath } from '../../util/index.js';
import { firstJson } from '../parts/manifests.js';
import { commandRoot, movableFolder, pluginRoot } from '../parts/roots.js';
import { mappingAt, pathFrom, rowsAt, textsAt, turnedOff } from '../parts/settings.js';
import type { ProjectReader, RootSpec, User } from '../profile.js';

export function homeFolder(user: User): string {
  return movableFolder(user, 'COPILOT_HOME', '.copilot');
}

const DISABLED = 'disabledSkills';
/** Where a plugin or a marketplace may keep its manifest. The first that has one counts. */
const MANIFEST_FOLDERS = ['.plugin', '', '.github/plugin', '.claude-plugin'];

/** The user's settings, and then the record of installed plugins, which may hold settings too. */
export function settingsFiles(reader: ProjectReader): JsonFile[] {
  const { user } = reader;
  const names = ['settings.json', 'config.json'];
  return user ? names.map((name) => reader.jsonc(joinPath(homeFolder(user), name))) : [];
}

export function disabledBySettings({ name }: Skill, reader: ProjectReader): Partial<Listing> {
  const disabled = settingsFiles(reader).flatMap((settings) => settings.strings([DISABLED]));
  const at = disabled.find(({ value }) => value === name);
  return turnedOff(DISABLED, at);
}

/** A `~` means nothing here, and a relative path starts at the working folder. */
export function extraFolders(reader: ProjectReader): string[] {
  return settingsFiles(reader)
    .flatMap(({ value }) => textsAt(value, 'skillDirectories'))
    .flatMap((path) =>
      path.startsWith('~') ? [] : (pathFrom(reader.start ?? '', path, reader) ?? []),
    );
}

export function pluginRoots(reader: ProjectReader): RootSpec[] {
  const [settings, records] = settingsFiles(reader).map(({ value }) => value);
  const copied = rowsAt(records, 'installedPlugins')
    .flatMap((row) => (row.enabled === true ? textsAt(row, 'cache_path') : []))
    .flatMap((dir) => pathFrom('', dir, reader) ?? []);
  const local = Object.entries(mappingAt(settings, 'enabledPlugins')).flatMap(([id, isOn]) =>
    isOn === true ? inLocalMarketplace(id, settings, reader) : [],
  );
  return [...copied, ...local].flatMap((dir) => [
    pluginRoot(dir, textsAt(manifestOf(dir, 'plugin.json', reader), 'skills')),
    { ...commandRoot(joinPath(dir, 'commands'), 'flat', -1), layer: 'plugin' },
  ]);
}

/** Nothing is copied from a marketplace that is a folder, so the settings are the only record. */
function inLocalMarketplace(id: string, settings: unknown, reader: ProjectReader): string[] {
  const [name, marketName = ''] = id.split('@');
  const [written] = textsAt(settings, 'extraKnownMarketplaces', marketName, 'source', 'path');
  const top = written && pathFrom('', written, reader);
  if (top === undefined) return [];
  const entries = rowsAt(manifestOf(top, 'marketplace.json', reader), 'plugins');
  const entry = entries.find((each) => each.name === name);
  return textsAt(entry, 'source').map((source) => joinPath(top, source));
}

function manifestOf(dir: string, name: string, reader: ProjectReader): unknown {
  const paths = MANIFEST_FOLDERS.map((folder) => joinPath(dir, folder, name));
  return firstJson(paths, reader)?.value;
}
