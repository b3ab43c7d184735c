// Finds the files that stand beside skills, as the profiles declare them.
import picomatch from 'picomatch';
import type { Companion, CompanionUse, Document, Root } from '../model/index.js';
import { profiles } from '../profiles/index.js';
import type { CompanionSpec, Profile, ProjectReader } from '../profiles/profile.js';
import {
  childPath,
  compareText,
  dirName,
  groupBy,
  isOutsideProject,
  joinPath,
  once,
  withLazy,
} from '../util/index.js';
import { NEVER_ENTERED } from './survey.js';

export interface CompanionSearch {
  readonly reader: ProjectReader;
  /** The roots of the project's own plugins. */
  readonly pluginRoots: readonly Root[];
  readonly isIgnored: (path: string) => boolean;
  readonly isInSkill: (path: string) => boolean;
}

type Place = Pick<CompanionUse, 'base' | 'layer'>;
type Sighting = Pick<Companion, 'path' | 'kind'> & { use: CompanionUse; globs(): string[] };

/** `@docs/style.md` at the start of a word, bold or not. A space in the path is escaped with a backslash. */
const IMPORT = /(?<=^|[\s*_])@((?:[^\s\\]|\\ )+)/g;

/** The `AGENTS.md` and `CLAUDE.md` files among the companions. */
export function guidesAmong(companions: readonly Companion[]): Document[] {
  const isGuide = ({ seenAt, layer }: CompanionUse): boolean =>
    layer === 'project' && /(?:^|\/)(?:AGENTS|CLAUDE)\.md$/.test(seenAt);
  return companions
    .filter(({ kind, uses }) => kind !== 'import' && uses.some(isGuide))
    .map(({ document }) => document);
}

export function companionsOf(search: CompanionSearch): Companion[] {
  const sightings = profiles.flatMap((harness) =>
    (harness.companions ?? []).flatMap((spec) =>
      placesOf(spec, harness, search).flatMap((place) => sightingsAt(place, spec, harness, search)),
    ),
  );
  return [...groupBy(sightings, ({ path }) => path)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([path, same]): Companion => {
      // `AGENTS.md` is still instructions where `CLAUDE.md` imports it.
      const kind = same.find((sighting) => sighting.kind !== 'import')?.kind ?? 'import';
      return withLazy(
        { path, kind, uses: same.map(({ use }) => use) },
        {
          document: () => search.reader.document(path),
          globs: () => [...new Set(same.flatMap((sighting) => sighting.globs()))],
        },
      );
    });
}

function placesOf(
  { from, paths }: CompanionSpec,
  harness: Profile,
  search: CompanionSearch,
): Place[] {
  const { reader, pluginRoots } = search;
  if (typeof from === 'function')
    return reader.user ? [{ base: from(reader.user), layer: 'user' }] : [];
  const bases = from
    ? pluginRoots.filter((root) => root.harness.id === harness.id).map(({ base }) => base)
    : ['', ...paths.flatMap((path) => reader.named(path.replace(/\/.*/, '')).map(dirName))];
  return [...new Set(bases)].map((base) => ({ base, layer: from ?? 'project' }));
}

