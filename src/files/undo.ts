// How to take back each change of the writer. These are data, so that a later run can read them.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { quote, unlessFailing } from '../util/index.js';
import { chunksOf, entryAt } from './disk.js';
import { toPosix } from './native-paths.js';
import { renameFile } from './rename.js';

/**
 * Each is recorded before its change is made, so undoing one first checks that the change is there.
 * Paths are absolute.
 */
export type Undo = { readonly file: string } & (
  | { readonly kind: 'temporary' | 'folder' }
  | { readonly kind: 'link'; readonly target: string }
  | { readonly kind: 'mode'; readonly mode: number }
  | { readonly kind: 'move'; readonly to: string }
  /** `hash` is of what was written. `before` is the content that it replaced, in base64. */
  | { readonly kind: 'write'; readonly hash: string; readonly before?: string }
  /** Every step was made, and what was set aside at `file` only waits to be deleted. */
  | { readonly kind: 'discard' }
);

/** Deletes what a finished job set aside, or else undoes the job. Returns the reason for each failure. */
export function settle(journal: readonly Undo[]): string[] {
  const discards = journal.filter(({ kind }) => kind === 'discard');
  return (discards.length > 0 ? discards : journal.toReversed()).flatMap((undo) => {
    try {
      takeBack(undo);
      return [];
    } catch (error) {
      return error instanceof Error ? error.message : String(error);
    }
  });
}

function takeBack(undo: Undo): void {
  const { file } = undo;
  const present = entryAt(file);
  switch (undo.kind) {
    case 'temporary':
    case 'discard':
      if (present) fs.rmSync(file, { recursive: true });
      return;
    case 'folder':
      if (present?.isDirectory()) fs.rmdirSync(file);
      return;
    case 'link':
      if (present?.isSymbolicLink() && toPosix(fs.readlinkSync(file)) === undo.target)
        fs.unlinkSync(file);
      return;
    case 'mode':
      if (present) fs.chmodSync(file, undo.mode);
      return;
    case 'move':
      if (!entryAt(undo.to)) return;
      if (present && !isSameEntry(file, undo.to))
        throw new Error(`${quote(file)} was made anew, so the old one stays at ${quote(undo.to)}`);
      return renameFile(undo.to, file);
    case 'write':
      if (present) takeBackWrite(undo);
  }
}

function takeBackWrite({ file, hash, before }: Extract<Undo, { kind: 'write' }>): void {
  const content = before === undefined ? undefined : Buffer.from(before, 'base64');
  if (content?.equals(fs.readFileSync(file))) return;
  if (hashOf(chunksOf(file)) !== hash)
    throw new Error(`${quote(file)} was edited since, so it stays as it is`);
  if (!content) return fs.unlinkSync(file);
  const temporary = temporaryBeside(file);
  fs.writeFileSync(temporary, content, { flag: 'wx', mode: 0o600 });
  copyOwnerAndMode(file, temporary);
  renameFile(temporary, file);
}

export function hashOf(chunks: Iterable<Uint8Array>): string {
  const hash = createHash('sha256');
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

export function copyOwnerAndMode(from: string, to: string): void {
  const { mode, uid, gid } = fs.statSync(from);
  // Only root may give a file away, but others may keep a group that they are in.
  try {
    fs.chownSync(to, uid, gid);
  } catch {
    unlessFailing(() => fs.chownSync(to, -1, gid));
  }
  fs.chmodSync(to, mode);
}

export function temporaryBeside(file: string): string {
  return path.join(path.dirname(file), `.skills-${randomUUID()}.tmp`);
}

/** Where case is ignored, `skill.md` and `SKILL.md` are one entry. */
export function isSameEntry(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase() && entryAt(a)?.ino === entryAt(b)?.ino;
}
