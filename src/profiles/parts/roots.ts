import { childPath, dirName, groupBy, isOutsideProject, joinPath } from '../../util/index.js';
import type { ProjectReader, RootSpec, User } from '../profile.js';

/** Every root with a conventional path such as `.claude/skills`, at any depth of the project. */
export function conventionalRoots(reader: ProjectReader, conventional: string): RootSpec[] {
  const [marker = '', name = ''] = conventional.split('/');
  const inside = reader
    .named(marker)
    .map((folder) => ({ path: childPath(folder, name), base: dirName(folder), conventional: true }))
    .filter(
      ({ path }) => reader.tree.entry(path) === 'link' || reader.tree.kind(path) === 'folder',
    );
  return [...inside, ...rootAround(reader, conventional)];
}

/** The project folders of a harness that reads several. */
export interface Layout {
  /** Its own, weakest first. One of these shows that the harness is in use. */
  readonly own: readonly string[];
  /** All that it reads, weakest first. Defaults to `own`. */
  readonly reads?: readonly string[];
  /** How it lists the files in `.claude/commands`, if it does. */
  readonly commands?: RootSpec['commands'];
}

/** The roots of one folder make one catalog, which is named after the strongest of the harness's own. */
export function harnessRoots(
  reader: ProjectReader,
  { own, reads = own, commands }: Layout,
  isInUse = false,
): RootSpec[] {
  const found = reads.flatMap((folder, rank) =>
    conventionalRoots(reader, folder).map((spec) => ({
      spec: { ...spec, rank },
      isOwn: own.includes(folder),
    })),
  );
  return [...groupBy(found, ({ spec }) => spec.base ?? '')].flatMap(([base, roots]) => {
    const leader = roots.findLast(({ isOwn }) => isOwn) ?? (isInUse ? roots.at(-1) : undefined);
    if (!leader) return [];
    const specs: RootSpec[] = roots.map(({ spec }) => spec);
    const folder = joinPath(base, '.claude/commands');
    if (commands && !isOutsideProject(folder))
      specs.push({ ...commandRoot(folder, commands), base });
    return specs.map((spec) => ({ ...spec, audience: leader.spec.path }));
  });
}

/** Faults are reported through a root, so a manifest or an assembly gets one that holds no skill. */
export const FAULTS_ONLY = { covers: [], scans: [] } as const;

const PLUGIN_RANK = -50;
/** A skill of any layer beats a command. */
const COMMAND_RANK = -100;

/** @param strength Settles a clash between two folders of commands. */
export function commandRoot(path: string, commands: RootSpec['commands'], strength = 0): RootSpec {
  return { path, commands, covers: [], rank: COMMAND_RANK + strength };
}

/** The project may itself be `.claude`, `.claude/skills` or one skill there, as in a home folder. */
export function rootAround(
  { tree, enclosingFolders }: ProjectReader,
  conventional: string,
): RootSpec[] {
  const [marker = '', name = ''] = conventional.split('/');
  const [own, parent, grandparent] = enclosingFolders;
  const root = { conventional: true };
  if (own === marker && tree.kind(name) === 'folder') return [{ ...root, path: name, base: '..' }];
  if (parent === marker && own === name) return [{ ...root, path: '', base: '../..' }];
  // The skills beside it were not asked for, and stay unread.
  if (grandparent === marker && parent === name)
    return [{ ...root, path: '..', base: '../../..', covers: [''] }];
  return [];
}

/** Roots under the home folder, weakest first. A negative rank yields to the project's skills. */
export function homeRoots(
  home: string,
  paths: readonly string[],
  firstRank = -paths.length,
): RootSpec[] {
  return paths.map((path, index) => ({
    path: joinPath(home, path),
    layer: 'user',
    rank: firstRank + index,
  }));
}

/** A harness's folder in the user's home, unless an environment variable moves it. */
export function movableFolder(user: User, variable: string, usual: string): string {
  return user.folderFrom(variable) ?? joinPath(user.home, usual);
}

/**
 * The skills of an installed plugin, which yield to all others.
 * @param listed The folders that its manifest lists in place of `skills/`.
 */
export function pluginRoot(dir: string, listed: string[] = []): RootSpec {
  const path = joinPath(dir, 'skills');
  const scans = listed.length > 0 ? listed.map((folder) => joinPath(dir, folder)) : [path];
  return { path, scans, base: dir, layer: 'plugin', rank: PLUGIN_RANK };
}

/** A folder that a harness's settings add. */
export function settingsRoot(path: string, rank: number): RootSpec {
  return { path, rank, layer: isOutsideProject(path) ? 'user' : 'project' };
}
