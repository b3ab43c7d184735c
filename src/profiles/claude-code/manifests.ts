// What Claude Code refuses in `plugin.json` and `marketplace.json`, and what only its validator minds.
import type { Manifest } from '../../model/index.js';
import type { JsonFile } from '../../parse/json-file.js';
import {
  childPath,
  dirName,
  groupBy,
  isOutsideProject,
  isWithin,
  joinPath,
  type Located,
  quote,
} from '../../util/index.js';
import { type Fault, leadingTo, schemaFaults } from '../parts/manifests.js';
import { mappingAt } from '../parts/settings.js';
import type { ProjectReader } from '../profile.js';
import {
  type Declaration,
  entriesOf,
  type ListedPath,
  manifestIn,
  MANIFESTS,
  offers,
  type Plugin,
  pluginRootOf,
} from './declarations.js';
import { MARKETPLACE, PLUGIN, PLUGIN_DETAILS } from './manifest-schemas.js';
import { borrowedName, reservedName } from './reserved-names.js';

const NOT_LOADED = 'Claude Code does not load the plugin';
const REFUSED = 'Claude Code refuses it';
const ONLY_VALIDATOR = '`claude plugin validate` fails';

/** The keys that hold the paths of a plugin's other parts, and the ending that each path needs. */
const PART_ENDINGS = {
  commands: '',
  agents: '.md',
  hooks: '.json',
  mcpServers: '.json',
  lspServers: '.json',
  outputStyles: '',
};
/** Under `mcpServers`, a packed server may stand in place of a JSON file. */
const SERVER_BUNDLE = /\.(?:mcpb|dxt)$/;

/** The keys by which a manifest or an entry lists a plugin's parts. */
const COMPONENTS = ['skills', 'commands', 'agents', 'hooks'];

export function manifestOf(plugin: Plugin, reader: ProjectReader): Manifest {
  const [{ dir, name, isOnlyList }] = plugin;
  const own = manifestIn(dir, reader);
  const listed = plugin.flatMap(({ skills }) => skills);
  const paths = listed.filter(({ value }) => reader.tree.kind(value));
  const fatal = plugin.flatMap((each) =>
    each.keys.length > 0 ? strictFault(each, own) : pluginFaults(each),
  );
  // Several entries may share the marketplace's folder, and the manifest there is for one of them.
  const isOwn = !isOnlyList || own?.string(['name'])?.value === name;
  const version = isOwn ? own?.string(['version']) : undefined;
  const versions = plugin.flatMap(({ json, keys }) => json.string([...keys, 'version']) ?? []);
  const faults = [
    ...fatal,
    ...listed.flatMap((path) => listedPathFault(path, plugin[0], reader) ?? []),
    ...versions.flatMap((at) =>
      version && at.value !== version.value ? otherVersion(at, version) : [],
    ),
    ...plugin.flatMap((each) => (each.json === own ? validatorFaults(each, reader) : [])),
  ];
  const [first] = [...fatal, ...listed.flatMap((path) => startFault(path) ?? [])];
  return { fatal: first, version: version ?? versions[0], faults, paths };
}

export function marketplaceFaults(json: JsonFile, reader: ProjectReader): Fault[] {
  const entries = entriesOf(json);
  const names = entries.flatMap(({ keys }) => json.string([...keys, 'name']) ?? []);
  const repeated = [...groupBy(names, ({ value }) => value).values()]
    .flatMap((same) => same.slice(1))
    .map((at) => ({ at, message: `The marketplace lists the plugin ${quote(at.value)} twice` }));
  const ofEntries = entries.flatMap((entry) => [
    ...partFaults(entry, REFUSED),
    ...sourceFaults(entry, reader),
    ...missingDependencies(entry, reader),
    ...leadingTo(ONLY_VALIDATOR, borrowedName(entry, 'owner')),
  ]);
  return [
    ...schemaFaults(json, MARKETPLACE, REFUSED),
    ...ofEntries,
    ...reservedName(json),
    ...repeated,
  ];
}

function isRelative(path: string): boolean {
  return /^\.(?:\/|$)/.test(path);
}

function startFault(at: ListedPath): Fault | undefined {
  const message = `A plugin's path must start with \`./\`, and ${quote(at.written)} does not`;
  return isRelative(at.written) ? undefined : { at, message };
}

export function namesFile({ written, value }: ListedPath, { tree }: ProjectReader): boolean {
  return tree.kind(written.endsWith('SKILL.md') ? childPath(value, 'SKILL.md') : value) === 'file';
}

function pluginFaults(own: Declaration): Fault[] {
  return [...schemaFaults(own.json, PLUGIN, NOT_LOADED), ...partFaults(own, NOT_LOADED)];
}

/** The faults of a `plugin.json` with which the plugin still installs, and its skills load. */
function validatorFaults(own: Declaration, reader: ProjectReader): Fault[] {
  if (own.json.fault) return [];
  const ofParts = partsOf(own).flatMap(({ at, fault }) => {
    const path = joinPath(own.dir, at.value);
    if (fault || !isRelative(at.value) || reader.isGitIgnored(path)) return [];
    if (!isWithin(own.dir, path)) return { at, message: `${quote(path)} is outside the plugin` };
    if (!reader.tree.kind(path)) return { at, message: `${quote(path)} does not exist` };
    return (path.endsWith('.json') && reader.json(path).fault) || [];
  });
  return [
    ...schemaFaults(own.json, PLUGIN_DETAILS, ONLY_VALIDATOR),
    ...leadingTo(ONLY_VALIDATOR, [...ofParts, ...borrowedName(own, 'author')]),
  ].map((fault) => ({ ...fault, doubtful: true }));
}

