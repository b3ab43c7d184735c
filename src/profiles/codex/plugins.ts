// A plugin's manifest, as Codex reads it: in the user's cache, and where the plugin is written.
import { childPath, joinPath, type Located, quote } from '../../util/index.js';
import { agentPluginIn } from '../agent-plugins.js';
import {
  type Fault,
  firstJson,
  manifestsIn,
  ownerOf,
  rootOfFaults,
  schemaFaults,
} from '../parts/manifests.js';
import { pluginRoot } from '../parts/roots.js';
import { mappingWith, OPTIONAL_TEXT, TEXT, TEXTS } from '../parts/schemas.js';
import { textsAt } from '../parts/settings.js';
import type { ProjectReader, RootSpec, User } from '../profile.js';
import { enabledPlugins } from './settings.js';

export const CODEX_MANIFESTS = '.codex-plugin';
/** Where Codex looks for the manifest of a plugin that is no Agent Plugin. */
const MANIFEST_FOLDERS = [CODEX_MANIFESTS, '.claude-plugin', '.cursor-plugin'];
export const CODEX_PLUGIN = mappingWith([], {
  name: TEXT,
  skills: { title: 'a path or a list of paths', anyOf: [OPTIONAL_TEXT, TEXTS] },
});

/** Codex passes over any other path. */
const isHeeded = (path: string): boolean => /^\.\/./.test(path) && !path.split('/').includes('..');

/** The folders that a manifest lists take the place of `skills/`. Without a manifest, nothing loads. */
export function installedRoots(reader: ProjectReader, user: User): RootSpec[] {
  return enabledPlugins(reader, user).flatMap(({ name, dir }) => {
    const portable = agentPluginIn(dir, reader);
    const paths = MANIFEST_FOLDERS.map((folder) => joinPath(dir, folder, 'plugin.json'));
    const json = portable ?? firstJson(paths, reader);
    if (!json || json.fault) return [];
    const listed = portable ? [] : textsAt(json.value, 'skills').filter(isHeeded);
    const plugin = { name: json.string(['name'])?.value ?? name, dir };
    return { ...pluginRoot(dir, listed), plugin };
  });
}

export function manifestRoots(reader: ProjectReader): RootSpec[] {
  return manifestsIn(CODEX_MANIFESTS, 'plugin.json', reader).flatMap((json) =>
    rootOfFaults({ path: json.file.path }, [
      ...schemaFaults(json, CODEX_PLUGIN, 'Codex passes over it'),
      ...json.oneOrMore(['skills']).flatMap((at) => pathFaults(at, ownerOf(json), reader)),
    ]),
  );
}

function pathFaults(at: Located<string>, dir: string, reader: ProjectReader): Fault[] {
  const path = joinPath(dir, at.value);
  if (!isHeeded(at.value)) {
    const message = `Codex passes over ${quote(at.value)}: a path must start with \`./\`, and name a folder inside the plugin`;
    // Codex then falls back on `skills/`.
    return [{ at, message, doubtful: path === childPath(dir, 'skills') }];
  }
  const kind = reader.tree.kind(path);
  const message = `The plugin lists skills in ${quote(path)}, which ${kind ? 'is not a folder' : 'does not exist'}`;
  // Generators write the usual folder into every manifest, even that of a plugin with no skill.
  const isUsual = !kind && path === childPath(dir, 'skills');
  return kind === 'folder' || isUsual || reader.isGitIgnored(path) ? [] : [{ at, path, message }];
}
