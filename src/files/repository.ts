import path from 'node:path';
import { isOutsideProject, isWithin, once, relativePath } from '../util/index.js';
import { Checkout } from './checkout.js';
import { repositoryAbove } from './disk.js';
import type { HistoryReader, RepositoryRemovals } from './git-removals.js';
import { projectPath } from './native-paths.js';
import { blobsOnDisk, commitMessagesSince, mergeBase } from './git-history.js';
import { type PathChange, Snapshot } from './git-snapshot.js';
import {
  checkedOutSource,
  inRepository,
  type VersionSource,
  versionSource,
  withLinksRestored,
  withSparseRestored,
} from './git-source.js';
import { withGitSpelling } from './git-spelling.js';
import { commitOf, indexOf, type CheckoutSnapshot, Version } from './git-version.js';
import { gitError, tryGit } from './git.js';
import type { FileSource, GitView, Search } from './source.js';
import { FileTree } from './tree.js';

/** What `--staged` judges. */
export interface NextCommit {
  readonly source: FileSource;
  /** The project in HEAD, and in each commit that is being merged. */
  readonly parents: () => readonly [Commit, ...Commit[]];
  /** What it adds, changes or deletes, anywhere in the repository. */
  readonly paths: readonly string[];
  /** A symbolic link or a submodule is among those, which changes what other paths lead to. */
  readonly redirects: boolean;
}

/** The project in an earlier commit. */
export interface Commit {
  readonly source: FileSource;
  /** Where the project now differs from it, uncommitted and untracked files included. */
  readonly paths: ReadonlySet<string>;
}

/** What `--base` compares with. */
export interface MergeBase extends Commit {
  readonly commitMessages: readonly string[];
}

const REDIRECTING_MODE = /^1[26]0000$/;

/** A project's git repository at one moment. git is asked for a thing only when it is needed. */
export class Repository {
  readonly #checkout: Checkout;
  readonly #prefix: string;
  readonly #disk: FileSource;

  private constructor(repositoryTop: string, top: string, disk: FileSource) {
    this.#checkout = new Checkout(repositoryTop);
    this.#prefix = projectPath(repositoryTop, top);
    this.#disk = disk;
  }

  static around(top: string, disk: FileSource): Repository | undefined {
    const found = repositoryAbove(top);
    return found === undefined ? undefined : new Repository(found, top, disk);
  }

  /** @param flag The option that needs a repository. */
  static required(top: string, disk: FileSource, flag: string): Repository {
    // GIT_DIR may name a repository that has no `.git`.
    const found =
      repositoryAbove(top) ?? tryGit(top, ['rev-parse', '--show-toplevel'])?.toString().trim();
    if (!found) throw gitError(`${flag} needs a git repository, and this folder is not in one.`);
    const repository = new Repository(found, top, disk);
    const fault = repository.#checkout.fault();
    if (fault) throw gitError(`${flag} needs a git repository that git can read. ${fault.message}`);
    return repository;
  }