/** The paths of a plugin's parts other than skills, each with what is wrong in the way that it is written. */
function partsOf({ json, keys }: Declaration): { at: Located<string>; fault?: Fault }[] {
  return Object.entries(PART_ENDINGS).flatMap(([key, ending]) =>
    json.oneOrMore([...keys, key]).map((at) => {
      const { value } = at;
      const isBundle = key === 'mcpServers' && SERVER_BUNDLE.test(value);
      if (isBundle || (value.startsWith('./') && value.endsWith(ending))) return { at };
      const need = value.endsWith(ending) ? 'start with `./`' : `name a ${quote(ending)} file`;
      const message = `A path under ${quote(key)} must ${need}, and ${quote(value)} does not`;
      return { at, fault: { at, message } };
    }),
  );
}

function partFaults(declaration: Declaration, outcome: string): Fault[] {
  const faults = partsOf(declaration).flatMap(({ fault }) => fault ?? []);
  return leadingTo(outcome, faults);
}

function listedPathFault(
  at: ListedPath,
  plugin: Declaration,
  reader: ProjectReader,
): Fault | undefined {
  const { written, value: path } = at;
  if (!reader.tree.kind(path)) {
    const message = `The plugin lists skills in ${quote(path)}, which does not exist`;
    return reader.isGitIgnored(path) ? startFault(at) : { at, path, message };
  }
  if (!isRelative(written)) return startFault(at);
  if (!isWithin(plugin.dir, path)) {
    const message = `The path ${quote(written)} leads out of the plugin, and installing copies only the plugin's folder`;
    return { at, message, doubtful: true };
  }
  if (!namesFile(at, reader)) return undefined;
  // The skill loads all the same if it stands directly in `skills/`, which is scanned unasked.
  const isScanned = !plugin.isOnlyList && dirName(path) === childPath(plugin.dir, 'skills');
  const doubtful = isScanned && written.endsWith('SKILL.md');
  const message = `${quote(written)} is a file, and \`skills\` takes folders, so ${doubtful ? ONLY_VALIDATOR : 'nothing is loaded from it'}`;
  const explains = [{ rule: 'skill-not-loaded', file: childPath(path, 'SKILL.md') }];
  return { at, path, message, help: "List the skill's folder in its place", doubtful, explains };
}

function otherVersion(at: Located<string>, own: Located<string>): Fault {
  const message = `The marketplace gives version ${quote(at.value)}, and ${quote(own.file)} gives ${quote(own.value)}, which is the one that counts`;
  const help = "Give the same version in both, or give it in the plugin's `plugin.json` alone";
  return { at, path: own.file, message, help, doubtful: true };
}

/** A dependency with no `@marketplace` is looked for in the marketplace of the plugin that needs it. */
function missingDependencies(entry: Declaration, reader: ProjectReader): Fault[] {
  const own = entry.source && !entry.isOnlyList ? manifestIn(entry.dir, reader) : undefined;
  return [
    ...(own?.strings(['dependencies']) ?? []),
    ...entry.json.strings([...entry.keys, 'dependencies']),
  ]
    .filter(({ value }) => !value.includes('@') && !offers(entry.json, value))
    .map((at) => ({
      at,
      message: `The plugin depends on ${quote(at.value)}, which its marketplace does not offer, so ${NOT_LOADED}`,
      help: 'Add that plugin to the marketplace, or write `NAME@MARKETPLACE`',
    }));
}

/** A source that is text is a path from the marketplace's folder, or a bare name under `pluginRoot`. */
function sourceFaults({ json, source: at, dir }: Declaration, reader: ProjectReader): Fault[] {
  if (!at) return [];
  const source = quote(at.value);
  if (at.value.split('/').includes('..'))
    return [{ at, message: `The source ${source} holds \`..\`, which the installer refuses` }];
  if (!isRelative(at.value) && (pluginRootOf(json) === '' || /^\/|:/.test(at.value))) {
    const message = `A source must start with \`./\`, or be an object for a remote one, and ${source} is neither`;
    return [{ at, message }];
  }
  const mayBeThere =
    isOutsideProject(dir) ||
    reader.tree.kind(dir) === 'folder' ||
    reader.isGitIgnored(childPath(dir, MANIFESTS));
  const message = `The marketplace lists a plugin in ${quote(dir)}, and there is no such folder`;
  return mayBeThere ? [] : [{ at, path: dir, message }];
}

/** `strict: false` makes the entry the plugin's whole definition, which its own manifest then contradicts. */
function strictFault({ json, keys }: Declaration, own: JsonFile | undefined): Fault[] {
  const entry = mappingAt(json.value, ...keys);
  const key = COMPONENTS.find((each) => each in entry);
  if (!own || !key || entry.strict !== false) return [];
  const message = `With \`strict: false\` an entry cannot set ${quote(key)} for a plugin that has ${quote(own.file.path)}, so ${NOT_LOADED}`;
  return [{ at: json.locate([...keys, 'strict']), message }];
}
