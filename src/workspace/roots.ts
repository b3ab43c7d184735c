import type { Document } from '../model/index.js';
import { defaultProfile, profiles } from '../profiles/index.js';
import type { Placement, Profile, RootSpec, ProjectReader } from '../profiles/profile.js';
import {
  ancestors,
  baseName,
  compareText,
  dirName,
  groupBy,
  isOutsideProject,
  isWithin,
  memoize,
  relativePath,
  stem,
  uniqueBy,
} from '../util/index.js';
import { findFlatMaps, type FoundMap, findMaps } from './find-maps.js';
import { findSetAside, type SetAside } from './set-aside.js';
import type { Survey } from './survey.js';

export interface PlacedSkill {
  readonly map: string;
  readonly flat: boolean;
  readonly placement: Placement;
}

export interface PlacedRoot {
  readonly spec: RootSpec;
  readonly skills: readonly PlacedSkill[];
}

/**
 * Finds every root with its skills. `forced` profiles replace the detected ones.
 * @param named Paths from the command line, where no Map is set aside.
 */
export function placeSkills(
  survey: Survey,
  reader: ProjectReader,
  forced: readonly Profile[],
  named: readonly string[],
  document: (path: string) => Document,
): { placed: PlacedRoot[]; setAside: SetAside[] } {
  const detected = detectRoots(survey, reader);
  const paths = detected.filter(({ covers }) => !covers).map(({ path }) => path);
  const starts = ['', ...paths.filter(isOutsideProject)];
  const found = findMaps(survey, starts, paths, document);
  const assigned = assign(detected, found);
  const setAside = setAsideAmong(assigned, detected, named, document);
  const aside = new Set(setAside.map(({ path }) => path));
  const inProject =
    aside.size > 0
      ? assign(
          detected,
          found.filter(({ map }) => !aside.has(map)),
        )
      : assigned;
  const projectRoots = forced.length > 0 ? force(inProject, forced, reader) : inProject;

  const inUse =
    forced.length > 0
      ? forced
      : profiles.filter(({ id }) => projectRoots.some(({ spec }) => spec.profile.id === id));
  const { user } = reader;
  const userRoots = (
    user
      ? (inUse.length > 0 ? inUse : profiles).flatMap((profile) =>
          profile.discovery.userRoots(reader, user.home),
        )
      : []
  )
    .filter(
      ({ path, profile }) =>
        reader.tree.kind(path) === 'folder' &&
        !detected.some((spec) => spec.path === path && spec.profile.id === profile.id),
    )
    .map((spec) => ({ spec, foundMaps: findMaps(survey, [spec.path], [spec.path], document) }));

  const roots = [...projectRoots, ...userRoots].map(({ spec, foundMaps }) => {
    const all = [
      ...foundMaps,
      ...(spec.profile.discovery.flatSkills ? findFlatMaps(spec.path, survey) : []),
    ];
    const placed = all.map((foundMap) => ({
      map: foundMap.map,
      flat: foundMap.flat,
      placement: placementOf(foundMap, spec),
    }));
    // Of several ways to one skill, the loader is judged by the most direct.
    const detours = ({ placement }: PlacedSkill): number =>
      Number(placement.linkedEntry) +
      Number(placement.throughLinkedFolder) +
      (placement.trail?.length ?? 99) * 3;
    const skills = uniqueBy(
      placed.sort((a, b) => detours(a) - detours(b)),
      ({ map }) => map,
    )
      .filter(
        ({ placement }) => !placement.trail?.some((name) => spec.profile.discovery.isInert?.(name)),
      )
      .sort((a, b) => compareText(a.placement.path, b.placement.path));
    return { spec, skills };
  });
  return { placed: roots, setAside };
}

interface Assignment {
  readonly spec: RootSpec;
  readonly foundMaps: FoundMap[];
}

function detectRoots(survey: Survey, reader: ProjectReader): RootSpec[] {
  const specs = profiles
    .flatMap((profile) => profile.discovery.detect(reader))
    .filter(({ path }) => !survey.isSkipped(path));
  const claimed = new Set(specs.filter(({ exclusive }) => exclusive).map(({ path }) => path));
  return specs.filter(({ path, exclusive }) => exclusive === true || !claimed.has(path));
}

