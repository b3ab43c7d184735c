// The one place where the system's paths meet the model's. Windows and macOS open a file by a name
// in any case or Unicode form, and Windows has drives. The model has one spelling, and one tree.
import fs from 'node:fs';
import os from 'node:os';
import path, { type PlatformPath } from 'node:path';
import { foldCase, isOutsideProject, unlessFailing } from '../util/index.js';

/** No file on Windows has such a name: `C:` for a drive, `||server|share` for a network share. */
const DRIVE_NAME = /^(?:[A-Z]:|\|\|.+)$/;

/**
 * The conversions for one system. The model takes drives for folders that lie side by side, so
 * from `D:\app` the folder `C:\Users` is `../../C:/Users`, and is outside the project like any other.
 */
export class NativePaths {
  constructor(private readonly path: PlatformPath) {}

  readonly isDrive = (name: string): boolean => this.path.sep === '\\' && DRIVE_NAME.test(name);

  readonly toPosix = (native: string): string => native.replaceAll(this.path.sep, '/');

  /** The absolute path of a file of the model. */
  readonly nativePath = (top: string, file: string): string => {
    const [, first = '', rest = ''] = /^(?:\.\.\/)+([^/]+)(.*)/s.exec(file) ?? [];
    return this.isDrive(first)
      ? this.path.resolve(`${first.replaceAll('|', '\\')}\\`, `.${rest}`)
      : this.path.resolve(top, file);
  };

  /** A native path, as the model writes it. */
  readonly projectPath = (top: string, native: string): string => {
    const relative = this.path.relative(top, this.nativePath(top, native));
    const { root } = this.path.parse(relative);
    if (root === '') return this.toPosix(relative);
    const namesIn = (file: string): string[] =>
      file.slice(this.path.parse(file).root.length).split('\\').filter(Boolean);
    const drive = root.replace(/\\$/, '').replace(/^.:/, (letter) => letter.toUpperCase());
    const up = namesIn(top).map(() => '..');
    return [...up, '..', drive.replaceAll('\\', '|'), ...namesIn(relative)].join('/');
  };

  /** A file of the model as a user would type it in `cwd`, which on another drive is in full. */
  readonly displayPath = (cwd: string, top: string, file: string): string =>
    this.toPosix(this.path.relative(cwd, this.nativePath(top, file))) || '.';
}

export const { isDrive, toPosix, nativePath, projectPath, displayPath } = new NativePaths(path);

/** The path through no link, as the disk spells it. Plain `realpathSync` keeps what was typed. */
export function realPath(file: string): string {
  return fs.realpathSync.native(file);
}

/** The real path of a file that need not exist yet. */
export function throughNoLink(file: string): string {
  const parent = path.dirname(file);
  if (fs.existsSync(file)) return realPath(file);
  return parent === file ? file : path.join(throughNoLink(parent), path.basename(file));
}

/** The absolute path that a user means by an argument. Its links are not followed. */
export function typedPath(cwd: string, typed: string): string {
  // cmd leaves `~` alone, and so does any shell in `--to=~/skills`.
  const expanded = typed.replace(/^~(?=$|[/\\])/, () => os.homedir());
  return asOnDisk(path.resolve(cwd, expanded));
}

/** Gives each name that exists the spelling that its folder lists. */
export function asOnDisk(file: string): string {
  const [parent, name] = [path.dirname(file), path.basename(file)];
  if (parent === file) return file.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  const dir = asOnDisk(parent);
  const exists = unlessFailing(() => fs.lstatSync(path.join(dir, name))) !== undefined;
  const listed = (exists ? unlessFailing(() => fs.readdirSync(dir)) : undefined) ?? [];
  const spelling = listed.includes(name)
    ? name
    : listed.find((each) => foldCase(each) === foldCase(name));
  return path.join(dir, spelling ?? name);
}

/** Whether an absolute path is the folder `outer`, or lies below it. */
export function contains(outer: string, inner: string): boolean {
  return !isOutsideProject(projectPath(outer, inner));
}
