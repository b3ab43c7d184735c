import fs from 'node:fs';
import path from 'node:path';
import { isOutsideProject } from '../util/index.js';
import type { EntryKind, FileSource } from './source.js';

export function diskSource(top: string): FileSource {
  const absolute = (file: string): string =>
    isOutsideProject(file) || path.isAbsolute(file) ? path.resolve(top, file) : `${top}/${file}`;
  return {
    list: (dir) =>
      new Map(
        fs
          .readdirSync(absolute(dir), { withFileTypes: true })
          .map((entry) => [entry.name, kindOf(entry)]),
      ),
    read: (file) => fs.readFileSync(absolute(file)),
    size: (file) => fs.statSync(absolute(file)).size,
    readLink: (file) => toPosix(fs.readlinkSync(absolute(file))),
    isExecutable: (file) => (fs.statSync(absolute(file)).mode & 0o100) !== 0,
  };
}

function kindOf(entry: fs.Dirent): EntryKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

export function toPosix(nativePath: string): string {
  return path.sep === '/' ? nativePath : nativePath.replaceAll(path.sep, '/');
}

/** A native path, as the model writes it. */
export function projectPath(top: string, nativePath: string): string {
  return toPosix(path.relative(top, path.resolve(top, nativePath)));
}