/** Gives each Map to the roots that cover it most closely, or else to a default root. */
function assign(specs: readonly RootSpec[], foundMaps: readonly FoundMap[]): Assignment[] {
  const assignments = specs.map((spec): Assignment => ({ spec, foundMaps: [] }));
  const covers = assignments.flatMap((assignment) =>
    (assignment.spec.covers ?? [assignment.spec.path]).map((dir) => ({ dir, assignment })),
  );
  const byCover = groupBy(covers, ({ dir }) => dir);
  const direct = new Set(foundMaps.filter(({ path, map }) => path === map).map(({ map }) => map));

  const unclaimed: FoundMap[] = [];
  for (const foundMap of foundMaps) {
    const owners =
      ancestors(foundMap.path)
        .map((dir) => byCover.get(dir))
        .find(Boolean) ?? [];
    // A link that no loader scans is no second home for a skill.
    const isMirror = foundMap.path !== foundMap.map && direct.has(foundMap.map);
    for (const { assignment } of owners) {
      if (!isMirror || placementOf(foundMap, assignment.spec).trail)
        assignment.foundMaps.push(foundMap);
    }
    if (owners.length === 0 && (!isMirror || baseName(defaultRootOf(foundMap)) === 'skills'))
      unclaimed.push(foundMap);
  }
  const defaults = [...groupBy(unclaimed, defaultRootOf)].map(([path, group]) => ({
    spec: { path, profile: defaultProfile },
    foundMaps: group,
  }));
  return [...assignments, ...defaults];
}

function setAsideAmong(
  assignments: readonly Assignment[],
  detected: readonly RootSpec[],
  named: readonly string[],
  document: (path: string) => Document,
): SetAside[] {
  const candidates = assignments.flatMap(({ spec, foundMaps }) =>
    foundMaps.map((foundMap) => {
      const { trail } = placementOf(foundMap, spec);
      // A plugin's folder may be a whole repository, of which it looks only into a few places.
      const isInReach =
        trail !== undefined && (trail.length <= 1 || isWithin(spec.path, foundMap.path));
      return { map: foundMap.map, isScanned: detected.includes(spec) && isInReach };
    }),
  );
  return findSetAside(candidates, named, document);
}

function defaultRootOf({ path }: FoundMap): string {
  const dir = dirName(path);
  return ancestors(dir).find((above) => baseName(above) === 'skills') ?? dirName(dir);
}

function force(
  assignments: readonly Assignment[],
  forced: readonly Profile[],
  reader: ProjectReader,
): Assignment[] {
  const byRoot = groupBy(assignments, ({ spec }) => `${spec.path}\0${spec.audience ?? ''}`);
  // A link is not held against a harness that finds the skill in a root of its own.
  const mapsAtHome = memoize((id: string) => {
    const own = assignments
      .filter(({ spec }) => spec.profile.id === id)
      .flatMap(({ foundMaps }) => foundMaps);
    return new Set(own.filter(({ path, map }) => path === map).map(({ map }) => map));
  });
  const seenBy = ({ id }: Profile, foundMap: FoundMap): FoundMap =>
    mapsAtHome(id).has(foundMap.map)
      ? { ...foundMap, link: undefined, linkedEntry: false }
      : foundMap;

  return [...byRoot.values()].flatMap((group) =>
    forced.flatMap((profile) => {
      const own = group.find(({ spec }) => spec.profile.id === profile.id);
      const [{ spec, foundMaps }] = group;
      const { path, audience, plugin, base, conventional, layer, rank, scans, covers } = spec;
      if (own || covers?.length === 0) return own ?? [];
      const kept = {
        path,
        audience,
        plugin,
        base,
        conventional,
        layer,
        rank,
        scans: [...(scans ?? [path]), ...(covers ?? [])],
      };
      return {
        spec: { ...kept, profile, ...profile.discovery.adopt?.(path, reader) },
        foundMaps: foundMaps.map((each) => seenBy(profile, each)),
      };
    }),
  );
}

function placementOf({ path, flat, link, linkedEntry }: FoundMap, spec: RootSpec): Placement {
  const dir = dirName(path);
  const scanned = (spec.scans ?? [spec.path])
    .filter((each) => isWithin(each, dir))
    .sort((a, b) => b.length - a.length)[0];
  const trail =
    scanned === undefined ? undefined : relativePath(scanned, dir).split('/').filter(Boolean);
  return {
    path,
    dir,
    folder: flat ? stem(path) : baseName(dir),
    trail,
    throughLinkedFolder: link !== undefined && !isWithin(link, spec.path),
    linkedEntry,
  };
}
