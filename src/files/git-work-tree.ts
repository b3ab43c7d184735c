import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/**
 * The work tree's copy of a blob, if it has the blob's very bytes. Hashing a file takes a quarter
 * of the time that git needs to unpack it.
 */
export function checkedOutCopy(
  top: string,
  blob: { readonly path: string; readonly id: string },
  largest: number,
): Buffer | undefined {
  const file = path.join(top, blob.path);
  let content: Buffer;
  try {
    const stats = fs.lstatSync(file);
    if (!stats.isFile() || stats.size > largest) return undefined;
    content = fs.readFileSync(file);
  } catch {
    return undefined; // git still has it.
  }
  const id = createHash(blob.id.length === 40 ? 'sha1' : 'sha256')
    .update(`blob ${content.length}\0`)
    .update(content)
    .digest('hex');
  return id === blob.id ? content : undefined;
}
