import type { Manifest, Refusal, Skill } from '../../model/index.js';
import type { JsonFile } from '../../parse/json-file.js';
import {
  baseName,
  childPath,
  dirName,
  groupBy,
  isOutsideProject,
  isRecord,
  isWithin,
  joinPath,
  type Located,
  quote,
  relativePath,
} from '../../util/index.js';
import { skips } from '../parts/refusals.js';
import type { Placement, Profile, RootSpec, ProjectReader } from '../profile.js';

interface Plugin {
  readonly dir: string;
  readonly name: string;
  /** Paths from a `skills` key. */
  readonly listed: ListedPath[];
  /** Only the listed paths are the plugin's: it shares its folder with the marketplace. */
  readonly onlyListed: boolean;
  readonly manifests: JsonFile[];
}

/** `value` is from the project. */
interface ListedPath extends Located<string> {
  readonly written: string;
}

const MANIFESTS = '.claude-plugin';

/** One root for each plugin that a `plugin.json` or a marketplace entry declares. */
export function pluginRoots(reader: ProjectReader, profile: Profile): RootSpec[] {
  const manifestsNamed = (name: string): JsonFile[] =>
    reader
      .named(name)
      .filter((path) => baseName(dirName(path)) === MANIFESTS)
      .map((path) => reader.json(path));

  const plugins = manifestsNamed('plugin.json').map((json): Plugin => {
    const dir = ownerOf(json);
    const name = json.string(['name'])?.value ?? baseName(dir);
    return { dir, name, listed: listedSkills(json, [], dir), onlyListed: false, manifests: [json] };
  });
  const marketplaces = manifestsNamed('marketplace.json');
  const broken = marketplaces.flatMap((json) => {
    const faults = json.fault ? [json.fault] : addEntries(json, plugins, reader);
    return faults.length > 0 ? { json, faults } : [];
  });

  const sharing = groupBy(plugins, ({ dir }) => dir);
  return [
    ...plugins.map((plugin) =>
      rootOf(plugin, sharing.get(plugin.dir)?.length === 1, reader, profile),
    ),
    ...broken.map(({ json, faults }) => ({
      path: ownerOf(json),
      profile,
      covers: [],
      scans: [],
      manifest: { faults, paths: [] },
    })),
  ];
}

function ownerOf({ file }: JsonFile): string {
  return dirName(dirName(file.path));
}

/** @returns A fault for each entry whose folder is not there. */
function addEntries(
  marketplace: JsonFile,
  plugins: Plugin[],
  reader: ProjectReader,
): Manifest['faults'] {
  const lost: Manifest['faults'][number][] = [];
  const top = ownerOf(marketplace);
  const entries =
    isRecord(marketplace.value) && Array.isArray(marketplace.value.plugins)
      ? marketplace.value.plugins
      : [];
  const pluginRoot = marketplace.string(['metadata', 'pluginRoot'])?.value ?? '';

  for (const index of entries.keys()) {
    const source = marketplace.string(['plugins', index, 'source']);
    if (!source) continue;
    const dir = joinPath(top, source.value.startsWith('.') ? '' : pluginRoot, source.value);
    if (isOutsideProject(dir)) continue;
    if (reader.tree.kind(dir) !== 'folder') {
      const isLocal = source.value.startsWith('./') || (pluginRoot && !source.value.includes('/'));
      const message = `The marketplace lists a plugin in ${quote(dir)}, and there is no such folder`;
      if (isLocal && !reader.isGitIgnored(childPath(dir, MANIFESTS)))
        lost.push({ at: source, path: dir, message });
      continue;
    }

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
  return lost;
}

function listedSkills(
  json: JsonFile,
  keys: readonly (string | number)[],
  dir: string,
): ListedPath[] {
  const single = json.string([...keys, 'skills']);
  const paths = single ? [single] : json.strings([...keys, 'skills']);
  // People list a skill's Map as often as its folder.
  return paths.map((path) => ({
    ...path,
    written: path.value,
    value: joinPath(dir, path.value.replaceAll('\\', '/').replace(/(?:^|\/)SKILL\.md$/, '')),
  }));
}

function rootOf(
  { dir, name, listed, onlyListed, manifests }: Plugin,
  hasFolderAlone: boolean,
  reader: ProjectReader,
  profile: Profile,
): RootSpec {
  const standard = childPath(dir, 'skills');
  const paths = listed.map(({ value }) => value);
  const isOneSkill = paths.length === 0 && reader.tree.kind(standard) !== 'folder';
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
          ...(isOneSkill && reader.tree.entry(childPath(dir, 'SKILL.md')) ? [dir] : []),
        ],
    governingFiles: manifests.map(({ file }) => file.path),
    manifest: manifestOf(manifests, listed, reader),
    refusals: linksLeaving(standard, manifests, reader),
  };
}

/** Installing copies the marketplace, and drops the links that lead out of it. */
function linksLeaving(
  root: string,
  manifests: readonly JsonFile[],
  { tree }: ProjectReader,
): Refusal[] {
  const marketplace = manifests.find(({ file }) => baseName(file.path) === 'marketplace.json');
  if (!marketplace) return [];
  return [root, ...[...tree.list(root).keys()].map((name) => childPath(root, name))]
    .filter((path) => tree.entry(path) === 'link' && tree.kind(path) === 'folder')
    .filter((path) => !isWithin(ownerOf(marketplace), tree.resolve(path)?.real ?? ''))
    .map((path) =>
      skips(
        path,
        'The link leads out of the marketplace, so it is dropped when the plugin is installed',
        'Copy the folder in',
      ),
    );
}

/** A skill that stands in a plugin's folder, but where the plugin does not look. */
export function outsideScan({ trail, dir }: Placement, { root, path }: Skill): Refusal | undefined {
  const { plugin } = root;
  if (!plugin || (trail && trail.length <= 1)) return undefined;
  if (isWithin(childPath(plugin.dir, MANIFESTS), dir)) {
    return skips(
      path,
      `Skill is inside ${quote(MANIFESTS)}, which holds only manifests`,
      `Move its folder into ${quote(root.path)}`,
    );
  }
  // It may well be a sample, or meant for another harness.
  const refusal = skips(
    path,
    `Skill is in no folder that plugin ${quote(plugin.name)} scans`,
    `Add ${quote(`./${relativePath(plugin.dir, dir)}`)} to \`skills\` in the plugin's manifest, or move the folder directly into its \`skills/\``,
    true,
  );
  return { ...refusal, subject: 'depth' };
}

function manifestOf(
  files: readonly JsonFile[],
  listed: readonly ListedPath[],
  reader: ProjectReader,
): Manifest {
  const exists = ({ value }: Located<string>): boolean => reader.tree.kind(value) !== undefined;
  const dead = listed.filter((path) => !exists(path) && !reader.isGitIgnored(path.value));
  return {
    faults: [
      ...files.flatMap(({ fault }) => fault ?? []),
      ...listed
        .filter((path) => exists(path) && !/^\.(?:\/|$)/.test(path.written))
        .map((at) => ({
          at,
          message: `A plugin's path must start with \`./\`, and ${quote(at.written)} does not`,
        })),
      ...dead.map((at) => ({
        at,
        path: at.value,
        message: `The plugin lists skills in ${quote(at.value)}, which does not exist`,
      })),
    ],
    paths: listed.filter(exists),
  };
}
