// Mirrors of the skill, and any other symbolic link that leads through it.
import { projectPath } from '../../files/disk.js';
import { type Edit, homeOf, type Skill } from '../../model/index.js';
import { profiles } from '../../profiles/index.js';
import { entryPath, pathAfter } from '../../references/index.js';
import { baseName, childPath, dirName, isOutsideProject, joinPath } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { Renaming } from './renaming.js';

/** The skill's folder, and each link or folder that shows it elsewhere under the same name. */
export function movesFor(
  skills: readonly Skill[],
  name: string,
  workspace: OpenWorkspace,
): Map<string, string> {
  const { tree } = workspace.reader;
  const moves = skills.flatMap((skill) => {
    const home = homeOf(skill);
    // A project that is one skill keeps its folder.
    if (home === '') return [];
    const seen = skill.views.flatMap(
      ({ seenAt, flat }) => entryPath(tree, flat ? seenAt : dirName(seenAt)) ?? [],
    );
    const links = linksAround(skill, workspace).filter((link) => tree.resolve(link)?.real === home);
    const last = skill.flat ? `${name}.md` : name;
    return [home, ...seen, ...links]
      .filter((path) => baseName(path) === baseName(home) && baseName(path) !== last)
      .map((path) => [path, childPath(dirName(path), last)] as const);
  });
  return new Map(moves.filter(([path]) => !isOutsideProject(path)));
}

/** In an order in which each step finds its place free. */
export function moveEdits(renaming: Renaming): Edit[] {
  const { workspace, skills, moves } = renaming;
  const { tree } = workspace.reader;
  const links = [
    ...new Set([...skills.flatMap((skill) => linksAround(skill, workspace)), ...moves.keys()]),
  ];
  const changed = links.flatMap((path) => {
    const before = tree.linkTarget(path);
    if (before === undefined) return [];
    const target = targetAfter(path, before, renaming);
    return target === before && !moves.has(path) ? [] : [{ path, target }];
  });
  return [
    ...changed.map(({ path }): Edit => ({ kind: 'unlink', file: path })),
    ...[...moves]
      .filter(([path]) => tree.entry(path) !== 'link')
      .map(([file, to]): Edit => ({ kind: 'move', file, to })),
    ...changed.map(({ path, target }): Edit => ({
      kind: 'link',
      file: pathAfter(renaming.moves, path),
      target,
    })),
  ];
}

/** The project's links, and mirrors that git ignores, which would be left dead. */
function linksAround(skill: Skill, { survey, reader: { tree } }: OpenWorkspace): string[] {
  const generated = profiles
    .map(({ scaffold }) => joinPath(skill.root.base, scaffold.root, baseName(homeOf(skill))))
    .filter((path) => tree.entry(path) === 'link')
    .flatMap((path) => entryPath(tree, path) ?? []);
  return [...survey.links, ...generated].filter((path) => !isOutsideProject(path));
}

function targetAfter(link: string, target: string, { workspace, moves }: Renaming): string {
  const { tree } = workspace.reader;
  const names = target.split('/');
  const renamed = names.map((name, index) => {
    const written = names.slice(0, index + 1).join('/');
    const path = target.startsWith('/')
      ? projectPath(tree.top, written)
      : joinPath(dirName(link), written);
    const moved = name === baseName(path) ? moves.get(entryPath(tree, path) ?? '') : undefined;
    return moved === undefined ? name : baseName(moved);
  });
  return renamed.join('/');
}
