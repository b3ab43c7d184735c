import fs from 'node:fs';
import path from 'node:path';
import { nativePath, toPosix } from './native-paths.js';
import { isOutsideProject, unlessFailing } from '../util/index.js';
import type { EntryKind, FileSource } from './source.js';

const CHUNK_BYTES = 64 * 1024;

export function diskSource(top: string): FileSource {
  const absolute = (file: string): string =>
    isOutsideProject(file) || path.isAbsolute(file) ? nativePath(top, file) : `${top}/${file}`;
  return {
    list: (dir) =>
      new Map(
        fs
          .readdirSync(absolute(dir), { withFileTypes: true })
          .map((entry) => [entry.name, kindOf(entry, absolute(dir))]),
      ),
    read: (file) => fs.readFileSync(absolute(file)),
    chunks: (file) => chunksOf(absolute(file)),
    size: (file) => fs.statSync(absolute(file)).size,
    readLink: (file) => toPosix(fs.readlinkSync(absolute(file))),
    isExecutable: (file) => (fs.statSync(absolute(file)).mode & 0o100) !== 0,
  };
}

/** Each chunk is overwritten by the next. */
export function* chunksOf(file: string): Generator<Buffer> {
  const descriptor = fs.openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let length; (length = fs.readSync(descriptor, buffer)) > 0;)
      yield buffer.subarray(0, length);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** What is at a path, if anything is. A link is not followed. */
export function entryAt(file: string): fs.Stats | undefined {
  return unlessFailing(() => fs.lstatSync(file));
}

/** The nearest folder, from `dir` upward, that holds one of these names. */
export function folderHolding(names: readonly string[], dir: string): string | undefined {
  if (names.some((name) => fs.existsSync(path.join(dir, name)))) return dir;
  return path.dirname(dir) === dir ? undefined : folderHolding(names, path.dirname(dir));
}

/** The top of the checkout that a folder is in. */
export function repositoryAbove(dir: string): string | undefined {
  return folderHolding(['.git'], dir);
}

function kindOf(listed: fs.Dirent, dir: string): EntryKind {
  // Windows lists every reparse point as a link, even a plain file that OneDrive keeps.
  const entry =
    (listed.isSymbolicLink() ? entryAt(path.join(dir, listed.name)) : undefined) ?? listed;
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}
