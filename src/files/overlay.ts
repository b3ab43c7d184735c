// Sources as they would be after steps that are not yet written.
import { baseName, dirName, isWithin, memoize } from '../util/index.js';
import type { EntryKind, FileSource } from './source.js';
import type { Step } from './writer.js';

export function afterWrites(source: FileSource, steps: readonly Step[]): FileSource {
  const byPath = new Map(steps.map((step) => [step.path, step]));
  const kinds = { write: 'file', link: 'link', unlink: undefined, move: undefined } as const;
  const entries = steps
    .filter((step) => step.kind !== 'write' || !step.before)
    .map(({ path, kind }): Entry => [path, kinds[kind]]);
  const written = (path: string): Uint8Array | undefined => {
    const step = byPath.get(path);
    return step?.kind === 'write' ? step.content : undefined;
  };
  return {
    ...source,
    list: (dir) => listWith(source, dir, entries),
    read: (path) => written(path) ?? source.read(path),
    text: (path) => (written(path) ? undefined : source.text?.(path)),
    size: (path) => written(path)?.length ?? source.size(path),
    isExecutable(path) {
      const made = steps.findLast(
        (step) => step.path === path && step.kind === 'write' && !step.before,
      );
      return made?.kind === 'write' ? (made.executable ?? false) : source.isExecutable(path);
    },
    readLink(path) {
      const step = byPath.get(path);
      return step?.kind === 'link' ? step.target : source.readLink(path);
    },
  };
}

export function afterMove(source: FileSource, from: string, to: string): FileSource {
  const origin = (path: string): string =>
    isWithin(to, path) ? from + path.slice(to.length) : path;
  const entries: Entry[] = [
    [from, undefined],
    [to, source.list(dirName(from)).get(baseName(from))],
  ];
  return {
    list: memoize((dir: string) =>
      isWithin(to, dir) ? source.list(origin(dir)) : listWith(source, dir, entries),
    ),
    read: (path) => source.read(origin(path)),
    text: (path) => source.text?.(origin(path)),
    size: (path) => source.size(origin(path)),
    readLink: (path) => source.readLink(origin(path)),
    isExecutable: (path) => source.isExecutable(origin(path)),
  };
}

/** A path and what is now there, if anything. */
type Entry = readonly [path: string, kind: EntryKind | undefined];

function listWith(
  source: FileSource,
  dir: string,
  entries: readonly Entry[],
): ReadonlyMap<string, EntryKind> {
  const below = entries.filter(([path]) => path !== dir && isWithin(dir, path));
  if (below.length === 0) return source.list(dir);

  const listing = new Map(listOrEmpty(source, dir));
  for (const [path, kind] of below) {
    const [name = '', ...deeper] = path.slice(dir ? dir.length + 1 : 0).split('/');
    if (kind) listing.set(name, deeper.length > 0 ? 'folder' : kind);
    else if (deeper.length === 0) listing.delete(name);
  }
  return listing;
}

function listOrEmpty(source: FileSource, dir: string): ReadonlyMap<string, EntryKind> {
  try {
    return source.list(dir);
  } catch {
    return new Map(); // The folder is new.
  }
}
