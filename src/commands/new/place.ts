// Chooses the folder for a new skill when no `--dir` is given.
import type { Companion, Root, Skill } from '../../model/index.js';
import { defaultProfile } from '../../profiles/index.js';
import { type Profile, profileOf } from '../../profiles/profile.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  type Display,
  isOutsideProject,
  isWithin,
  joinPath,
  largestFirst,
  listOf,
  quote,
  uniqueBy,
} from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { NeedsAnswer, type NewRequest } from './request.js';

interface RootChoice {
  /** The folder that holds the root's skills. */
  readonly folder: string;
  /** The part of the project whose agents see these skills, such as a package or a plugin. */
  readonly servedDir: string;
  readonly skills: readonly Skill[];
  readonly root?: Root;
}

/** In a project that has no root yet, `mirrors` are the roots of the other profiles that were asked for. */
export function choosePlace(
  workspace: OpenWorkspace,
  asked: readonly Profile[],
  { here, excerpt }: NewRequest,
  display: Display,
): [folder: string, ...mirrors: string[]] {
  const { mirroring } = workspace;
  const isMirror = ({ folder }: RootChoice): boolean =>
    mirroring?.to.some((root) => root !== mirroring.from && isWithin(root, folder)) ?? false;
  const all = candidatesIn(workspace, asked).filter((each) => !isMirror(each));
  const companion = asked.length === 0 && !mirroring ? excerpt?.companion : undefined;
  const nearest = nearestTo(here, companion ? seenByReaders(companion, all, workspace) : all);
  const [chosen] = nearest;

  // Skills are edited in the source of the config's `mirrors`, unless the user stands in another root.
  const standsInAnother =
    chosen?.servedDir && chosen.folder !== mirroring?.from && isWithin(chosen.servedDir, here);
  if (mirroring && !standsInAnother) {
    const source = all.find(({ folder }) => folder === mirroring.from);
    return [source ? categoryAround(here, source) : mirroring.from];
  }
  if (chosen && nearest.length === 1) return [categoryAround(here, chosen)];
  if (chosen) {
    const choices = nearest.map(({ folder }) => display(folder));
    const message = `The skill could go in ${listOf(choices.map(quote), 8, 'or')}. Choose with --dir.`;
    throw new NeedsAnswer('dir', message, choices);
  }

  const reader = companion?.uses.find(({ isBorrowed }) => !isBorrowed);
  if (reader) return [joinPath(reader.base, profileOf(reader).scaffold.root)];
  // A harness that registers its skills needs the folder itself, not a link.
  const scaffolds = asked.filter(hasOwnRoot).map(({ scaffold }) => scaffold);
  const roots = largestFirst(scaffolds, (each) => Number('register' in each)).map(
    ({ root }) => root,
  );
  const [folder = defaultProfile.scaffold.root, ...mirrors] = new Set(roots);
  return [folder, ...mirrors];
}

/** The roots in which the harnesses that read a file would find a skill made of it. */
function seenByReaders(
  { path, uses }: Companion,
  candidates: readonly RootChoice[],
  { reader }: OpenWorkspace,
): RootChoice[] {
  const seenBy = (some: Companion['uses']): RootChoice[] => {
    const scanned = some.flatMap((use) => profileOf(use).discovery.detect(reader, true));
    const isScanned = (folder: string): boolean => scanned.some((root) => root.path === folder);
    // A package's own instructions stay with that package, where their paths start.
    return candidates.filter(
      ({ servedDir, folder, skills }) =>
        some.some(({ base }) => base === servedDir) &&
        (isScanned(folder) ||
          skills.some(({ views }) => views.some(({ root }) => isScanned(root.path)))),
    );
  };
  const own = seenBy(uses.filter(({ isBorrowed }) => !isBorrowed));
  // Nearly every harness reads `AGENTS.md`, so the file does not show which one the project uses.
  return own.length === 0 && baseName(path) === 'AGENTS.md' ? seenBy(uses) : own;
}

function hasOwnRoot({ scaffold }: Profile): boolean {
  return scaffold.root !== defaultProfile.scaffold.root;
}

