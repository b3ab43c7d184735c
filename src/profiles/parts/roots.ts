import { childPath, dirName, joinPath } from '../../kit/index.js';
import type { Profile, RootSpec, Site } from '../profile.js';

/** Every root with a conventional path such as `.claude/skills`, at any depth of the project. */
export function conventionalRoots(site: Site, profile: Profile, ...paths: string[]): RootSpec[] {
  return paths.flatMap((conventional) => {
    const [marker = '', name = ''] = conventional.split('/');
    return site
      .named(marker)
      .map((folder) => ({
        path: childPath(folder, name),
        profile,
        base: dirName(folder),
        conventional: true,
      }))
      .filter(({ path }) => site.tree.entry(path) === 'link' || site.tree.kind(path) === 'folder');
  });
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
