// The edits that make a mirror equal to its source.
import { Draft } from '../files/draft.js';
import type { FileTree } from '../files/tree.js';
import { sampleMap } from '../kit/index.js';
import type { Mirror, Mirroring } from '../model/index.js';
import type { Project } from '../project/project.js';
import {
  childPath,
  isOutsideProject,
  isWithin,
  joinPath,
  once,
  relativePath,
} from '../util/index.js';
import { haveSameBytes } from '../workspace/bundle.js';
import { copiedFiles, differencesOf, pointsAt, linkText } from '../workspace/mirrors.js';
import type { Survey } from '../workspace/survey.js';
import { entriesAt, removeEmptied } from './entries.js';
import { ignoredAmong } from './git-guards.js';

export interface MirrorChange {
  readonly action: 'linked' | 'copied' | 'updated' | 'dropped';
  readonly path: string;
  /** The files that it overwrites or deletes, and whose content is not the source's. */
  readonly losses: readonly string[];
  apply(draft: Draft): void;
}

/**
 * Makes the config's `mirrors` follow a draft's changes, by adding to the draft. A mirror that was
 * already missing or stale is left to `sync`, so no work is ever overwritten.
 */
export function keepMirrorsInStep(
  project: Project,
  draft: Draft,
  canLink: boolean,
): MirrorChange[] {
  const before = project.workspace().mirroring;
  if (!before) return [];
  // The draft may have moved a root, and changed the config to match.
  const next = project.withTree(draft.tree);
  const { mirroring: after = before, survey } = next.workspace();
  const [was, now] = [byPath(before), byPath(after)];
  const refusing = once(() => rootsRefusingLinks(next, after));
  const wasInStep = ({ state, differences }: Mirror): boolean =>
    state === 'link' || (state === 'copy' && differences.length === 0);
  const holdsNoWork = (mirror: Mirror): boolean =>
    mirror.state === 'link' ||
    (mirror.state === 'copy' && ownWorkIn(mirror, project.tree).length === 0);

  const changes = [...now.values()].flatMap((mirror) => {
    const earlier = was.get(mirror.path);
    if (mirror.state === 'link' || mirror.state === 'same') return [];
    if (earlier ? !wasInStep(earlier) : mirror.state !== 'missing') return [];
    const asCopy = mirror.state === 'copy' || after.copy || !canLink || refusing().has(mirror.root);
    if (asCopy && wouldExpose(mirror, survey)) return [];
    const change = changeFor(mirror, asCopy, after, survey);
    // A copy that is replaced whole would lose its ignored files too.
    const isSafe = change?.action === 'updated' || !earlier || holdsNoWork(earlier);
    return change && isSafe ? change : [];
  });
  const drops = [...was.values()]
    .filter((mirror) => !now.has(mirror.path) && holdsNoWork(mirror))
    .filter(({ path }) => draft.tree.entry(path) === project.tree.entry(path))
    .map(({ path }) => dropping(path));
  for (const change of [...drops, ...changes]) change.apply(draft);
  return [...drops, ...changes];
}

function byPath(mirroring: Mirroring): Map<string, Mirror> {
  return new Map(mirroring.all.map((mirror) => [mirror.path, mirror]));
}

/** What to do about one mirror, or nothing if it is as it should be. */
export function changeFor(
  mirror: Mirror,
  asCopy: boolean,
  { from }: Mirroring,
  survey: Survey,
): MirrorChange | undefined {
  const { tree } = survey;
  const { path, source, state, target } = mirror;
  if (state === 'same' || (state === 'link' && !asCopy)) return undefined;
  if (state === 'copy' && asCopy) {
    if (mirror.differences.length === 0) return undefined;
    if (canBePatched(mirror, survey)) return patch(mirror, survey);
  }

  const isOwnLink =
    state === 'link' ||
    (state === 'misled' && (!tree.kind(path) || isWithin(from, pointsAt(tree, path) ?? '')));
  return {
    action: asCopy ? 'copied' : 'linked',
    path,
    losses: isOwnLink ? [] : ownWorkIn(mirror, tree),
    apply(draft) {
      if (state !== 'missing') draft.remove(path);
      if (!asCopy) return void draft.apply([{ kind: 'link', file: path, target }]);
      for (const { name, real } of copiedFiles(source, source, survey))
        draft.copy(real, tree.kind(source) === 'file' ? path : childPath(path, name));
    },
  };
}

