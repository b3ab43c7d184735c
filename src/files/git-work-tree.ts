// Recognises a blob in the work tree. Hashing a file takes a quarter of the time that git needs to unpack it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { unlessFailing, withUnixLines } from '../util/index.js';
import { chunksOf, entryAt } from './disk.js';

/** The size of a regular file. What cannot be read is left for git to supply. */
export function sizeOnDisk(file: string): number | undefined {
  const stats = entryAt(file);
  return stats?.isFile() ? stats.size : undefined;
}

/** A blob's bytes, if this file holds them, with either line ending. */
export function checkedOutCopy(file: string, id: string): Buffer | undefined {
  const content = unlessFailing(() => fs.readFileSync(file));
  if (!content || blobId(id, content.length, [content]) === id) return content;
  const unix = Buffer.from(withUnixLines(content.toString('latin1')), 'latin1');
  return blobId(id, unix.length, [unix]) === id ? unix : undefined;
}

/** Whether a file of any size holds a blob's very bytes. */
export function isCheckedOut(file: string, size: number, id: string): boolean {
  return unlessFailing(() => blobId(id, size, chunksOf(file))) === id;
}

/** @param sample Any id of the repository, whose length tells the hash function. */
function blobId(sample: string, size: number, chunks: Iterable<Uint8Array>): string {
  const hash = createHash(sample.length === 40 ? 'sha1' : 'sha256').update(`blob ${size}\0`);
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}
