import {
  ancestors,
  baseName,
  childPath,
  dirName,
  isOutsideProject,
  memoize,
  relativePath,
} from '../util/index.js';
import type { Checkout, IgnoreLists } from './checkout.js';
import type { GitEntry, Snapshot } from './git-snapshot.js';

/** What one checkout, the repository itself or a submodule, holds in a version. */
export interface CheckoutSnapshot {
  readonly checkout: Checkout;
  readonly snapshot: Snapshot;
  /** Absent for an index. */
  readonly commit?: string;
}

/** Chooses what stands for a submodule. With nothing, it is an empty folder. */
export type SubmoduleReader = (
  checkout: Checkout,
  recorded: string,
) => CheckoutSnapshot | undefined;

/** A commit or an index, together with its submodules. Paths start at the top of the repository. */
export class Version {
  constructor(
    private readonly root: CheckoutSnapshot,
    private readonly readSubmodule: SubmoduleReader,
  ) {}

  /** The checkout that holds a folder, and the folder's path within that checkout. */
  readonly #folder = memoize((dir: string): { part: CheckoutSnapshot; dir: string } | undefined => {
    if (dir === '') return { part: this.root, dir };
    const found = this.at(dir);
    if (found?.entry.kind === 'folder') return { part: found.part, dir: found.entry.path };
    const checkout =
      found?.entry.kind === 'submodule' && found.part.checkout.submodule(found.entry.path);
    const part = checkout && this.readSubmodule(checkout, found.entry.id);
    return part ? { part, dir: '' } : undefined;
  });

  at(path: string): { part: CheckoutSnapshot; entry: GitEntry } | undefined {
    const folder = isOutsideProject(path) ? undefined : this.#folder(dirName(path));
    const entry = folder?.part.snapshot.list(folder.dir).get(baseName(path));
    return folder && entry && { part: folder.part, entry };
  }

  list(dir: string): ReadonlyMap<string, GitEntry> {
    const folder = this.#folder(dir);
    return folder?.part.snapshot.list(folder.dir) ?? new Map();
  }

  /** Whether the checkout that a path on disk lies in ignores it. Unknown, if that cannot be read. */
  isIgnored(path: string, lists: IgnoreLists = 'shared'): boolean | undefined {
    const holder =
      ancestors(path).find((dir) => /folder|submodule/.test(this.at(dir)?.entry.kind ?? '')) ?? '';
    const folder = this.#folder(holder);
    const rest = relativePath(holder, path);
    return folder?.part.checkout.isIgnored(childPath(folder.dir, rest), lists);
  }

  /** Whether git expects a path to be missing on disk: a sparse checkout leaves it out, or its submodule was never fetched. */
  mayBeAbsent(path: string): boolean {
    const { entry } = this.at(path) ?? {};
    if (!entry)
      return ancestors(path).some(
        (dir) => this.at(dir)?.entry.kind === 'submodule' && !this.#folder(dir),
      );
    return entry.kind === 'folder'
      ? [...this.list(path).keys()].some((name) => this.mayBeAbsent(childPath(path, name)))
      : entry.isUnwatched === true;
  }

  /** The paths that `find` gives for the repository and for each submodule. */
  gather(find: (part: CheckoutSnapshot) => Iterable<string>, dir = ''): string[] {
    const part = this.#folder(dir)?.part;
    if (!part) return [];
    return [
      ...[...find(part)].map((path) => childPath(dir, path)),
      ...part.snapshot.submodules().flatMap(({ path }) => this.gather(find, childPath(dir, path))),
    ];
  }
}

export function indexOf(checkout: Checkout): CheckoutSnapshot | undefined {
  return checkout.fault() ? undefined : { checkout, snapshot: checkout.index() };
}

/** Nothing, if the checkout has not fetched the commit. */
export function commitOf(checkout: Checkout, commit: string): CheckoutSnapshot | undefined {
  return checkout.has(commit) ? { checkout, commit, snapshot: checkout.commit(commit) } : undefined;
}
