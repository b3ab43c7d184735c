import {
  ancestors,
  baseName,
  isMarkdown,
  isOutsideProject,
  once,
  quote,
  SkillsError,
} from '../kit/index.js';
import { diskSource } from './disk.js';
import { git, intendedPaths, records } from './git.js';
import { listingsOf, notFound } from './listings.js';
import type { EntryKind, FileSource } from './source.js';

interface Blob {
  readonly path: string;
  readonly mode: string;
  readonly id: string;
}

const LINK_MODE = '120000';
const SUBMODULE_MODE = '160000';
/** How its id starts, under SHA-1 and SHA-256. */
const EMPTY_BLOB = /^(?:e69de29bb2d1|473a0f4c3be8)/;
const LARGEST_PREFETCHED = 1024 * 1024;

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
    throw new SkillsError(`${quote(path)} has a merge conflict. Resolve it, and stage the result.`);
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

/**
 * Reads blobs a batch at a time, since a git process per file would cost more than the lint.
 * A batch holds the files that are needed together, and the rest of a repository is never read.
 */
function blobStore(
  top: string,
  blobs: readonly Blob[],
): { read(blob: Blob): Buffer; size(blob: Blob): number } {
  const skillDirs = once(
    () =>
      new Set(
        blobs
          .filter(({ path }) => /^skill\.md$/i.test(baseName(path)))
          .map(({ path }) => ancestors(path)[0]),
      ),
  );
  const batchOf = ({ path, mode }: Blob): string => {
    if (
      mode === LINK_MODE ||
      /(?:^|\/)(?:skill\.md|\.gitignore|\.skills[^/]*|agents\.md|claude\.md|\.\w+-plugin\/.*)$/i.test(
        path,
      )
    )
      return 'discovery';
    if (!ancestors(path).some((dir) => skillDirs().has(dir)))
      return isMarkdown(path) ? 'other Markdown' : path;
    return isMarkdown(path) ? 'Atlas Markdown' : 'Atlas';
  };
  const batches = once(() => new Map(blobs.map((blob) => [blob, batchOf(blob)])));
  const batchWith = (blob: Blob): Blob[] =>
    blobs.filter((other) => batches().get(other) === batches().get(blob));

  const sizes = new Map<string, number>();
  const contents = new Map<string, Buffer>();
  const request = (option: string, wanted: readonly Blob[]): Buffer =>
    git(top, ['cat-file', option], wanted.map(({ id }) => `${id}\n`).join(''));

  const size = (blob: Blob): number => {
    if (!sizes.has(blob.id)) {
      for (const row of request('--batch-check', batchWith(blob)).toString().split('\n')) {
        const [id = '', , bytes] = row.split(' ');
        if (bytes) sizes.set(id, Number(bytes));
      }
    }
    return sizes.get(blob.id) ?? notFound(blob.path);
  };

  const read = (blob: Blob): Buffer => {
    if (!contents.has(blob.id)) {
      const isSmall = ({ id }: Blob): boolean => (sizes.get(id) ?? Infinity) <= LARGEST_PREFETCHED;
      const wanted = size(blob) <= LARGEST_PREFETCHED ? batchWith(blob).filter(isSmall) : [blob];
      const output = request('--batch', wanted);
      let offset = 0;
      for (const each of wanted) {
        const start = output.indexOf('\n', offset) + 1;
        contents.set(each.id, output.subarray(start, start + size(each)));
        offset = start + size(each) + 1;
      }
    }
    return contents.get(blob.id) ?? notFound(blob.path);
  };
  return { read, size };
}
