import { isAbsolute } from 'node:path';
import type { TextFile } from '../model/index.js';
import {
  baseName,
  childPath,
  dirName,
  foldCase,
  formatNumber,
  isOutsideProject,
  joinPath,
  memoize,
  quote,
  reasonOf,
  SkillsError,
  unlessFailing,
} from '../util/index.js';
import { isDrive, projectPath } from './native-paths.js';
import { decode, unreadable } from './encoding.js';
import { fileError } from './errors.js';
import type { EntryKind, FileSource } from './source.js';

export interface Resolved {
  /** The path through no link. */
  readonly real: string;
  readonly kind: Exclude<EntryKind, 'link'>;
}

export const LARGEST_TEXT = 1024 * 1024;
const LARGEST_WHOLE = 64 * 1024;
export const LONGEST_PATH = 1024;
const MOST_LINK_HOPS = 40;

/**
 * A cached view of a source that follows links. Names are matched against listings, never by the
 * file system, so that case matters on every OS.
 */
export class FileTree {
  /** Why each folder that could not be listed could not be. */
  readonly unlistable = new Map<string, string>();
  readonly #resolved = new Map<string, Resolved>();

  readonly #listReal = memoize((dir: string): ReadonlyMap<string, EntryKind> => {
    try {
      return this.source.list(dir);
    } catch (error) {
      this.unlistable.set(dir, reasonOf(error));
      return new Map();
    }
  });

  readonly #spellings = memoize(
    (dir: string) =>
      new Map([...this.list(dir).keys()].sort().map((name) => [foldCase(name), name])),
  );

  /** @param top The project's absolute path. */
  constructor(
    readonly top: string,
    readonly source: FileSource,
  ) {}

  list(dir: string): ReadonlyMap<string, EntryKind> {
    const found = this.resolve(dir);
    return found?.kind === 'folder' ? this.#listReal(found.real) : new Map();
  }

  /** The paths of a folder's entries. */
  pathsIn(dir: string): string[] {
    return [...this.list(dir).keys()].map((name) => childPath(dir, name));
  }

  /** Every file and link below a folder, sorted, through no further link. */
  filesBelow(dir: string, isWanted: (name: string) => boolean = () => true): string[] {
    return this.pathsIn(dir)
      .filter((path) => isWanted(baseName(path)))
      .sort()
      .flatMap((path) => (this.entry(path) === 'folder' ? this.filesBelow(path, isWanted) : path));
  }

  /** What the last name of a path is, without following it. */
  entry(path: string): EntryKind | undefined {
    return this.list(dirName(path)).get(baseName(path));
  }

  kind(path: string): 'file' | 'folder' | undefined {
    const kind = this.resolve(path)?.kind;
    return kind === 'other' ? 'file' : kind;
  }

  linkTarget(path: string): string | undefined {
    const dir = this.resolve(dirName(path));
    if (!dir || this.entry(path) !== 'link') return undefined;
    return unlessFailing(() => this.source.readLink(childPath(dir.real, baseName(path))));
  }

  resolve(path: string, hops = 0): Resolved | undefined {
    const known = this.#resolved.get(path);
    if (known) return known;
    if (path.length > LONGEST_PATH || hops > MOST_LINK_HOPS) return undefined;
    const found = this.#follow(path, hops);
    // Most paths that text mentions are not there, and are asked about once.
    if (found) this.#resolved.set(path, found);
    return found;
  }

  /** The name in a folder that is this one, once case and Unicode form are ignored. */
  spelling(dir: string, name: string): string | undefined {
    return this.#spellings(dir).get(foldCase(name));
  }

  /** The path as the file system spells it, if it exists once case and Unicode form are ignored. */
  respell(path: string): string | undefined {
    if (path.length > LONGEST_PATH) return undefined;
    if (this.resolve(path)) return path;
    const dir = this.respell(dirName(path));
    if (dir === undefined) return undefined;
    const exact = childPath(dir, baseName(path));
    const name = this.resolve(exact) ? baseName(path) : this.spelling(dir, baseName(path));
    return name !== undefined && this.resolve(childPath(dir, name))
      ? childPath(dir, name)
      : undefined;
  }

  /**
   * Never throws: a file that cannot be read says why in `unreadable`.
   * @param isKept Whether the source may keep the text for the next time.
   */
  readText(path: string, largest = LARGEST_TEXT, isKept = true): TextFile {
    const { real, kind } = this.resolve(path) ?? {};
    if (real === undefined) return { path, ...unreadable('does not exist') };
    if (kind !== 'file') return { path, ...unreadable('is not a regular file') };
    try {
      const size = this.source.size(real);
      if (size <= largest)
        return {
          path,
          ...((isKept && this.source.text?.(real)) || decode(this.source.read(real))),
        };
      const excess = `is ${formatNumber(size)} bytes, over the limit of ${largest / 2 ** 20} MiB`;
      return { path, ...unreadable(excess, 'limit') };
    } catch (error) {
      return { path, ...unreadable(`cannot be read: ${reasonOf(error)}`) };
    }
  }

  /** Like `readText`, but the source does not keep the text. */
  readTextOnce(path: string): TextFile {
    return this.readText(path, LARGEST_TEXT, false);
  }

  /** Empty for what is not a regular file. */
  readBytes(path: string): Buffer {
    const found = this.resolve(path);
    try {
      const bytes = found?.kind === 'file' ? this.source.read(found.real) : new Uint8Array();
      return asBuffer(bytes);
    } catch (error) {
      throw cannotRead(path, error);
    }
  }

  /** A file in pieces, each good until the next is read. A small one is a single piece. */
  *readChunks(path: string): Generator<Buffer> {
    const real = this.size(path) > LARGEST_WHOLE ? this.resolve(path)?.real : undefined;
    try {
      const chunks = real === undefined ? undefined : this.source.chunks?.(real);
      for (const chunk of chunks ?? [this.readBytes(path)]) yield asBuffer(chunk);
    } catch (error) {
      throw error instanceof SkillsError ? error : cannotRead(path, error);
    }
  }

  size(path: string): number {
    const found = this.resolve(path);
    // For a file that cannot be read, `readText` gives the reason.
    return found?.kind === 'file' ? (unlessFailing(() => this.source.size(found.real)) ?? 0) : 0;
  }

  #follow(path: string, hops: number): Resolved | undefined {
    const name = baseName(path);
    if (path === '' || name === '..' || (isDrive(name) && isOutsideProject(path)))
      return { real: path, kind: 'folder' };
    const parent = this.resolve(dirName(path), hops);
    if (parent?.kind !== 'folder') return undefined;

    const real = this.#canonical(childPath(parent.real, name));
    const kind = this.#listReal(parent.real).get(name);
    if (kind !== 'link') return kind && { real, kind };
    const target = unlessFailing(() => this.source.readLink(real));
    if (target === undefined) return undefined;
    const next = isAbsolute(target) ? projectPath(this.top, target) : joinPath(parent.real, target);
    return this.resolve(next, hops + 1);
  }

  /** A path that leaves the project may come back into it. */
  #canonical(path: string): string {
    return isOutsideProject(path) ? projectPath(this.top, path) : path;
  }
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function cannotRead(path: string, cause: unknown): SkillsError {
  return fileError(`Cannot read ${quote(path)}: ${reasonOf(cause)}.`, cause);
}
