import type { JsonFile } from '../../data/json-file.js';
import {
  baseName,
  childPath,
  dirName,
  groupBy,
  isOutsideProject,
  isRecord,
  joinPath,
  type Located,
  type Manifest,
  quote,
} from '../../kit/index.js';
import type { Profile, RootSpec, Site } from '../profile.js';

interface Plugin {
  readonly dir: string;
  name: string;
  /** Paths from a `skills` key. */
  readonly listed: Located<string>[];
  /** Only the listed paths are the plugin's: it shares its folder with the marketplace. */
  readonly onlyListed: boolean;
  readonly manifests: JsonFile[];
}

/** One root for each plugin that a `plugin.json` or a marketplace entry declares. */
export function pluginRoots(site: Site, profile: Profile): RootSpec[] {
  const manifestsNamed = (name: string): JsonFile[] =>
    site
      .named(name)
      .filter((path) => baseName(dirName(path)) === '.claude-plugin')
      .map((path) => site.json(path));

  const plugins = manifestsNamed('plugin.json').map((json): Plugin => {
    const dir = ownerOf(json);
    const name = json.string(['name'])?.value ?? baseName(dir);
    return { dir, name, listed: listedSkills(json, [], dir), onlyListed: false, manifests: [json] };
  });
  const marketplaces = manifestsNamed('marketplace.json');
  for (const marketplace of marketplaces) addEntries(marketplace, plugins, site);

  const sharing = groupBy(plugins, ({ dir }) => dir);
  const broken = marketplaces.filter(({ fault }) => fault);
  return [
    ...plugins.map((plugin) =>
      rootOf(plugin, sharing.get(plugin.dir)?.length === 1, site, profile),
    ),
    ...broken.map((json) => ({
      path: ownerOf(json),
      profile,
      covers: [],
      scans: [],
      manifest: manifestOf([json], [], site),
    })),
  ];
}

function ownerOf({ file }: JsonFile): string {
  return dirName(dirName(file.path));
}

function addEntries(marketplace: JsonFile, plugins: Plugin[], site: Site): void {
  const top = ownerOf(marketplace);
  const entries =
    isRecord(marketplace.value) && Array.isArray(marketplace.value.plugins)
      ? marketplace.value.plugins
      : [];
  const pluginRoot = marketplace.string(['metadata', 'pluginRoot'])?.value ?? '';

  for (const index of entries.keys()) {
    const source = marketplace.string(['plugins', index, 'source'])?.value;
    if (source === undefined) continue;
    const dir = joinPath(top, source.startsWith('.') ? '' : pluginRoot, source);
    if (isOutsideProject(dir) || site.tree.kind(dir) !== 'folder') continue;

    const listed = listedSkills(marketplace, ['plugins', index], dir);
    const onlyListed = dir === top && listed.length > 0;
    const declared = onlyListed
      ? undefined
      : plugins.find((plugin) => plugin.dir === dir && !plugin.onlyListed);
    const name = marketplace.string(['plugins', index, 'name'])?.value ?? baseName(dir);
    if (declared) {
      declared.listed.push(...listed);
      declared.manifests.push(marketplace);
    } else {
      plugins.push({ dir, name, listed, onlyListed, manifests: [marketplace] });
    }
  }
}

function listedSkills(
  json: JsonFile,
  keys: readonly (string | number)[],
  dir: string,
): Located<string>[] {
  const single = json.string([...keys, 'skills']);
  const paths = single ? [single] : [];
  for (let next; (next = json.string([...keys, 'skills', paths.length]));) paths.push(next);
  // People list a skill's Map as often as its folder.
  return paths.map((path) => ({
    ...path,
    value: joinPath(dir, path.value.replaceAll('\\', '/').replace(/(?:^|\/)SKILL\.md$/, '')),
  }));
}

function rootOf(
  { dir, name, listed, onlyListed, manifests }: Plugin,
  hasFolderAlone: boolean,
  site: Site,
  profile: Profile,
): RootSpec {
  const standard = childPath(dir, 'skills');
  const paths = listed.map(({ value }) => value);
  const isOneSkill = paths.length === 0 && site.tree.kind(standard) !== 'folder';
  return {
    path: standard,
    profile,
    layer: 'plugin',
    plugin: { name, dir },
    base: dir,
    audience: hasFolderAlone ? dir : name,
    covers: onlyListed ? paths : [dir],
    scans: onlyListed
      ? paths
      : [
          standard,
          ...paths,
          ...(isOneSkill && site.tree.entry(childPath(dir, 'SKILL.md')) ? [dir] : []),
        ],
    governors: manifests.map(({ file }) => file.path),
    manifest: manifestOf(manifests, listed, site),
  };
}

function manifestOf(
  files: readonly JsonFile[],
  listed: readonly Located<string>[],
  site: Site,
): Manifest {
  const exists = ({ value }: Located<string>): boolean => site.tree.kind(value) !== undefined;
  const dead = listed.filter((path) => !exists(path) && !site.isGitIgnored(path.value));
  return {
    faults: [
      ...files.flatMap(({ fault }) => fault ?? []),
      ...dead.map((at) => ({
        at,
        path: at.value,
        message: `The plugin lists skills in ${quote(at.value)}, which does not exist`,
      })),
    ],
    paths: listed.filter(exists),
  };
}
