import path from 'node:path';
import { extension } from '../util/index.js';
import { chunksOf } from './disk.js';
import { decode } from './encoding.js';
import type { GitEntry, Snapshot } from './git-snapshot.js';
import { checkedOutCopy, isCheckedOut, sizeOnDisk } from './git-work-tree.js';
import { git, type GitOptions } from './git.js';
import { notFound } from './errors.js';
import type { Decoded } from './source.js';

const LARGEST_KEPT = 1024 * 1024;
const LARGEST_BATCH = 16 * 1024 * 1024;
const MOST_IN_BATCH = 1024;

/**
 * Reads a repository's blobs. A git process for each would cost more than the lint, so they come
 * from the work tree where it has them, and otherwise in batches. Each method's `snapshot` holds
 * the files that may be fetched along with the one that is asked for.
 */
export class BlobStore {
  readonly #sizes = new Map<string, number>();
  readonly #texts = new Map<string, Decoded>();
  readonly #fetched = new Map<string, Buffer>();
  #fetchedBytes = 0;
  /** The file that was last read from the work tree, since its size is asked for first. */
  #copied?: { readonly id: string; readonly content: Buffer };
  /** Large blobs that the work tree holds, by id. */
  readonly #largeFiles = new Map<string, string>();
  #batchSize = 4;

  constructor(
    private readonly top: string,
    private readonly options: GitOptions,
  ) {}

  size(blob: GitEntry, snapshot: Snapshot): number {
    if (!this.#sizes.has(blob.id)) this.#load(blob, snapshot);
    return this.#sizes.get(blob.id) ?? notFound(blob.path);
  }

  read(blob: GitEntry, snapshot: Snapshot): Buffer {
    if (this.size(blob, snapshot) <= LARGEST_KEPT && !this.#atHand(blob))
      this.#load(blob, snapshot);
    return this.#atHand(blob) ?? git(this.top, ['cat-file', 'blob', blob.id], this.options);
  }

  /** Kept by id, so that the index and a commit share the text of a file that did not change. */
  text(blob: GitEntry, snapshot: Snapshot): Decoded {
    const text = this.#texts.get(blob.id) ?? decode(this.read(blob, snapshot));
    this.#texts.set(blob.id, text);
    return text;
  }

  /** The content in pieces, only for a large blob that the work tree also holds. */
  chunks(blob: GitEntry, snapshot: Snapshot): Iterable<Uint8Array> | undefined {
    const file = this.size(blob, snapshot) > LARGEST_KEPT && this.#largeFiles.get(blob.id);
    return file ? chunksOf(file) : undefined;
  }

  #atHand({ id }: GitEntry): Buffer | undefined {
    return this.#copied?.id === id ? this.#copied.content : this.#fetched.get(id);
  }

  #load(blob: GitEntry, snapshot: Snapshot): void {
    const file = path.join(this.top, blob.path);
    const size = sizeOnDisk(file);
    const content = size !== undefined && size <= LARGEST_KEPT && checkedOutCopy(file, blob.id);
    if (content) {
      this.#copied = { id: blob.id, content };
      this.#sizes.set(blob.id, content.length);
    } else if (size !== undefined && size > LARGEST_KEPT && isCheckedOut(file, size, blob.id)) {
      this.#largeFiles.set(blob.id, file);
      this.#sizes.set(blob.id, size);
    } else {
      this.#fetch(this.#batchFor(blob, snapshot));
    }
  }

  /** Files are mostly read in git's order, so a miss also fetches those that follow, and more each time. */
  #batchFor(wanted: GitEntry, snapshot: Snapshot): Set<string> {
    const ids = new Set([wanted.id]);
    if (wanted.kind === 'link') return new Set([...ids, ...snapshot.links().map(({ id }) => id)]);
    const name = `/${path.posix.basename(wanted.path)}`;
    const ending = name === '/SKILL.md' ? name : extension(name) || name;
    for (const { id } of snapshot.following(wanted.path, ending)) {
      if (ids.size >= this.#batchSize) break;
      const isKnown = this.#texts.has(id) || this.#fetched.has(id);
      if (!isKnown && (this.#sizes.get(id) ?? 0) <= LARGEST_KEPT) ids.add(id);
    }
    this.#batchSize = Math.min(this.#batchSize * 2, MOST_IN_BATCH);
    return ids;
  }

  /** The wanted blob comes first, so its size is learnt even if the output is cut short. */
  #fetch(ids: ReadonlySet<string>): void {
    const input = `${[...ids].join('\n')}\n`;
    const options = { ...this.options, input, mostBytes: LARGEST_BATCH };
    const output = git(this.top, ['cat-file', '--batch', '--buffer'], options);
    // Earlier batches are let go, so that data files do not add up.
    if (this.#fetchedBytes > LARGEST_BATCH * 2) {
      this.#fetched.clear();
      this.#fetchedBytes = 0;
    }
    this.#fetchedBytes += output.length;
    for (let offset = 0, start; (start = output.indexOf('\n', offset) + 1) > 0;) {
      const [id = '', , bytes] = output.toString('latin1', offset, start - 1).split(' ');
      const end = start + Number(bytes ?? -1);
      if (bytes) this.#sizes.set(id, Number(bytes));
      if (bytes && end <= output.length) this.#fetched.set(id, output.subarray(start, end));
      offset = end + 1;
    }
  }
}