function sightingsAt(
  place: Place,
  spec: CompanionSpec,
  harness: Profile,
  search: CompanionSearch,
): Sighting[] {
  const { reader } = search;
  const { kind, listedUnder, globsKey, isBorrowed = false } = spec;
  const inBase = (path: string): string => joinPath(place.base, path);
  const realOf = (seenAt: string): string | undefined => {
    const found =
      !reader.user && isOutsideProject(seenAt) ? undefined : reader.tree.resolve(seenAt);
    if (found?.kind !== 'file' || [seenAt, found.real].some(search.isIgnored)) return undefined;
    return reader.user || !isOutsideProject(found.real) ? found.real : undefined;
  };
  if (spec.unless?.some((path) => realOf(inBase(path)))) return [];

  const patterns = listedUnder
    ? spec.paths
        .flatMap((file) => reader.jsonc(inBase(file)).oneOrMore(listedUnder))
        .map(({ value }) => value)
    : spec.paths;
  return patterns
    .flatMap((pattern) => filesMatching(pattern, place.base, search))
    .flatMap((start) => {
      const path = realOf(start);
      if (path === undefined || search.isInSkill(start)) return [];
      const scope = once(() => scopeOf(reader.document(path), globsKey));
      const isAlwaysOn = (): boolean =>
        kind === 'instructions' ||
        (kind === 'rule' && (spec.isAlwaysOn?.(...scope()) ?? scope()[0].length === 0));
      const useAt = (seenAt: string): CompanionUse =>
        withLazy({ ...spec, ...place, harness, seenAt, isBorrowed }, { isAlwaysOn });
      return [
        { path, kind, use: useAt(start), globs: () => scope()[0] },
        ...importsFrom(path, spec.importDepth ?? 0, reader, realOf).map((file): Sighting => ({
          path: file,
          kind: 'import',
          use: useAt(file),
          globs: () => [],
        })),
      ];
    });
}

/** Follows links, since teams often link a folder of rules into each harness's folder. */
function filesMatching(pattern: string, base: string, search: CompanionSearch): string[] {
  const { tree, user } = search.reader;
  const { base: fixed, glob, isGlob } = picomatch.scan(pattern);
  const start = joinPath(base, fixed);
  if (!isGlob) return [start];
  const isMatch = once(() => picomatch(glob, { windows: false }));
  const entered = new Set<string>();
  const below = (dir: string, depth: number): string[] => {
    const found = tree.resolve(joinPath(start, dir));
    if (found?.kind !== 'folder') return [dir];
    const isClosed = search.isIgnored(found.real) || (!user && isOutsideProject(found.real));
    if (depth === 0 || isClosed || entered.has(found.real)) return [];
    entered.add(found.real);
    return [...tree.list(found.real).keys()]
      .filter((name) => !NEVER_ENTERED.has(name))
      .flatMap((name) => below(childPath(dir, name), depth - 1));
  };
  return below('', glob.includes('**') ? Infinity : glob.split('/').length)
    .filter((path) => path !== '' && isMatch()(path))
    .map((path) => joinPath(start, path));
}

/** A rule's globs and frontmatter. Cursor writes a glob without quotes, which is not YAML. */
function scopeOf(
  { frontmatter }: Document,
  key?: string,
): [globs: string[], Record<string, unknown>] {
  const { data } = frontmatter.repaired ?? frontmatter;
  const globs = [key === undefined ? [] : data[key]]
    .flat()
    .flatMap((value) => (typeof value === 'string' ? value.split(/,(?![^{]*\})/) : []));
  return [globs.map((glob) => glob.trim()).filter(Boolean), data];
}

/** The real paths of the files that a file imports, directly or through others. */
function importsFrom(
  start: string,
  mostHops: number,
  reader: ProjectReader,
  realOf: (path: string) => string | undefined,
): string[] {
  const hopsTo = new Map([[start, 0]]);
  // The loop also visits the files that it adds.
  for (const [file, hops] of hopsTo) {
    if (hops === mostHops) continue;
    for (const mention of reader.document(file).find(IMPORT)) {
      const target = (mention.groups[0] ?? '')
        .replace(/#.*|[.,;:!?)*_]{1,9}$/, '')
        .replaceAll('\\ ', ' ');
      const from = target.startsWith('~/') ? reader.user?.home : dirName(file);
      const path =
        from === undefined || target.startsWith('/')
          ? undefined
          : realOf(joinPath(from, target.replace(/^~\//, '')));
      if (path !== undefined && !hopsTo.has(path) && mention.region.kind === 'prose')
        hopsTo.set(path, hops + 1);
    }
  }
  return [...hopsTo.keys()].slice(1);
}