function candidatesIn(workspace: OpenWorkspace, asked: readonly Profile[]): RootChoice[] {
  const { roots, audiences, reader, files } = workspace;
  // A harness does not look in another's own folder.
  const scanned = new Set(
    asked.flatMap((profile) => profile.discovery.detect(reader)).map(({ path }) => path),
  );
  const suits = ({ conventional, plugin, path }: Root): boolean =>
    !asked.some(hasOwnRoot) ||
    !(conventional || plugin) ||
    scanned.has(path) ||
    asked.some(({ scaffold }) => `/${path}`.endsWith(`/${scaffold.root}`));

  const ofRoots = roots.filter(suits).flatMap((root): RootChoice[] => {
    const path = files.realPath(root.path) ?? root.path;
    const skills = root.skills.filter(
      ({ dir, parentDir, seenAt, path: map }) =>
        dir !== '' && !parentDir && (seenAt === map || isWithin(path, map)),
    );
    const isHarnessRoot = root.conventional || root.plugin !== undefined;
    if (skills.length === 0 && !isHarnessRoot) return [];
    const [first] = skills;
    // A plugin that is one skill has no room for another, which goes beside it.
    if (first && first.dir === root.plugin?.dir)
      return [{ folder: dirName(first.dir), servedDir: dirName(first.dir), skills }];
    // A plugin may keep its skills in a folder that its manifest names.
    const isElsewhere = first && !skills.some(({ dir }) => isWithin(path, dir));
    const folder = isElsewhere ? dirName(first.dir) : path;
    return [{ folder, skills, root, servedDir: isHarnessRoot ? root.base : dirName(path) }];
  });
  const unused = (folder: string, servedDir: string): RootChoice => ({
    folder,
    servedDir,
    skills: [],
  });
  const bare = roots.filter(({ path, base, governors }) => path === base && governors.length > 0);
  const scopes = [...audiences.flatMap((each) => each.scopes), ...bare.map(({ path }) => path)];
  // A profile may know a folder for a root before it holds any skill.
  const empty = roots
    .filter(({ path, base, skills }) => skills.length === 0 && path !== base)
    .filter((root) => suits(root) && files.kind(root.path) === 'folder');
  const all = [
    ...largestFirst(ofRoots, ({ skills }) => skills.length),
    ...scopes.map((scope) => unused(childPath(scope, 'skills'), scope)),
    ...empty.map(({ path, base }) => unused(files.realPath(path) ?? path, base)),
  ];
  return uniqueBy(all, ({ folder }) => folder).filter(({ folder }) => !isOutsideProject(folder));
}

/** Narrows the candidates by one preference after another. One that none of them meets is passed over. */
function nearestTo(here: string, candidates: readonly RootChoice[]): readonly RootChoice[] {
  let left = candidates;
  const prefer = (test: (each: RootChoice) => boolean | undefined): void => {
    if (left.some(test)) left = left.filter(test);
  };
  const allShare = (keyOf: (each: RootChoice) => unknown): boolean =>
    uniqueBy(left, keyOf).length === 1;
  for (const key of ['folder', 'servedDir'] as const) {
    const deepest = deepestAround(
      here,
      left.map((each) => each[key]),
    );
    // A root at the project's top encloses every folder, so standing in it says nothing.
    if (deepest !== '' || key === 'servedDir') prefer((each) => each[key] === deepest);
  }
  prefer((outer) => left.every((each) => isWithin(outer.servedDir, each.servedDir)));
  if (allShare(({ servedDir }) => servedDir)) prefer(({ skills }) => skills.length > 0);
  // A harness's own folder comes before the extra ones that its settings add.
  if (allShare(({ root }) => root?.governors.join()))
    prefer(({ root }) => root?.conventional && root.governors.length > 0);
  return left;
}

function deepestAround(here: string, folders: readonly string[]): string | undefined {
  return [here, ...ancestors(here)].find((dir) => folders.includes(dir));
}

/** The folder of skills, below the root, that the working folder is in. */
function categoryAround(here: string, { folder, skills }: RootChoice): string {
  const parents = skills.map(({ dir }) => dirName(dir)).filter((dir) => isWithin(folder, dir));
  return deepestAround(here, parents) ?? folder;
}
