import type { Config } from '../config/config.js';
import type { LockFile, Skill } from '../model/index.js';
import { profiles } from '../profiles/index.js';
import { folderVariables, type Surroundings } from '../references/index.js';
import { ancestors, baseName, dirName, groupBy, memoize, once, withLazy } from '../util/index.js';
import { presenceOf, runsInPlace } from './origins.js';
import type { OpenReader } from './reader.js';
import type { OpenRoot, Placing } from './roots.js';
import { SkillContents, viewOf } from './skill.js';

/**
 * Reads each skill once, and gives every root that finds it a view of its own.
 * @param askedFor The ids of the harnesses that are named in `profiles`, or are installed on this machine.
 */
export function buildRoots(
  { placed, setAside }: Placing,
  project: { reader: OpenReader; config: Config; locks: () => LockFile[] },
  askedFor: readonly string[],
): { roots: OpenRoot[]; around: Surroundings } {
  const { reader } = project;
  const { tree, files, isGitIgnored } = reader.survey;
  const maps = new Map(placed.flatMap(({ skills }) => skills).map(({ map, flat }) => [map, flat]));
  const skillDirs = new Set([...maps].filter(([, flat]) => !flat).map(([map]) => dirName(map)));
  const dirsByName = once(() => groupBy(skillDirs, baseName));
  const around: Surroundings = {
    tree,
    files,
    isGitIgnored,
    variables: folderVariables(profiles.flatMap(({ variables }) => variables ?? [])),
    skillDirsNamed: (name: string): string[] => dirsByName().get(name) ?? [],
  };
  // The files of a Map that is set aside do not become those of a skill around it.
  const mapDirs = new Set([...skillDirs, ...setAside.map(({ path }) => dirName(path))]);
  const context = { ...project, around, mapDirs };
  const contentsOf = memoize((map: string) => {
    const parentDir = ancestors(dirName(map)).find((dir) => skillDirs.has(dir));
    return new SkillContents(map, maps.get(map) ?? false, parentDir, context);
  });

  const roots = placed.map(({ spec, skills: found, isPersonal }): OpenRoot => {
    const { path, profile } = spec;
    const isScanned = spec.covers?.length !== 0 && (path === '' || tree.entry(path) !== undefined);
    const skills: Skill[] = [];
    const root: OpenRoot = withLazy(
      {
        path,
        spec,
        skills,
        isPersonal,
        harness: profile,
        layer: spec.layer ?? 'project',
        base: spec.base ?? '',
        conventional: spec.conventional ?? false,
        plugin: spec.plugin,
        manifest: spec.manifest,
        governors: spec.governingFiles ?? [],
        runsInPlace: runsInPlace(spec),
      },
      {
        presence: () => (askedFor.includes(profile.id) ? 'in-use' : presenceOf(root, roots, tree)),
        refusals: () =>
          [
            ...(spec.refusals ?? []),
            ...((isScanned ? profile.discovery.inspectRoot?.(path, reader) : undefined) ?? []),
          ].filter(({ at }) => !reader.survey.isSkipped(at.file)),
      },
    );
    for (const { map, placement } of found) {
      const view = viewOf({ contents: contentsOf(map), placement, root });
      contentsOf(map).views.push(view);
      skills.push(view);
    }
    return root;
  });
  return { roots, around };
}
