import type { IgnorePattern, TextFile } from '../model/index.js';

/** `other` is a FIFO, socket or device, which is never opened. */
export type EntryKind = 'file' | 'folder' | 'link' | 'other';

/** What a file's bytes say, whatever its path. */
export type Decoded = Omit<TextFile, 'path'>;

/**
 * Where files come from. Paths are relative to the project and pass through no link; following
 * links is `FileTree`'s job. Each method throws if it cannot answer.
 */
export interface FileSource {
  readonly list: (dir: string) => ReadonlyMap<string, EntryKind>;
  readonly read: (path: string) => Uint8Array;
  /** What `read` decodes to, if the source keeps that. */
  readonly text?: (path: string) => Decoded | undefined;
  /** A file in pieces, each good until the next is read, if the source need not hold it whole. */
  readonly chunks?: (path: string) => Iterable<Uint8Array> | undefined;
  readonly size: (path: string) => number;
  readonly readLink: (path: string) => string;
  readonly isExecutable: (path: string) => boolean;
  /** Absent where there is no repository. */
  readonly git?: GitView;
  /** Present if the source can search without listing every folder. */
  readonly search?: Search;
}

export type TrackedKind = 'file' | 'executable' | 'link' | 'folder' | 'submodule';

/** What git knows of a source's paths. git is not run until something is asked. */
export interface GitView {
  /** Where the project is in its repository: `''` at the top. */
  readonly prefix: string;
  /** False if git is missing, or refuses the repository. It then tracks nothing. */
  readonly isAvailable: () => boolean;
  /** git's words, if it was asked and could not read the repository. */
  readonly refusal?: () => string | undefined;
  readonly tracked: (path: string) => TrackedKind | undefined;
  /** Whether `git add` would record a file's run bit (`core.fileMode`). */
  readonly seesRunBit: () => boolean;
  /** For the work tree: whether a file's CRLF is more than this checkout's conversion. */
  readonly shipsCrlf?: (path: string) => boolean;
  /** For the index: whether the work tree has something at a path. */
  readonly isInWorkTree?: (path: string) => boolean;
  /** Whether a `.gitignore` keeps out a path that is on disk and not tracked. */
  readonly isIgnoredOnDisk?: (path: string) => boolean | undefined;
  /** For the work tree: a sparse checkout may leave the path out, or its submodule was never fetched. */
  readonly mayBeAbsent?: (path: string) => boolean;
  /** For the work tree: a sparse checkout leaves out the path, or something below it. */
  readonly isPartlyCheckedOut?: (path: string) => boolean;
  /** For the work tree: any list keeps this untracked path out of git, the user's own lists included. */
  readonly isPrivate?: (path: string) => boolean;
  /** For the work tree: those of these new paths that the user's own ignore lists keep out. */
  readonly exclusions?: (paths: readonly string[]) => Exclusion[];
}

/** A match in `.git/info/exclude` or the global ignore file, whose `file` is as git names it. */
export interface Exclusion extends IgnorePattern {
  readonly path: string;
}

export interface Search {
  /** Every file and folder with this name. Both lists may also hold paths that are not there. */
  named(name: string): string[];
  /** Every symbolic link, and every file named `SKILL.md` in any case. */
  linksAndMaps(): string[];
}
