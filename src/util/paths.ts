// Paths in the model are relative to the project, with `/`. The project itself is ''.
import { posix } from 'node:path';

/** Gives a project path as it is typed from the working folder. */
export type Display = (path: string) => string;

const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/;

export function joinPath(...parts: string[]): string {
  const plain = parts[0] === '' ? parts.slice(1).join('/') : parts.join('/');
  if (!NEEDS_NORMALISING.test(plain)) return plain;
  const joined = posix.join(...parts);
  const trimmed = joined.endsWith('/') ? joined.slice(0, -1) : joined;
  return trimmed === '.' ? '' : trimmed;
}

/** `joinPath` for a plain name, which needs no normalising. */
export function childPath(dir: string, name: string): string {
  return dir ? `${dir}/${name}` : name;
}

export function dirName(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function extension(path: string): string {
  return posix.extname(path).toLowerCase();
}

export function stem(path: string): string {
  return posix.parse(path).name;
}

export function isOutsideProject(path: string): boolean {
  return path === '..' || path.startsWith('../');
}

/** Whether `path` is `dir` or lies below it. */
export function isWithin(dir: string, path: string): boolean {
  if (dir === '') return !isOutsideProject(path);
  return path.startsWith(dir) && (path.length === dir.length || path[dir.length] === '/');
}

export function relativePath(fromDir: string, to: string): string {
  if (fromDir === '') return to;
  if (isWithin(fromDir, to)) return to.slice(fromDir.length + 1);
  const from = fromDir.split('/');
  const target = to ? to.split('/') : [];
  const shared = from.findIndex((name, index) => name !== target[index]);
  return [...from.slice(shared).map(() => '..'), ...target.slice(shared)].join('/');
}

/** The folders above a path, nearest first, ending with the project. */
export function ancestors(path: string): string[] {
  const found: string[] = [];
  for (let dir = path; dir !== '' && baseName(dir) !== '..';) found.push((dir = dirName(dir)));
  return found;
}

/** macOS keeps the attributes of `a.md` in a binary `._a.md` beside it, on disks that are not its own. */
export function isMarkdown(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path) && !path.startsWith('._', path.lastIndexOf('/') + 1);
}

/** Whether a file is a `SKILL.md`, in any case. */
export function hasMapName(path: string): boolean {
  return /(?:^|\/)skill\.md$/i.test(path);
}

/** What a file system that ignores case and Unicode form would compare. */
export function foldCase(path: string): string {
  return (/[^ -~]/.test(path) ? path.normalize('NFC') : path).toLowerCase();
}

export function percentDecoded(text: string): string {
  try {
    return text.includes('%') ? decodeURIComponent(text) : text;
  } catch {
    return text; // A bare `%` is part of the name.
  }
}