  /** The index, with those of the submodules. Absent if git cannot read it. */
  readonly #index = once(() => {
    const root = indexOf(this.#checkout);
    return root && new Version(root, indexOf);
  });

  readonly #view = once((): GitView => {
    const [checkout, prefix, index] = [this.#checkout, this.#prefix, this.#index];
    const full = (path: string): string => inRepository(prefix, path);
    const isInside = (path: string): boolean => !isOutsideProject(full(path));
    const mayBeAbsent = (path: string): boolean => index()?.mayBeAbsent(full(path)) ?? false;
    return {
      prefix,
      mayBeAbsent,
      isAvailable: () => index() !== undefined,
      refusal: () => checkout.refusal,
      tracked: (path) => index()?.at(full(path))?.entry.kind,
      seesRunBit: () => !index() || checkout.isOn('filemode'),
      shipsCrlf: (path) => !index() || (isInside(path) && checkout.shipsCrlf(full(path))),
      isIgnoredOnDisk: (path) => index()?.isIgnored(full(path)),
      isPrivate: (path) =>
        isInside(path) &&
        !index()?.at(full(path)) &&
        index()?.isIgnored(full(path), 'all') === true,
      isPartlyCheckedOut: (path) => this.#isOn('sparsecheckout') && mayBeAbsent(path),
      exclusions: (paths) =>
        checkout
          .exclusions(paths.filter(isInside).map(full))
          .map((found) => ({ ...found, path: relativePath(prefix, found.path) })),
    };
  });

  #isOn(setting: 'sparsecheckout' | 'precomposeunicode'): boolean {
    return this.#index() !== undefined && this.#checkout.isOn(setting);
  }

  /** What the repository has lost, up to the work tree or the index. */
  removals(history: HistoryReader, isStaged: boolean): RepositoryRemovals {
    return history.removals(this.#checkout.top, this.#prefix, isStaged);
  }

  /** The files on disk, with what git knows of them. */
  workTree(): FileSource {
    const isComposedByGit = (file: string): boolean =>
      this.#isOn('precomposeunicode') && this.#view().tracked(file) === undefined;
    return { ...withGitSpelling(this.#disk, isComposedByGit), git: this.#view() };
  }

  /** The work tree in the form in which it can be compared with a commit. */
  comparableWorkTree(): FileSource {
    const linked = this.#checkout.isOn('symlinks')
      ? this.workTree()
      : withLinksRestored(this.workTree(), this.#view());
    const index = this.#isOn('sparsecheckout') && this.#index();
    return index
      ? withSparseRestored(linked, versionSource(index, this.#prefix, this.#disk), this.#view())
      : linked;
  }

  nextCommit(): NextCommit {
    const checkout = this.#checkout;
    const { snapshot, parents } = checkout.staged();
    const [changes, ...merged] = parents;
    const staged = new Version(
      { checkout, snapshot },
      (module, id) => commitOf(module, id) ?? indexOf(module),
    );
    const source = versionSource(staged, this.#prefix, this.#disk);
    const parentOf = (rows: readonly PathChange[]): Commit =>
      this.#parent(snapshot, rows, source.search);
    const workTree = new FileTree(path.join(checkout.top, this.#prefix), this.#disk);
    const isInWorkTree = (file: string): boolean => workTree.kind(file) !== undefined;
    return {
      source: { ...source, git: { ...source.git, isInWorkTree } },
      parents: once(() => [parentOf(changes), ...merged.map(parentOf)]),
      paths: this.#inProject(changes),
      redirects: changes.some(
        (row) =>
          REDIRECTING_MODE.test(row.mode ?? '') ||
          /link|submodule/.test(snapshot.at(row.path)?.kind ?? ''),
      ),
    };
  }

  /**
   * A parent commit, made by undoing the staged changes, so that a search can reuse its results for
   * the index.
   */
  #parent(index: Snapshot, rows: readonly PathChange[], search: Search): Commit {
    const checkout = this.#checkout;
    const sourceOf = (snapshot: Snapshot): VersionSource =>
      versionSource(new Version({ checkout, snapshot }, commitOf), this.#prefix, this.#disk);
    const undone = sourceOf(new Snapshot('').with(rows)).search;
    const inBoth: Search = {
      named: (name) => [...search.named(name), ...undone.named(name)],
      linksAndMaps: () => [...search.linksAndMaps(), ...undone.linksAndMaps()],
    };
    const source = { ...sourceOf(index.with(rows)), search: inBoth };
    return { source, paths: new Set(this.#inProject(rows)) };
  }

  #inProject(rows: readonly PathChange[]): string[] {
    return rows.map((row) => relativePath(this.#prefix, row.path));
  }

  /** The merge base with a ref, to be compared with the index or else with the work tree. */
  base(ref: string, isStaged: boolean): MergeBase {
    const sourceOf = isStaged ? versionSource : checkedOutSource;
    const changedIn = ({ checkout, commit = '' }: CheckoutSnapshot): string[] =>
      isStaged
        ? checkout.stagedSince(commit).map(({ path }) => path)
        : [...checkout.changedSince(commit), ...checkout.untracked()];
    const checkout = this.#checkout;
    const commit = mergeBase(checkout.top, ref, checkout.mergeHeads());
    const version = new Version({ checkout, commit, snapshot: checkout.commit(commit) }, commitOf);
    return {
      source: sourceOf(version, this.#prefix, this.#disk),
      paths: new Set(version.gather(changedIn).map((path) => relativePath(this.#prefix, path))),
      commitMessages: commitMessagesSince(checkout.top, commit),
    };
  }

  /** Of these files and links on disk, the ones whose content the index holds, under any name. */
  recoverable(files: readonly string[], tree: FileTree): Set<string> {
    if (!this.#index()) return new Set();
    const regular = files.filter((file) => tree.entry(file) === 'file');
    const ids = blobsOnDisk(tree.top, regular);
    const held = this.#checkout.index().ids();
    const links = files.filter((file) => tree.entry(file) === 'link');
    return new Set([
      ...regular.filter((_, index) => held.has(ids[index] ?? '')),
      ...links.filter((link) => this.#view().tracked(link) === 'link'),
    ]);
  }
}

/** The files and links at or below these paths that git could not bring back. */
export function unrecoverable(
  paths: readonly string[],
  tree: FileTree,
  repository?: Repository,
): string[] {
  const files = paths
    .filter((path) => tree.entry(path))
    .flatMap((path) => (tree.entry(path) === 'folder' ? tree.filesBelow(path) : path));
  const safe = repository?.recoverable(files, tree);
  // A folder that cannot be listed may hold anything.
  const closed = [...tree.unlistable.keys()].filter((dir) =>
    paths.some((path) => isWithin(path, dir)),
  );
  return [...files.filter((file) => !safe?.has(file)), ...closed];
}
