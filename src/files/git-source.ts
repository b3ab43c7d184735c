// Sources for what git holds. They cover the whole repository, since a skill may point out of its project.
import { isOutsideProject, joinPath, memoize, relativePath } from '../util/index.js';
import { decode } from './encoding.js';
import type { BlobStore } from './git-blobs.js';
import { Snapshot } from './git-snapshot.js';
import type { CheckoutSnapshot, Version } from './git-version.js';
import { notFound } from './errors.js';
import { type FileContents, routed } from './routed.js';
import type { EntryKind, FileSource, GitView, TrackedKind } from './source.js';
import { LARGEST_TEXT } from './tree.js';

const ENTRY_KINDS: Record<TrackedKind, EntryKind> = {
  file: 'file',
  executable: 'file',
  link: 'link',
  folder: 'folder',
  submodule: 'folder',
};

/** A project path as its repository knows it. `prefix` is the project's folder in the repository. */
export function inRepository(prefix: string, path: string): string {
  return prefix ? joinPath(prefix, path) : path;
}

export type VersionSource = FileSource & Required<Pick<FileSource, 'git' | 'search'>>;

/**
 * The project as an index or a commit has it. Only what lies outside the repository comes from the disk.
 * @param readAhead The files of a checkout that are worth fetching from git along with one that is needed.
 */
export function versionSource(
  version: Version,
  prefix: string,
  disk: FileSource,
  readAhead = (part: CheckoutSnapshot): Snapshot => part.snapshot,
): VersionSource {
  const at = (path: string): ReturnType<Version['at']> => version.at(inRepository(prefix, path));
  const isBeyond = (path: string): boolean => isOutsideProject(inRepository(prefix, path));
  const fromBlob =
    <Method extends 'read' | 'text' | 'chunks' | 'size'>(method: Method) =>
    (path: string) => {
      const { part, entry } = at(path) ?? notFound(path);
      const others = entry.kind === 'link' ? part.snapshot : readAhead(part);
      return part.checkout.blobs[method](entry, others) as ReturnType<BlobStore[Method]>;
    };
  const search = (find: (snapshot: Snapshot) => string[]): string[] =>
    version
      .gather(({ snapshot }) => find(snapshot))
      .map((path) => relativePath(prefix, path))
      .filter((path) => path !== '' && !isOutsideProject(path));

  const stored: FileContents = {
    read: fromBlob('read'),
    text: fromBlob('text'),
    chunks: fromBlob('chunks'),
    size: fromBlob('size'),
    readLink: (path) => fromBlob('text')(path).text,
    isExecutable: (path) => at(path)?.entry.kind === 'executable',
  };

  return {
    ...routed((path) => (isBeyond(path) ? disk : stored)),
    list: memoize((dir: string) => {
      if (isBeyond(dir)) return disk.list(dir);
      const entries = [...version.list(inRepository(prefix, dir))];
      return new Map(entries.map(([name, { kind }]) => [name, ENTRY_KINDS[kind]]));
    }),
    git: {
      prefix,
      isAvailable: () => true,
      tracked: (path) => at(path)?.entry.kind,
      seesRunBit: () => true,
    },
    search: {
      named: memoize((name: string) => search((snapshot) => snapshot.named(name))),
      linksAndMaps: () =>
        search((snapshot) => [...snapshot.links(), ...snapshot.maps()].map(({ path }) => path)),
    },
  };
}

/**
 * A commit as it would be checked out here, to be compared with the work tree. A file that has not
 * changed is the work tree's own, so it is read once, and with the same line endings and filters.
 */
export function checkedOutSource(
  version: Version,
  prefix: string,
  disk: FileSource,
): VersionSource {
  const changedIn = memoize(({ checkout, commit = '', snapshot }: CheckoutSnapshot) =>
    new Snapshot('').with(
      [...checkout.changedSince(commit)].flatMap((path) => {
        const entry = snapshot.at(path);
        return entry?.kind === 'file' || entry?.kind === 'executable'
          ? { ...entry, mode: '100644' }
          : [];
      }),
    ),
  );
  const stored = versionSource(version, prefix, disk, changedIn);
  // The commit knows its own links and run bits better than the disk does.
  const { readLink, isExecutable } = stored;
  const withCrlf = memoize(({ checkout, commit = '' }: CheckoutSnapshot) =>
    checkout.checkedOutWithCrlf([...checkout.changedSince(commit)]),
  );

  const sourceOf = memoize((path: string): FileContents => {
    const { part, entry } = version.at(inRepository(prefix, path)) ?? {};
    if (!part?.commit || !entry || part.checkout.index().at(entry.path)?.isUnwatched) return stored;
    if (!part.checkout.changedSince(part.commit).has(entry.path)) return disk;
    if (!withCrlf(part).has(entry.path) || stored.size(path) > LARGEST_TEXT) return stored;
    const blob = Buffer.from(stored.read(path));
    // git leaves binary files alone, and those that were committed with CRLF.
    if (blob.includes(0) || blob.includes('\r')) return stored;
    const content = Buffer.from(blob.toString('latin1').replaceAll('\n', '\r\n'), 'latin1');
    return { read: () => content, size: () => content.length, readLink, isExecutable };
  });

  return { ...stored, ...routed(sourceOf), readLink, isExecutable };
}

/** With `core.symlinks=false`, git checks a link out as a file that holds its target. */
export function withLinksRestored(disk: FileSource, git: GitView): FileSource {
  const standIns = new Set<string>();
  const restore = (dir: string, [name, kind]: [string, EntryKind]): [string, EntryKind] => {
    const path = joinPath(dir, name);
    if (kind !== 'file' || git.tracked(path) !== 'link') return [name, kind];
    standIns.add(path);
    return [name, 'link'];
  };
  return {
    ...disk,
    list: memoize(
      (dir: string) => new Map([...disk.list(dir)].map((entry) => restore(dir, entry))),
    ),
    readLink: (path) => (standIns.has(path) ? decode(disk.read(path)).text : disk.readLink(path)),
  };
}

/** The work tree, with what a sparse checkout leaves out taken from the index. */
export function withSparseRestored(disk: FileSource, index: FileSource, git: GitView): FileSource {
  const restored = new Set<string>();
  return {
    ...disk,
    ...routed((path) => (restored.has(path) ? index : disk)),
    list: memoize((dir: string) => {
      const listing = new Map(restored.has(dir) ? [] : disk.list(dir));
      for (const [name, kind] of index.list(dir)) {
        const path = joinPath(dir, name);
        if (listing.has(name) || !git.mayBeAbsent?.(path)) continue;
        restored.add(path);
        listing.set(name, kind);
      }
      return listing;
    }),
  };
}
