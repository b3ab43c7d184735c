import type { Document } from '../model/index.js';
import { defaultProfile, profiles } from '../profiles/index.js';
import type { Placement, Profile, RootSpec, Site } from '../profiles/profile.js';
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
import { sightFlatSkills, type Sighting, sightSkills } from './sightings.js';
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

/** Finds every root with its skills. `forced` profiles replace the detected ones. */
export function placeSkills(
  survey: Survey,
  site: Site,
  forced: readonly Profile[],
  document: (path: string) => Document,
): PlacedRoot[] {
  const detected = detectRoots(survey, site);
  const paths = detected.filter(({ covers }) => !covers).map(({ path }) => path);
  const starts = ['', ...paths.filter(isOutsideProject)];
  const inProject = assign(detected, sightSkills(survey, starts, paths, document));
  const projectRoots = forced.length > 0 ? force(inProject, forced, site) : inProject;

  const inUse =
    forced.length > 0
      ? forced
      : profiles.filter(({ id }) => projectRoots.some(({ spec }) => spec.profile.id === id));
  const { user } = site;
  const userRoots = (
    user
      ? (inUse.length > 0 ? inUse : profiles).flatMap((profile) =>
          profile.userRoots(site, user.home),
        )
      : []
  )
    .filter(
      ({ path, profile }) =>
        site.tree.kind(path) === 'folder' &&
        !detected.some((spec) => spec.path === path && spec.profile.id === profile.id),
    )
    .map((spec) => ({ spec, sightings: sightSkills(survey, [spec.path], [spec.path], document) }));

  return [...projectRoots, ...userRoots].map(({ spec, sightings }) => {
    const all = [
      ...sightings,
      ...(spec.profile.flatSkills ? sightFlatSkills(spec.path, survey) : []),
    ];
    const placed = all.map((sighting) => ({
      map: sighting.map,
      flat: sighting.flat,
      placement: placementOf(sighting, spec),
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
      .filter(({ placement }) => !placement.trail?.some((name) => spec.profile.isInert?.(name)))
      .sort((a, b) => compareText(a.placement.path, b.placement.path));
    return { spec, skills };
  });
}

interface Assignment {
  readonly spec: RootSpec;
  readonly sightings: Sighting[];
}

function detectRoots(survey: Survey, site: Site): RootSpec[] {
  const specs = profiles
    .flatMap((profile) => profile.detect(site))
    .filter(({ path }) => !survey.isSkipped(path));
  const claimed = new Set(specs.filter(({ exclusive }) => exclusive).map(({ path }) => path));
  return specs.filter(({ path, exclusive }) => exclusive === true || !claimed.has(path));
}

/** Gives each sighting to the roots that cover it most closely, or else to a default root. */
function assign(specs: readonly RootSpec[], sightings: readonly Sighting[]): Assignment[] {
  const assignments = specs.map((spec): Assignment => ({ spec, sightings: [] }));
  const covers = assignments.flatMap((assignment) =>
    (assignment.spec.covers ?? [assignment.spec.path]).map((dir) => ({ dir, assignment })),
  );
  const byCover = groupBy(covers, ({ dir }) => dir);
  const direct = new Set(sightings.filter(({ path, map }) => path === map).map(({ map }) => map));

  const unclaimed: Sighting[] = [];
  for (const sighting of sightings) {
    const owners =
      ancestors(sighting.path)
        .map((dir) => byCover.get(dir))
        .find(Boolean) ?? [];
    // A link that no loader scans is no second home for a skill.
    const isMirror = sighting.path !== sighting.map && direct.has(sighting.map);
    for (const { assignment } of owners) {
      if (!isMirror || placementOf(sighting, assignment.spec).trail)
        assignment.sightings.push(sighting);
    }
    if (owners.length === 0 && (!isMirror || baseName(defaultRootOf(sighting)) === 'skills'))
      unclaimed.push(sighting);
  }
  const defaults = [...groupBy(unclaimed, defaultRootOf)].map(([path, group]) => ({
    spec: { path, profile: defaultProfile },
    sightings: group,
  }));
  return [...assignments, ...defaults];
}

function defaultRootOf({ path }: Sighting): string {
  const dir = dirName(path);
  return ancestors(dir).find((above) => baseName(above) === 'skills') ?? dirName(dir);
}

function force(
  assignments: readonly Assignment[],
  forced: readonly Profile[],
  site: Site,
): Assignment[] {
  const byRoot = groupBy(assignments, ({ spec }) => `${spec.path}\0${spec.audience ?? ''}`);
  // A link is not held against a harness that finds the skill in a root of its own.
  const mapsAtHome = memoize((id: string) => {
    const own = assignments
      .filter(({ spec }) => spec.profile.id === id)
      .flatMap(({ sightings }) => sightings);
    return new Set(own.filter(({ path, map }) => path === map).map(({ map }) => map));
  });
  const seenBy = ({ id }: Profile, sighting: Sighting): Sighting =>
    mapsAtHome(id).has(sighting.map)
      ? { ...sighting, link: undefined, linkedEntry: false }
      : sighting;

  return [...byRoot.values()].flatMap((group) =>
    forced.flatMap((profile) => {
      const own = group.find(({ spec }) => spec.profile.id === profile.id);
      const [{ spec, sightings }] = group;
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
        spec: { ...kept, profile, ...profile.adopt?.(path, site) },
        sightings: sightings.map((each) => seenBy(profile, each)),
      };
    }),
  );
}

function placementOf({ path, flat, link, linkedEntry }: Sighting, spec: RootSpec): Placement {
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
