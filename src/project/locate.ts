import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { CONFIG_NAME } from '../config/config.js';
import { folderHolding } from '../files/disk.js';
import {
  contains,
  projectPath,
  realPath,
  throughNoLink,
  typedPath,
} from '../files/native-paths.js';
import { groupBy, notFoundError, quote, SkillsError, unlessFailing } from '../util/index.js';

/** A project, and the paths in it that were asked for. None means all of it. */
export interface Target {
  readonly top: string;
  readonly paths: readonly string[];
  /** Some path is a folder, so finding no skill is a failure. Hooks pass any file that changed. */
  readonly expectsSkills: boolean;
}

/** Groups path arguments by the project that each is in. */
export function locateTargets(cwd: string, args: readonly string[]): [Target, ...Target[]] {
  if (!fs.existsSync(cwd)) throw notFoundError(`No such folder: ${quote(cwd)}.`);
  const here = realPath(cwd);
  const home = markedAbove(here) ?? here;
  const located = args
    .flatMap((arg) => expandGlob(arg, here))
    .map((arg) => {
      const file = existingPath(here, arg);
      const isFolder = fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? false;
      const dir = isFolder ? file : path.dirname(file);
      const top = topOf(dir, home);
      return { top, isFolder, path: projectPath(top, file) };
    });

  const [first = { top: home, paths: [], expectsSkills: true }, ...rest] = [
    ...groupBy(located, ({ top }) => top),
  ].map(([top, group]): Target => ({
    top,
    paths: group.map((each) => each.path),
    expectsSkills: group.some(({ isFolder }) => isFolder),
  }));
  return [first, ...rest];
}

/** For a file that need not exist yet, by its absolute path. */
export function locateUnsaved(cwd: string, file: string): Target {
  const dir = throughNoLink(path.dirname(file));
  const top = topOf(dir, locateTarget(cwd).top);
  return {
    top,
    paths: [projectPath(top, path.join(dir, path.basename(file)))],
    expectsSkills: false,
  };
}

/** @param home The working folder's project. */
function topOf(dir: string, home: string): string {
  return markedAbove(dir) ?? (contains(home, dir) ? home : (skillAbove(dir) ?? dir));
}

/** For commands whose result is about one project. */
export function locateTarget(cwd: string, args: readonly string[] = []): Target {
  const [target, other] = locateTargets(cwd, args);
  if (other)
    throw new SkillsError(
      `These paths are in different projects, ${quote(target.top)} and ${quote(other.top)}. Give one project at a time.`,
    );
  return target;
}

/**
 * Resolves the linked folders in a path. A link that is named itself stays a link, unless it leads
 * to a whole project.
 */
function existingPath(cwd: string, arg: string): string {
  const absolute = typedPath(cwd, arg);
  try {
    const file = path.join(realPath(path.dirname(absolute)), path.basename(absolute));
    const isFolderLink =
      fs.lstatSync(file).isSymbolicLink() &&
      fs.statSync(file, { throwIfNoEntry: false })?.isDirectory();
    return isFolderLink && !markedAbove(path.dirname(file)) ? realPath(file) : file;
  } catch {
    throw notFoundError(`No such file or folder: ${quote(arg)}.`);
  }
}

/** The top of the project that a folder is in, if a file marks one. */
export function markedAbove(dir: string): string | undefined {
  return folderHolding([CONFIG_NAME, '.git'], dir);
}

export function skillAbove(dir: string): string | undefined {
  return folderHolding(['SKILL.md', 'skill.md'], dir);
}

/**
 * The paths that an argument with `*` or `?` stands for, since cmd and PowerShell pass such an
 * argument on as it is. One that names a file, or matches none, is left alone.
 */
function expandGlob(arg: string, cwd: string): string[] {
  const matches = /[*?]/.test(arg) ? matching(typedPath(cwd, arg)) : [];
  return matches.length > 0 ? matches : [arg];
}

function matching(pattern: string): string[] {
  if (fs.existsSync(pattern)) return [pattern];
  if (!/[*?]/.test(pattern)) return [];
  const isMatch = picomatch(path.basename(pattern), { nocase: process.platform === 'win32' });
  return matching(path.dirname(pattern)).flatMap((dir) =>
    (unlessFailing(() => fs.readdirSync(dir)) ?? [])
      .filter((name) => isMatch(name))
      .map((name) => path.join(dir, name)),
  );
}
