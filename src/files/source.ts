import type { TextFile } from '../model/index.js';

/** `other` is a FIFO, socket or device, which is never opened. */
export type EntryKind = 'file' | 'folder' | 'link' | 'other';

/**
 * Where files come from. Paths are relative to the project and pass through no link; following
 * links is `FileTree`'s job. Each method throws if it cannot answer.
 */
export interface FileSource {
  list(dir: string): ReadonlyMap<string, EntryKind>;
  read(path: string): Uint8Array;
  /** What `read` decodes to, if the source keeps that. */
  readonly text?: (path: string) => Omit<TextFile, 'path'> | undefined;
  size(path: string): number;
  readLink(path: string): string;
  isExecutable(path: string): boolean;
}
