import type { Root } from '../model/index.js';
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
import { personalRoots, scannedFolders } from './machine.js';
import type { OpenReader } from './reader.js';
import { findSetAside, type SetAside } from './set-aside.js';
import type { Survey } from './survey.js';

/** What a profile said of a root, with that profile. */
export type Claim = RootSpec & { readonly profile: Profile };

/** A root, with what its profile said of it. Rules see only the `Root`. */
export interface OpenRoot extends Root {
  readonly harness: Profile;
  readonly spec: Claim;
}

type PlacedSkill = Pick<FoundMap, 'map' | 'flat'> & { readonly placement: Placement };

export interface Placing {
  readonly placed: readonly (Pick<OpenRoot, 'spec' | 'isPersonal'> & { skills: PlacedSkill[] })[];
  readonly setAside: readonly SetAside[];
}

/**
 * Finds every root with its skills. `forced` profiles replace the detected ones.
 * @param named Paths from the command line, where no Map is set aside.
 */
export function placeSkills(
  reader: OpenReader,
  forced: readonly Profile[],
  installed: readonly Profile[],
  named: readonly string[],
): Placing {
  const assumed = forced.length > 0 ? forced : installed;
  // All that a home folder holds is the user's own.
  const isHome = reader.user?.home === '';
  const specs = isHome ? [] : detectRoots(reader, assumed);
  const detected = specs.filter(({ isGuest }) => !isGuest);
  const paths = detected.filter(({ covers }) => !covers).map(({ path }) => path);
  const starts = isHome ? [] : ['', ...new Set(paths.filter(isOutsideProject))];
  const found = withoutIgnoredHomes(findMaps(reader, starts, paths), paths, reader.survey);
  const assigned = assignToRoots(detected, found);
  const maps = assigned.flatMap(({ foundMaps }) => foundMaps).map(({ map }) => map);
  const scanned = scannedMaps(assigned.filter(({ spec }) => detected.includes(spec)));
  const setAside = findSetAside(maps, scanned, named, reader.document);
  const aside = new Set(setAside.map(({ path }) => path));
  const kept = found.filter(({ map }) => !aside.has(map));
  const inProject = aside.size > 0 ? assignToRoots(detected, kept) : assigned;
  const projectRoots =
    forced.length > 0
      ? withForcedProfiles(inProject, forced, reader)
      : [...inProject, ...guestsIn(inProject, specs)];

  const isInUse = (profile: Profile): boolean =>
    assumed.includes(profile) || projectRoots.some(({ spec }) => spec.profile.id === profile.id);
  // `doctor` tells a plugin's source from the plugin as installed, even where they are one folder.
  const isInProject = ({ path, profile, plugin }: Claim): boolean =>
    !(plugin && reader.start !== undefined) &&
    projectRoots.some(({ spec }) => spec.path === path && spec.profile.id === profile.id);
  const personal = (reader.user ? profiles.filter(isInUse) : [])
    .flatMap((profile) => personalRoots(profile, reader).map((spec) => ({ profile, ...spec })))
    .filter((spec) => !isInProject(spec))
    .map((spec) => {
      const folders = spec.commands ? [] : scannedFolders(spec);
      return { spec, foundMaps: findMaps(reader, folders, folders, !spec.plugin) };
    });

  const placed = [...projectRoots, ...personal].map((assignment, index) => ({
    spec: assignment.spec,
    skills: skillsIn(assignment, reader),
    isPersonal: index >= projectRoots.length,
  }));
  return { placed, setAside };
}

/** A root's skills, flat ones included, each once and in the order of their paths. */
function skillsIn({ spec, foundMaps }: Assignment, reader: OpenReader): PlacedSkill[] {
  const { discovery } = spec.profile;
  const hasFlatMaps = spec.commands !== undefined || discovery.flatSkills;
  const flatMaps = (
    hasFlatMaps ? findFlatMaps(spec.path, reader.survey, spec.commands === 'nested') : []
  ).filter(({ map }) => discovery.isFlatSkill?.(reader.document(map), spec.path) ?? true);
  // If links lead to a skill in several ways, the most direct one decides whether it loads.
  const detours = ({ linkedEntry, throughLinkedFolder, trail }: Placement): number =>
    Number(linkedEntry) + Number(throughLinkedFolder) + (trail?.length ?? 99) * 3;
  const directFirst = [...foundMaps, ...flatMaps]
    .map((each) => ({ map: each.map, flat: each.flat, placement: placementOf(each, spec) }))
    .sort((a, b) => detours(a.placement) - detours(b.placement));
  return uniqueBy(directFirst, ({ map }) => map)
    .filter(({ placement }) => !placement.trail?.some((name) => discovery.isInert?.(name)))
    .sort((a, b) => compareText(a.placement.path, b.placement.path));
}

/** An ignored folder that a root links to is a skill of that root, and makes no root of its own. */
function withoutIgnoredHomes(
  found: readonly FoundMap[],
  roots: readonly string[],
  { shipping }: Survey,
): FoundMap[] {
  const isInRoot = (path: string): boolean => roots.some((root) => isWithin(root, path));
  const linked = new Set(
    found.filter(({ path, map }) => path !== map && isInRoot(path)).map(({ map }) => map),
  );
  const isIgnored = (path: string): boolean =>
    path.split('/').includes('node_modules') || shipping.isLeftOut(path, false);
  return found.filter(({ path }) => !linked.has(path) || isInRoot(path) || !isIgnored(path));
}

