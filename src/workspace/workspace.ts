import { tokenCounter } from '../catalog/tokens.js';
import type { Config } from '../config/config.js';
import type { FileTree } from '../files/tree.js';
import {
  type BrokenLink,
  type Change,
  homeOf,
  type Root,
  type Skill,
  type Workspace,
} from '../model/index.js';
import { DocumentCache } from '../parse/markdown/cache.js';
import { profileNamed, profiles } from '../profiles/index.js';
import { keysOf, type Profile, type ProjectReader } from '../profiles/profile.js';
import {
  folderVariables,
  type ReferenceGraph,
  referenceGraph,
  type Surroundings,
} from '../references/index.js';
import {
  ancestors,
  baseName,
  compareText,
  dirName,
  groupBy,
  isOutsideProject,
  joinPath,
  memoize,
  once,
  uniqueBy,
} from '../util/index.js';
import { coversForcedFiles, readApprovals } from './approvals.js';
import { audiencesOf, type BuiltRoot } from './audiences.js';
import { earlierSkills } from './history.js';
import { foldersThatHarnessesLoad } from './ignored-skills.js';
import { installedProfiles, surveyHome } from './machine.js';
import { opaqueTest } from './opaque.js';
import { mirroringOf } from './mirrors.js';
import { placeSkills } from './roots.js';
import { isRootName, staysInside } from './find-maps.js';
import { readerOf, type UserFolders } from './reader.js';
import type { SetAside } from './set-aside.js';
import { filesOf } from './skill-files.js';
import { contentsOf, viewOf } from './skill.js';
import { type Survey, surveyProject } from './survey.js';

export interface WorkspaceInput {
  readonly tree: FileTree;
  readonly config: Config;
  /** Paths from the command line, which no ignore rule hides. */
  readonly named?: readonly string[];
  /** What earlier workspaces of the project parsed. */
  readonly documents?: DocumentCache;
  /** An earlier workspace's, if the project still holds the same files. */
  readonly survey?: Survey;
  readonly isRepository?: boolean;
  /** An earlier commit, which may lack files that today's config names, and is not up for approval. */
  readonly isPast?: boolean;
  readonly user?: UserFolders;
  /** Also finds the skills that a harness loads and git ignores. `user` implies it. */
  readonly asLoaded?: boolean;
  /** Harnesses to take as installed, whether or not the home folder shows them. */
  readonly assumed?: readonly Profile[];
  readonly change?: Omit<Change, 'earlier'>;
}

/** The model, with what the layers above it need and rules do not. */
export interface OpenWorkspace extends Workspace {
  readonly reader: ProjectReader;
  readonly survey: Survey;
  readonly references: ReferenceGraph;
  readonly setAside: readonly SetAside[];
  /** The profiles that replace detection. */
  readonly forced: readonly string[];
  /** With `--user`, the harnesses that were found on this machine. */
  readonly installed: readonly string[];
  /** The roots that a forced profile takes as its own, although its harness never looks there. */
  readonly adopted: readonly Root[];
  /** Whether a root is the user's or an installed plugin's, and so no part of the project. */
  isPersonal(root: Root): boolean;
}