/** Whether git ignores the whole skill, and would add a copy of it at this mirror's place. */
export function wouldExpose({ source, path }: Mirror, survey: Survey): boolean {
  const { tree } = survey;
  if (!tree.source.git?.isPrivate?.(source) || isOutsideProject(path)) return false;
  const map = tree.kind(source) === 'file' ? path : childPath(path, 'SKILL.md');
  return !survey.shipping.facts.isTracked(map) && ignoredAmong([map], survey).length === 0;
}

export function dropping(path: string, losses: readonly string[] = []): MirrorChange {
  return { action: 'dropped', path, losses, apply: (draft) => void draft.remove(path) };
}

/** The mirror roots whose loader would skip a linked skill, learnt by trying one on a draft. */
export function rootsRefusingLinks(project: Project, { from, to }: Mirroring): Set<string> {
  const { tree } = project;
  const name = 'link-probe-of-skillsrc';
  const home = childPath(from, name);
  const roots = to.filter((root) => root !== from);
  const probe = new Draft(tree, [from, ...roots]).put(`${home}/SKILL.md`, sampleMap(name));
  for (const root of roots)
    probe.apply([
      { kind: 'link', file: childPath(root, name), target: linkText(tree, root, home) },
    ]);
  const workspace = project.workspace(probe.tree, { named: [from, ...roots].filter(Boolean) });
  const refusals = [
    ...workspace.roots.flatMap((root) => root.refusals),
    ...workspace.skills.flatMap((view) => (view.dirName === name && view.refusal) || []),
  ];
  const refused = refusals.map(({ at }) => at.file);
  return new Set(roots.filter((root) => refused.includes(childPath(root, name))));
}

/** Writing to a file in a copy that holds links might change what a link leads to. */
function canBePatched(mirror: Mirror, survey: Survey): boolean {
  const { tree } = survey;
  const { source, path } = mirror;
  const isPlain = (entry: string): boolean =>
    tree.entry(entry) === 'file' &&
    tree.kind(childPath(source, relativePath(path, entry))) !== 'folder';
  return (
    tree.kind(source) === 'folder' &&
    tree.kind(path) === 'folder' &&
    entriesAt(tree, path).every(isPlain) &&
    mirror.differences.every((name) => tree.entry(childPath(path, name)) !== 'folder')
  );
}

function patch(mirror: Mirror, survey: Survey): MirrorChange {
  const { tree } = survey;
  const { path } = mirror;
  const differences = differencesOf(mirror, survey);
  const lost = differences.flatMap(({ wanted, present }) =>
    present && !(wanted && haveSameBytes(tree, wanted.real, present.real)) ? present.real : [],
  );
  return {
    action: 'updated',
    path,
    losses: lost,
    apply(draft) {
      // Deletions go first, since a name may have changed only in case.
      for (const { name } of differences.filter(({ wanted }) => !wanted)) {
        draft.remove(childPath(path, name));
        removeEmptied(draft, childPath(path, name), [mirror]);
      }
      for (const { name, wanted } of differences)
        if (wanted) draft.copy(wanted.real, childPath(path, name));
    },
  };
}

/** What stands at a mirror's place and is not also in its source, ignored files included. */
export function ownWorkIn(mirror: Pick<Mirror, 'source' | 'path'>, tree: FileTree): string[] {
  const { source, path } = mirror;
  return entriesAt(tree, path).filter((entry) => {
    const own = tree.resolve(entry);
    const original = tree.resolve(joinPath(source, relativePath(path, entry)));
    if (!own || !original) return true;
    // The source may only be a link to this very folder, which then holds the one copy.
    if (tree.entry(path) !== 'link' && isWithin(path, original.real)) return true;
    const areFiles = own.kind === 'file' && original.kind === 'file';
    return (
      own.real !== original.real && !(areFiles && haveSameBytes(tree, own.real, original.real))
    );
  });
}
