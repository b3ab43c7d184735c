// The roots of the plugins that a project declares.
import type { Manifest, Refusal, RuleSettings, Skill } from '../../model/index.js';
import type { JsonFile } from '../../parse/json-file.js';
import {
  ancestors,
  baseName,
  childPath,
  codePoints,
  dirName,
  groupBy,
  isOutsideProject,
  isWithin,
  joinPath,
  quote,
  relativePath,
} from '../../util/index.js';
import { CODEX_MANIFESTS } from '../codex/plugins.js';
import { type Fault, manifestsIn, ownerOf, rootOfFaults } from '../parts/manifests.js';
import { textOf } from '../parts/readers.js';
import { skips } from '../parts/refusals.js';
import { commandRoot } from '../parts/roots.js';
import type { Placement, ProjectReader, RootSpec } from '../profile.js';
import {
  type Declaration,
  declarationOf,
  entriesOf,
  MANIFESTS,
  offers,
  type Plugin,
} from './declarations.js';
import { manifestOf, marketplaceFaults, namesFile } from './manifests.js';

const LONGEST_PORTABLE_DESCRIPTION = 1024;
/** Such as `.tool/skills`, which is some other program's root wherever it stands. */
const FOREIGN_ROOT = /(?:^|\/)\.(?!claude-plugin\/)[^/]+\/skills\//;

export function pluginRoots(reader: ProjectReader): RootSpec[] {
  const marketplaces = manifestsIn(MANIFESTS, 'marketplace.json', reader);
  const declarations = [
    ...manifestsIn(MANIFESTS, 'plugin.json', reader).map((json) => declarationOf(json)),
    ...marketplaces
      .flatMap(entriesOf)
      .filter(
        ({ source, dir }) => source && !isOutsideProject(dir) && reader.tree.kind(dir) === 'folder',
      ),
  ];
  const plugins = [
    ...groupBy(declarations, (each) => (each.isOnlyList ? each : each.dir)).values(),
  ];
  const sharing = groupBy(plugins, ([{ dir }]) => dir);
  return [
    ...plugins.flatMap((plugin) => {
      const [{ dir, name }] = plugin;
      return rootsOf(plugin, sharing.get(dir)?.length === 1 ? dir : name, reader);
    }),
    ...marketplaces.flatMap((json) => {
      const path = ownerOf(json);
      const faults = [...marketplaceFaults(json, reader), ...unlistedPlugins(json, declarations)];
      return rootOfFaults({ path, refusals: leftOut(path, declarations, reader) }, faults);
    }),
  ];
}

/** A plugin that stands beside those that a marketplace offers, and that it does not. */
function unlistedPlugins(marketplace: JsonFile, all: readonly Declaration[]): Fault[] {
  const inFolders = all.filter(({ dir }) => dir !== ownerOf(marketplace));
  const shelves = inFolders
    .filter(({ json }) => json === marketplace)
    .map(({ dir }) => dirName(dir));
  const offered = new Set(all.filter(({ source }) => source).map(({ dir }) => dir));
  return inFolders.flatMap(({ json, dir, name }) => {
    const at = json.string(['name']);
    // An entry may fetch the same plugin from a remote source.
    if (!at || offered.has(dir) || !shelves.includes(dirName(dir)) || offers(marketplace, name))
      return [];
    const message = `No entry of the marketplace lists the plugin ${quote(name)}, so it cannot be installed from there`;
    const help = `Add an entry to ${quote(marketplace.file.path)}`;
    return { at, message, help, doubtful: true, cause: help };
  });
}

/** Where every entry at a marketplace's top lists its skills, the others in `skills/` or beside those are in no plugin. */
function leftOut(top: string, all: readonly Declaration[], { tree }: ProjectReader): Refusal[] {
  const atTop = all.filter(({ dir }) => dir === top);
  if (atTop.length === 0 || !atTop.every(({ isOnlyList }) => isOnlyList)) return [];
  const covered = all.flatMap(({ dir, skills, isOnlyList }) => [
    ...skills.map(({ value }) => value),
    ...(isOnlyList || !isWithin(top, dir) ? [] : [dir]),
  ]);
  const beside = atTop
    .flatMap(({ skills }) => skills)
    .filter(({ value }) => value !== top && tree.kind(`${value}/SKILL.md`))
    .map(({ value }) => dirName(value));
  const message =
    'No entry of the marketplace lists this skill, so installing its plugins leaves it out';
  return [...new Set([childPath(top, 'skills'), ...beside])]
    .flatMap((shelf) => tree.pathsIn(shelf))
    .filter(
      (dir) =>
        tree.kind(`${dir}/SKILL.md`) === 'file' && !covered.some((each) => isWithin(each, dir)),
    )
    .map((dir) => {
      const help = `Add ${quote(`./${relativePath(top, dir)}`)} to an entry's \`skills\``;
      return skips(`${dir}/SKILL.md`, message, help, true);
    });
}

