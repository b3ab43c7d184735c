import { ancestors, baseName, groupBy, isMarkdown, once } from '../util/index.js';
import { checkedOutCopy } from './git-work-tree.js';
import { git, gitUpTo } from './git.js';
import { notFound } from './listings.js';

export interface Blob {
  readonly path: string;
  readonly mode: string;
  readonly id: string;
}

export const LINK_MODE = '120000';
const LARGEST_PREFETCHED = 1024 * 1024;
const LARGEST_BATCH = 32 * 1024 * 1024;

/**
 * What the work tree cannot supply is read a batch at a time, since a git process per file would
 * cost more than the lint. A batch holds the files that are needed together, and the rest of a
 * repository is never read.
 */
export function blobStore(
  top: string,
  blobs: readonly Blob[],
): { read(blob: Blob): Buffer; size(blob: Blob): number } {
  const skillDirs = once(
    () =>
      new Set(
        blobs
          .filter(({ path }) => /^skill\.md$/i.test(baseName(path)))
          .map(({ path }) => ancestors(path)[0]),
      ),
  );
  const batchOf = ({ path, mode }: Blob): string => {
    if (
      mode === LINK_MODE ||
      /(?:^|\/)(?:skill\.md|\.gitignore|\.skills[^/]*|agents\.md|claude\.md|\.\w+-plugin\/.*)$/i.test(
        path,
      )
    )
      return 'discovery';
    if (!ancestors(path).some((dir) => skillDirs().has(dir)))
      return isMarkdown(path) ? 'other Markdown' : path;
    return isMarkdown(path) ? 'Atlas Markdown' : 'Atlas';
  };
  const batches = once(() => groupBy(blobs, batchOf));
  const sizes = new Map<string, number>();
  const contents = new Map<string, Buffer>();

  /** The wanted blob comes first, so its size is learnt even if the output is cut short. */
  const fetchWith = (wanted: Blob): void => {
    const isWorthFetching = ({ id }: Blob): boolean =>
      !contents.has(id) && (sizes.get(id) ?? 0) <= LARGEST_PREFETCHED;
    const ids = new Set(
      [wanted, ...(batches().get(batchOf(wanted)) ?? []).filter(isWorthFetching)].map(
        ({ id }) => id,
      ),
    );
    const output = gitUpTo(
      LARGEST_BATCH,
      top,
      ['cat-file', '--batch', '--buffer'],
      `${[...ids].join('\n')}\n`,
    );
    for (let offset = 0, start; (start = output.indexOf('\n', offset) + 1) > 0;) {
      const [id = '', , bytes] = output.toString('latin1', offset, start - 1).split(' ');
      const end = start + Number(bytes ?? -1);
      if (bytes) sizes.set(id, Number(bytes));
      if (bytes && end <= output.length) contents.set(id, output.subarray(start, end));
      offset = end + 1;
    }
  };

  const load = (blob: Blob): void => {
    const copy = checkedOutCopy(top, blob, LARGEST_PREFETCHED);
    if (!copy) return fetchWith(blob);
    sizes.set(blob.id, copy.length);
    contents.set(blob.id, copy);
  };

  const size = (blob: Blob): number => {
    if (!sizes.has(blob.id)) load(blob);
    return sizes.get(blob.id) ?? notFound(blob.path);
  };
  const read = (blob: Blob): Buffer => {
    if (size(blob) <= LARGEST_PREFETCHED && !contents.has(blob.id)) load(blob);
    return contents.get(blob.id) ?? git(top, ['cat-file', 'blob', blob.id]);
  };
  return { read, size };
}
