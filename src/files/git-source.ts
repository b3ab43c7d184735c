import { ancestors, isOutsideProject, quote, SkillsError } from '../util/index.js';
import { diskSource } from './disk.js';
import { type Blob, blobStore, LINK_MODE } from './git-blobs.js';
import { git, intendedPaths, records } from './git.js';
import { listingsOf, notFound } from './listings.js';
import type { EntryKind, FileSource } from './source.js';

const SUBMODULE_MODE = '160000';
/** How its id starts, under SHA-1 and SHA-256. */
const EMPTY_BLOB = /^(?:e69de29bb2d1|473a0f4c3be8)/;

/** The project as it is in a commit. */
export function revisionSource(top: string, commit: string): FileSource {
  const blobs = records(git(top, ['ls-tree', '-r', '-z', commit])).map((row) => {
    const [mode = '', , id = ''] = row.split(/[ \t]/, 3);
    return { path: row.slice(row.indexOf('\t') + 1), mode, id };
  });
  return blobSource(top, blobs);
}

/** The project as the next commit would have it. */
export function indexSource(top: string): FileSource {
  const blobs = records(git(top, ['ls-files', '--stage', '-z'])).map((row) => {
    const [mode = '', id = '', stage] = row.split(/[ \t]/, 3);
    const path = row.slice(row.indexOf('\t') + 1);
    if (stage === '0') return { path, mode, id };
    throw new SkillsError(
      `${quote(path)} has a merge conflict. Resolve it, and stage the result.`,
      { code: 'git' },
    );
  });
  // After `git add --intent-to-add` the index lists an empty file that the commit will not have.
  const hasEmpty = blobs.some(({ id }) => EMPTY_BLOB.test(id));
  const intended = hasEmpty ? intendedPaths(top) : new Set();
  return blobSource(
    top,
    blobs.filter(({ path }) => !intended.has(path)),
  );
}

function blobSource(top: string, entries: readonly Blob[]): FileSource {
  const blobs = new Map(
    entries.filter(({ mode }) => mode !== SUBMODULE_MODE).map((blob) => [blob.path, blob]),
  );
  const submodules = new Set(
    entries.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path }) => path),
  );
  const listings = listingsOf(entries.map(({ path, mode }) => [path, kindOf(mode)]));
  const store = blobStore(top, [...blobs.values()]);
  const blobAt = (path: string): Blob => blobs.get(path) ?? notFound(path);

  // git holds nothing of a submodule's files, or of those outside the project.
  const disk = diskSource(top);
  const isOnDisk = (path: string): boolean =>
    isOutsideProject(path) ||
    (submodules.size > 0 && [path, ...ancestors(path)].some((dir) => submodules.has(dir)));

  return {
    list: (dir) => (isOnDisk(dir) ? disk.list(dir) : (listings.get(dir) ?? notFound(dir))),
    read: (path) => (isOnDisk(path) ? disk.read(path) : store.read(blobAt(path))),
    size: (path) => (isOnDisk(path) ? disk.size(path) : store.size(blobAt(path))),
    readLink: (path) =>
      isOnDisk(path) ? disk.readLink(path) : store.read(blobAt(path)).toString(),
    isExecutable: (path) => blobs.get(path)?.mode === '100755',
  };
}

function kindOf(mode: string): EntryKind {
  if (mode === LINK_MODE) return 'link';
  return mode === SUBMODULE_MODE ? 'folder' : 'file';
}
