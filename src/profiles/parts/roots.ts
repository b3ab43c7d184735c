import { childPath, dirName, joinPath } from '../../util/index.js';
import type { Profile, RootSpec, ProjectReader } from '../profile.js';

/** Every root with a conventional path such as `.claude/skills`, at any depth of the project. */
export function conventionalRoots(
  reader: ProjectReader,
  profile: Profile,
  ...paths: string[]
): RootSpec[] {
  return paths.flatMap((conventional) => {
    const [marker = '', name = ''] = conventional.split('/');
    const inside = reader
      .named(marker)
      .map((folder) => ({
        path: childPath(folder, name),
        profile,
        base: dirName(folder),
        conventional: true,
      }))
      .filter(
        ({ path }) => reader.tree.entry(path) === 'link' || reader.tree.kind(path) === 'folder',
      );
    return [...inside, ...rootAround(reader, profile, marker, name)];
  });
}

/** The project may itself be `.claude`, `.claude/skills` or one skill there, as in a home folder. */
function rootAround(
  { tree, enclosingFolders }: ProjectReader,
  profile: Profile,
  marker: string,
  name: string,
): RootSpec[] {
  const [own, parent, grandparent] = enclosingFolders;
  const root = { profile, conventional: true };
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
  profile: Profile,
  paths: readonly string[],
  firstRank = -paths.length,
): RootSpec[] {
  return paths.map((path, index) => ({
    path: joinPath(home, path),
    profile,
    layer: 'user',
    rank: firstRank + index,
  }));
}