/** A plugin's skills, and its commands. */
export function rootsOf(
  plugin: Plugin,
  audience: string,
  reader: ProjectReader,
): [RootSpec & { manifest: Manifest }, ...RootSpec[]] {
  const { tree } = reader;
  const [{ dir, name, isOnlyList }] = plugin;
  const standard = childPath(dir, 'skills');
  const listed = plugin.flatMap(({ skills }) => skills);
  const folders = listed.filter((path) => !namesFile(path, reader)).map(({ value }) => value);
  const isOneSkill =
    listed.length === 0 &&
    tree.kind(standard) !== 'folder' &&
    tree.entry(childPath(dir, 'SKILL.md'));
  const shared = {
    layer: 'plugin',
    plugin: { name: name || baseName(tree.top), dir },
    base: dir,
    audience,
  };
  const manifest = manifestOf(plugin, reader);
  const skills: RootSpec = {
    ...shared,
    path: standard,
    covers: isOnlyList ? listed.map(({ value }) => value) : [dir],
    scans: isOnlyList ? folders : [standard, ...folders, ...(isOneSkill ? [dir] : [])],
    disowns: (map) =>
      FOREIGN_ROOT.test(relativePath(dir, map)) ||
      ancestors(map).some(
        (above) => above.length > dir.length && tree.kind(`${above}/${CODEX_MANIFESTS}`),
      ),
    governingFiles: plugin.map(({ json }) => json.file.path),
    settings: withinSpecification,
    refusals: linksLeaving(standard, plugin, reader),
  };
  // The paths under `commands` take the place of the folder of that name.
  const paths = plugin.flatMap(({ json, keys }) => json.oneOrMore([...keys, 'commands']));
  const commands = (paths.length > 0 ? paths.map(({ value }) => value) : ['commands'])
    .map((path) => joinPath(dir, path))
    .filter((path) => isWithin(dir, path) && !manifest.fatal)
    .map((path) => ({ ...commandRoot(path, 'nested'), ...shared }));
  return [{ ...skills, manifest }, ...commands];
}

/** Other harnesses install plugins too, and some refuse a description that Claude Code takes. */
function withinSpecification(skill: Skill): RuleSettings {
  return codePoints(textOf(skill, 'description')) > LONGEST_PORTABLE_DESCRIPTION
    ? { 'description-length': { options: { max: LONGEST_PORTABLE_DESCRIPTION, alsoCounts: [] } } }
    : {};
}

/** Installing copies the marketplace, and drops the links that lead out of it. */
function linksLeaving(root: string, plugin: Plugin, { tree }: ProjectReader): Refusal[] {
  const entry = plugin.find(({ source }) => source);
  if (!entry) return [];
  const message =
    'The link leads out of the marketplace, so it is dropped when the plugin is installed';
  return [root, ...tree.pathsIn(root)]
    .filter((path) => tree.entry(path) === 'link' && tree.kind(path) === 'folder')
    .filter((path) => !isWithin(ownerOf(entry.json), tree.resolve(path)?.real ?? ''))
    .map((path) => skips(path, message, 'Copy the folder in'));
}

/** A skill that stands in a plugin's folder, but where the plugin does not look. */
export function outsideScan({ trail, dir }: Placement, { root, path }: Skill): Refusal | undefined {
  const { plugin } = root;
  if (!plugin || (trail && trail.length <= 1)) return undefined;
  if (isWithin(childPath(plugin.dir, MANIFESTS), dir)) {
    const message = `Skill is inside ${quote(MANIFESTS)}, which holds only manifests`;
    return skips(path, message, `Move its folder into ${quote(root.path)}`);
  }
  const message = `Skill is in no folder that plugin ${quote(plugin.name)} scans`;
  const help = `Add ${quote(`./${relativePath(plugin.dir, dir)}`)} to \`skills\` in the plugin's manifest, or move the folder directly into its \`skills/\``;
  // It may well be a sample, or meant for another harness.
  return { ...skips(path, message, help, true), subject: 'depth' };
}