export function buildWorkspace({
  tree,
  config,
  named = [],
  documents = new DocumentCache(tokenCounter(config.tokenizer)),
  survey: surveyed,
  isRepository = false,
  isPast = false,
  user,
  asLoaded = false,
  assumed = [],
  change,
}: WorkspaceInput): OpenWorkspace {
  const countTokens = tokenCounter(config.tokenizer);
  const look = (settings: Config, visible: readonly string[]): [Survey, ProjectReader] => {
    const ignore = [...settings.ignore, opaqueTest(tree, documents)];
    const found = surveyed
      ? { ...surveyed, tree }
      : surveyProject(tree, { ...settings, ignore }, visible);
    return [found, readerOf(found, documents, isRepository, user)];
  };
  const [survey, reader] =
    user?.home === tree.top
      ? surveyHome(config, look)
      : look(
          config,
          asLoaded || user ? [...named, ...foldersThatHarnessesLoad(tree, config)] : named,
        );
  const installed = [...new Set([...installedProfiles(reader), ...assumed])];
  const { placed, setAside } = placeSkills(
    survey,
    reader,
    config.profiles.map(profileNamed),
    installed,
    named,
  );

  const maps = new Map(placed.flatMap(({ skills }) => skills).map(({ map, flat }) => [map, flat]));
  const skillDirs = new Set([...maps].filter(([, flat]) => !flat).map(([map]) => dirName(map)));
  // The files of a Map that is set aside do not become those of a skill around it.
  const mapDirs = new Set([...skillDirs, ...setAside.map(({ path }) => dirName(path))]);
  const dirsByName = once(() => groupBy(skillDirs, baseName));
  const around: Surroundings = {
    tree,
    variables: folderVariables(profiles.flatMap(({ invocation }) => invocation.variables ?? [])),
    files: () => survey.files(),
    isGitIgnored: (path) => survey.isGitIgnored(path),
    skillDirsNamed: (name: string): string[] => dirsByName().get(name) ?? [],
  };
  const contents = memoize((map: string) => {
    const parentDir = ancestors(dirName(map)).find((dir) => skillDirs.has(dir));
    return contentsOf(
      map,
      () => filesOf(map, maps.get(map) ?? false, survey, mapDirs, reader),
      parentDir,
      reader,
      around,
    );
  });

  const built = placed.map(({ spec, skills: found, isPersonal }): BuiltRoot => {
    const {
      path,
      profile,
      plugin,
      manifest,
      layer = 'project',
      base = '',
      conventional = false,
      governingFiles = [],
    } = spec;
    const isScanned = spec.covers?.length !== 0 && (path === '' || tree.entry(path) !== undefined);
    const refusals = once(() =>
      [
        ...(spec.refusals ?? []),
        ...((isScanned ? profile.discovery.inspectRoot?.(path, reader) : undefined) ?? []),
      ].filter(({ at }) => !survey.isSkipped(at.file)),
    );
    const skills: Skill[] = [];
    const root: Root = {
      path,
      harness: profile,
      layer,
      base,
      conventional,
      plugin,
      manifest,
      governors: governingFiles,
      skills,
      get refusals() {
        return refusals();
      },
    };
    for (const each of found) {
      const view = viewOf(each, contents(each.map), {
        spec,
        root,
        reader,
        teamSchemas: config.frontmatter,
      });
      contents(each.map).views.push(view);
      skills.push(view);
    }
    return { root, spec, isPersonal };
  });

  const roots = built.filter(({ spec }) => !spec.commands).map(({ root }) => root);
  // A skill's own home comes before its mirrors.
  const skills = roots
    .flatMap((root) => root.skills)
    .sort(
      (a, b) =>
        compareText(a.path, b.path) || Number(a.seenAt !== a.path) - Number(b.seenAt !== b.path),
    );
  const homes = new Map(
    uniqueBy(skills, ({ path }) => path).map((skill) => [homeOf(skill), skill]),
  );
  const skillAt = (path: string): Skill | undefined =>
    homes.get(path) ??
    ancestors(path)
      .map((dir) => homes.get(dir))
      .find(Boolean);

  const personas = config.personas.map((persona) =>
    isPast && !tree.kind(persona.prompt?.value ?? '') ? { ...persona, prompt: undefined } : persona,
  );
  const audiences = once(() =>
    audiencesOf(built, personas, reader, {
      countTokens,
      contextWindow: config.contextWindow,
      isWindowSet: config.chosenWindow !== undefined,
    }),
  );
  const approvals = once(() => (isPast ? undefined : readApprovals(tree)));
  const approvalsCoverForced = once(() => coversForcedFiles(tree));
  const mirroring = once(() => config.mirrors && mirroringOf(config.mirrors, skills, survey));
  const guides = once(() => {
    const paths = ['AGENTS.md', 'CLAUDE.md']
      .flatMap((name) => survey.named(name))
      .filter((path) => !skillAt(path)?.dir);
    const real = paths
      .flatMap((path) => tree.resolve(path)?.real ?? [])
      .filter((path) => !isOutsideProject(path) && tree.kind(path) === 'file');
    return [...new Set(real)].map((path) => reader.document(path));
  });

  const references = once(() => referenceGraph(workspace, around));

  const workspace: OpenWorkspace = {
    reader,
    survey,
    setAside,
    forced: config.profiles,
    installed: installed.map(({ id }) => id),
    adopted: built.filter(({ spec }) => spec.isAdopted).map(({ root }) => root),
    isPersonal: (root) => built.some((each) => each.root === root && each.isPersonal),
    skills,
    roots,
    skillAt,
    harnesses: profiles,
    teamKeys: config.frontmatter.flatMap((schema) => [
      ...keysOf(schema),
      ...[schema.required ?? []].flat().map(String),
    ]),
    change: change && { ...change, earlier: earlierSkills(change.before, skills) },
    files: {
      ...survey.shipping.facts,
      isRepository,
      kind: (path) => tree.kind(path),
      realPath: (path) => tree.resolve(path)?.real,
      linkTarget: (path) => tree.linkTarget(path),
      isGitIgnored: (path) => survey.isGitIgnored(path),
      list: (dir) => [...tree.list(dir).keys()],
      named: (name) => survey.named(name),
      document: (path) => reader.document(path),
    },
    get audiences() {
      return audiences();
    },
    get references() {
      return references();
    },
    get approvals() {
      return approvals();
    },
    get approvalsCoverForced() {
      return approvalsCoverForced();
    },
    get mirroring() {
      return mirroring();
    },
    get guides() {
      return guides();
    },
    get brokenLinks() {
      return brokenLinksOf(survey, roots, skillAt);
    },
    get unlistable() {
      return [...tree.unlistable]
        .filter(([path]) => !isOutsideProject(path) && !survey.isSkipped(path))
        .map(([path, reason]) => ({ path, reason }));
    },
  };
  return workspace;
}

function brokenLinksOf(
  survey: Survey,
  roots: readonly Root[],
  skillAt: Workspace['skillAt'],
): BrokenLink[] {
  const { tree } = survey;
  const rootPaths = new Set(
    roots.filter(({ path, conventional }) => path !== '' || conventional).map(({ path }) => path),
  );
  // The survey ends at the project's edge, and the user's roots lie beyond it.
  const outside = [...rootPaths]
    .filter((path) => isOutsideProject(path) && baseName(path) !== '..')
    .flatMap((root) =>
      survey
        .children(root)
        .filter(({ kind }) => kind === 'link')
        .map(({ path }) => path),
    );
  return [...survey.links, ...outside].flatMap((path): BrokenLink[] => {
    const skill = skillAt(path);
    if (
      !skill &&
      !rootPaths.has(dirName(path)) &&
      !path.split('/').some(isRootName) &&
      baseName(path) !== 'SKILL.md'
    )
      return [];
    const [target = '', found] = [tree.linkTarget(path), tree.resolve(path)];
    if (!found)
      return survey.isGitIgnored(joinPath(dirName(path), target))
        ? []
        : [{ path, target, reason: 'dead' }];
    return found.kind === 'folder' || staysInside(found.real, skill?.dir ?? dirName(path))
      ? []
      : [{ path, target, reason: 'outside' }];
  });
}
