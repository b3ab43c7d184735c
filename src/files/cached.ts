import { ancestors, baseName, dirName, isWithin } from '../util/index.js';
import { decode } from './encoding.js';
import type { Decoded, EntryKind, FileSource } from './source.js';

interface KeptText {
  readonly decoded: Decoded;
  /**
   * The bytes are kept only if encoding the text would not restore them, so that most files are
   * held once.
   */
  readonly bytes?: Uint8Array;
}

/**
 * Asks a source for each thing once, until it is told that the thing changed. Edits are so planned
 * on the very bytes that were linted, and the writer notices a change made since.
 */
export class CachedSource implements FileSource {
  /** Told of each folder before the source is asked for it. */
  beforeListing?: (dir: string) => void;
  readonly #listings = new Map<string, ReadonlyMap<string, EntryKind>>();
  readonly #texts = new Map<string, KeptText>();
  readonly #sizes = new Map<string, number>();
  readonly #links = new Map<string, string>();
  /** The folders that were listed, including those whose listing has since been dropped. */
  readonly #entered = new Set<string>();
  /** The files that were asked about, where the answer is not kept. */
  readonly #probed = new Set<string>();

  constructor(private readonly source: FileSource) {}

  /** Forgets a path and all below it, and the folders above, which it may have joined or left. */
  invalidate(path: string): void {
    const caches = [this.#listings, this.#texts, this.#sizes, this.#links];
    for (const cache of [...caches, this.#entered, this.#probed])
      for (const known of cache.keys()) if (isWithin(path, known)) cache.delete(known);
    for (const dir of ancestors(path)) this.#listings.delete(dir);
  }

  /** Whether a change to a path could make an earlier answer untrue. */
  dependsOn(path: string): boolean {
    const entry = [path, ...ancestors(path)].find(
      (each) => baseName(each) !== '..' && this.#entered.has(dirName(each)),
    );
    if (entry === undefined) return false;
    // A change deep in a folder that was never entered matters only if that folder is new.
    return entry === path || !this.#listings.get(dirName(entry))?.has(baseName(entry));
  }

  /** Whether all that was learnt of a path is that it is a file. git reads its own files unseen. */
  isUnreadFile(path: string): boolean {
    if (baseName(path).startsWith('.git')) return false;
    const isFile = this.#listings.get(dirName(path))?.get(baseName(path)) === 'file';
    return isFile && ![this.#sizes, this.#texts, this.#probed].some((known) => known.has(path));
  }

  // Overlays copy a source's members, so these are bound.
  readonly list = (dir: string): ReadonlyMap<string, EntryKind> =>
    kept(this.#listings, dir, () => {
      this.beforeListing?.(dir);
      this.#entered.add(dir);
      return this.source.list(dir);
    });

  readonly size = (path: string): number => kept(this.#sizes, path, () => this.source.size(path));

  readonly readLink = (path: string): string =>
    kept(this.#links, path, () => this.source.readLink(path));

  readonly chunks = (path: string): Iterable<Uint8Array> | undefined =>
    this.#probe(path).chunks?.(path);

  readonly isExecutable = (path: string): boolean => this.#probe(path).isExecutable(path);

  readonly text = (path: string): Decoded =>
    kept(this.#texts, path, () => {
      const bytes = this.source.read(path);
      const decoded = decode(bytes);
      return decoded.encoding === 'utf-8' && !decoded.bom ? { decoded } : { decoded, bytes };
    }).decoded;

  readonly read = (path: string): Uint8Array => {
    const known = this.#texts.get(path);
    if (!known || known.decoded.unreadable) return this.#probe(path).read(path);
    return known.bytes ?? Buffer.from(known.decoded.text);
  };

  #probe(path: string): FileSource {
    this.#probed.add(path);
    return this.source;
  }
}

function kept<Value>(cache: Map<string, Value>, path: string, find: () => Value): Value {
  const value = cache.get(path) ?? find();
  cache.set(path, value);
  return value;
}
