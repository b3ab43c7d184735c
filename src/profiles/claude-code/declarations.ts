// A plugin is declared by its own `plugin.json`, by an entry of a marketplace, or by both.
import type { JsonFile, Keys } from '../../parse/json-file.js';
import { baseName, joinPath, type Located, memoizeWeakly } from '../../util/index.js';
import { firstJson, ownerOf } from '../parts/manifests.js';
import { rowsAt, valueAt } from '../parts/settings.js';
import type { ProjectReader } from '../profile.js';

export const MANIFESTS = '.claude-plugin';

export interface Declaration {
  readonly json: JsonFile;
  /** Lead to the entry in a marketplace. Empty for a `plugin.json`. */
  readonly keys: Keys;
  readonly name: string;
  /** The plugin's folder. */
  readonly dir: string;
  /** Given for an entry whose plugin lies in the marketplace. */
  readonly source?: Located<string>;
  readonly skills: readonly ListedPath[];
  /** It shares the marketplace's folder, so only its list says which skills are its own. */
  readonly isOnlyList: boolean;
}

/** The declarations of one plugin, with its own manifest first. */
export type Plugin = readonly [Declaration, ...Declaration[]];

/** `value` is from the project. */
export interface ListedPath extends Located<string> {
  readonly written: string;
}

/** @param installed The plugin's folder, if that is a copy and not its source. */
export function declarationOf(json: JsonFile, keys: Keys = [], installed?: string): Declaration {
  const source = keys.length > 0 ? json.string([...keys, 'source']) : undefined;
  const pluginRoot = source?.value.startsWith('.') ? '' : pluginRootOf(json);
  const home = source ? joinPath(ownerOf(json), pluginRoot, source.value) : ownerOf(json);
  const dir = installed ?? home;
  // A path to a `SKILL.md` does not load, but it still shows which skill is meant.
  const skills = json.oneOrMore([...keys, 'skills']).map((path) => ({
    ...path,
    written: path.value,
    value: joinPath(dir, path.value.replaceAll('\\', '/').replace(/(?:^|\/)SKILL\.md$/, '')),
  }));
  const name = json.string([...keys, 'name'])?.value ?? baseName(dir);
  const isOnlyList = source !== undefined && home === ownerOf(json) && skills.length > 0;
  return { json, keys, name, dir, source, skills, isOnlyList };
}

/** The folder in which a marketplace's bare names of sources start. */
export function pluginRootOf(marketplace: JsonFile): string {
  return marketplace.string(['metadata', 'pluginRoot'])?.value ?? '';
}

export const entriesOf = memoizeWeakly((marketplace: JsonFile): readonly Declaration[] => {
  const entries = valueAt(marketplace.value, 'plugins');
  const indexes = Array.isArray(entries) ? [...entries.keys()] : [];
  return indexes.map((index) => declarationOf(marketplace, ['plugins', index]));
});

export function offers(marketplace: JsonFile, plugin: string): boolean {
  return rowsAt(marketplace.value, 'plugins').some(({ name }) => name === plugin);
}

/** The `plugin.json` in a plugin's folder, if it has one. */
export function manifestIn(dir: string, reader: ProjectReader): JsonFile | undefined {
  return firstJson([joinPath(dir, MANIFESTS, 'plugin.json')], reader);
}