interface Assignment {
  readonly spec: Claim;
  readonly foundMaps: FoundMap[];
}

function detectRoots(reader: OpenReader, assumed: readonly Profile[]): Claim[] {
  const { survey, tree } = reader;
  const specs = profiles
    .flatMap((profile) =>
      profile.discovery
        .detect(reader, assumed.includes(profile))
        .map((spec) => ({ profile, ...spec })),
    )
    .filter(({ path, commands }) => !survey.isSkipped(path) && (!commands || tree.kind(path)));
  const claimed = new Set(specs.filter(({ exclusive }) => exclusive).map(({ path }) => path));
  return specs.filter(({ path, exclusive }) => exclusive === true || !claimed.has(path));
}

/** Gives each Map to the roots that cover it most closely, or else to a default root. */
function assignToRoots(specs: readonly Claim[], foundMaps: readonly FoundMap[]): Assignment[] {
  const assignments = specs.map((spec): Assignment => ({ spec, foundMaps: [] }));
  const covers = assignments.flatMap((assignment) =>
    (assignment.spec.covers ?? [assignment.spec.path]).map((dir) => ({ dir, assignment })),
  );
  const byCover = groupBy(covers, ({ dir }) => dir);
  const direct = new Set(foundMaps.filter(({ path, map }) => path === map).map(({ map }) => map));

  const unclaimed: FoundMap[] = [];
  for (const foundMap of foundMaps) {
    const isOwner = ({ assignment: { spec } }: (typeof covers)[number]): boolean =>
      !spec.disowns?.(foundMap.path) || placementOf(foundMap, spec).trail !== undefined;
    const [nearest = []] = ancestors(foundMap.path)
      .map((dir) => byCover.get(dir))
      .filter(Boolean);
    const owners = nearest.filter(isOwner);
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

/** Each guest root gets the skills that other roots have found in its folder. */
function guestsIn(hosts: readonly Assignment[], specs: readonly Claim[]): Assignment[] {
  const isHost = ({ path, profile }: Claim): boolean =>
    hosts.some(({ spec }) => spec.path === path && spec.profile === profile);
  return specs
    .filter((spec) => spec.isGuest && !isHost(spec))
    .map((spec) => ({
      spec,
      foundMaps: hosts
        .flatMap(({ foundMaps }) => foundMaps)
        // Where the harness is only guessed at, a mirror is no evidence of how it gets a skill.
        .filter(
          ({ path, map }) =>
            isWithin(spec.path, path) && (path === map || spec.presence !== 'signs-only'),
        ),
    }))
    .filter(({ foundMaps }) => foundMaps.length > 0);
}

/** The Maps in a place where the loader of a detected root looks. */
function scannedMaps(assignments: readonly Assignment[]): Set<string> {
  const scanned = assignments.flatMap(({ spec, foundMaps }) =>
    foundMaps.filter((foundMap) => {
      const { trail } = placementOf(foundMap, spec);
      // A plugin's folder may be a whole repository, of which it looks only into a few places.
      return trail !== undefined && (trail.length <= 1 || isWithin(spec.path, foundMap.path));
    }),
  );
  return new Set(scanned.map(({ map }) => map));
}

function defaultRootOf({ path }: FoundMap): string {
  const dir = dirName(path);
  return ancestors(dir).find((above) => baseName(above) === 'skills') ?? dirName(dir);
}

/**
 * The audience that a root keeps under a forced profile. Conventional roots lose theirs, since each
 * harness groups those in its own way.
 */
function keptAudience({ audience, conventional, commands, plugin }: Claim): string | undefined {
  return !plugin && (conventional === true || commands) ? undefined : audience;
}

function withForcedProfiles(
  assignments: readonly Assignment[],
  forced: readonly Profile[],
  reader: ProjectReader,
): Assignment[] {
  const byRoot = groupBy(assignments, ({ spec }) => `${spec.path}\0${keptAudience(spec) ?? ''}`);
  // A harness that finds the skill in a root of its own need not be able to follow a link to it.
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
      const { path, plugin, base, conventional, layer, rank, covers } = spec;
      if (own || covers?.length === 0) return own ?? [];
      const scans = [...scannedFolders(spec), ...(covers ?? [])];
      const place = { path, plugin, base, conventional, layer, rank, scans };
      const adopted = { ...place, profile, audience: keptAudience(spec), isAdopted: true };
      return {
        spec: { ...adopted, ...profile.discovery.adopt?.(path, reader) },
        foundMaps: foundMaps.map((each) => seenBy(profile, each)),
      };
    }),
  );
}

function placementOf({ path, flat, link, linkedEntry }: FoundMap, spec: Claim): Placement {
  const dir = dirName(path);
  const holding = scannedFolders(spec).filter((each) => isWithin(each, dir));
  const scanned = holding.sort((a, b) => b.length - a.length)[0];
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
