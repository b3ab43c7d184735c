import { tokenCounter } from '../catalog/tokens.js';
import type { Config } from '../config/config.js';
import type { FileTree } from '../files/tree.js';
import {
  type Change,
  distinctViews,
  type Files,
  homeOf,
  type Removals,
  type Root,
  type Skill,
  type Workspace,
} from '../model/index.js';
import { DocumentCache } from '../parse/markdown/cache.js';
import { profileNamed, profiles } from '../profiles/index.js';
import { keysOf, type Profile, type ProjectReader, type User } from '../profiles/profile.js';
import { type ReferenceGraph, fileReaderOf, referenceGraph } from '../references/index.js';
import {
  ancestors,
  compareText,
  isOutsideProject,
  memoize,
  once,
  partition,
  withLazy,
} from '../util/index.js';
import { coverageOf, readApprovals } from './approvals.js';
import { audiencesOf } from './audiences.js';
import { brokenLinksOf } from './broken-links.js';
import { buildRoots } from './build-roots.js';
import { companionsOf, guidesAmong } from './companions.js';
import { earlierSkills } from './history.js';
import { foldersThatHarnessesLoad } from './ignored-skills.js';
import { foldersOfPersonalRoots, installedProfiles } from './machine.js';
import { opaqueTest } from './opaque.js';
import { mirroringOf } from './mirrors.js';
import { lockFilesOf } from './lock-files.js';
import { placeSkills } from './roots.js';
import { type OpenReader, readerOf } from './reader.js';
import { reviewedFilesOf } from './skill-files.js';
import type { SetAside } from './set-aside.js';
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
  readonly user?: User;
  /** Also finds the skills that a harness loads and git ignores. `user` implies it. */
  readonly asLoaded?: boolean;
  /** Harnesses to take as installed, whether or not the home folder shows them. */
  readonly assumed?: readonly Profile[];
  /** Gives each harness the one catalog that it has when it is started in this folder. */
  readonly start?: string;
  readonly change?: Omit<NonNullable<OpenWorkspace['change']>, 'earlier'>;
  /** Defaults to the merge base of `change`. */
  readonly earlier?: () => readonly Workspace[];
  readonly removals?: Removals;
}

/** The model, with what the layers above it need and rules do not. */
export interface OpenWorkspace extends Workspace {
  readonly reader: ProjectReader;
  readonly survey: Survey;
  /** The project's command files, each as the first harness that lists it reads it. */
  readonly commandFiles: readonly Skill[];
  readonly config: Config;
  readonly change?: Change & { readonly before: OpenWorkspace };
  readonly references: ReferenceGraph;
  readonly setAside: readonly SetAside[];
  /** With `--user`, the harnesses that were found on this machine. */
  readonly installed: readonly string[];
  /** The roots that a forced profile takes as its own, although its harness never looks there. */
  readonly adopted: readonly Root[];
}

export function buildWorkspace(input: WorkspaceInput): OpenWorkspace {
  const { tree, config, change, isPast } = input;
  const reader = openFiles(input);
  const { survey } = reader;
  const forced = config.profiles.map(profileNamed);
  const installed = [...new Set([...installedProfiles(reader), ...(input.assumed ?? [])])];
  const placing = placeSkills(reader, forced, installed, input.named ?? []);
  const locks = once(() => lockFilesOf(reader));
  const askedFor = [...forced, ...installed].map(({ id }) => id);
  const built = buildRoots(placing, { reader, config, locks }, askedFor);
  const [commandRoots, roots] = partition(built.roots, ({ spec }) => spec.commands);
  // A skill's own home comes before its mirrors.
  const skills = roots
    .flatMap((root) => root.skills)
    .sort(
      (a, b) =>
        compareText(a.path, b.path) || Number(a.seenAt !== a.path) - Number(b.seenAt !== b.path),
    );
  const distinctSkills = distinctViews(skills);
  const homes = new Map(distinctSkills.map((skill) => [homeOf(skill), skill]));
  const skillAt = (path: string): Skill | undefined =>
    homes.get(path) ??
    ancestors(path)
      .map((dir) => homes.get(dir))
      .find(Boolean);

  const personas = config.personas.map((persona) =>
    isPast && !tree.kind(persona.prompt?.value ?? '') ? { ...persona, prompt: undefined } : persona,
  );
  const { tokenizer, contextWindow } = config;
  const measures = { countTokens: tokenCounter(tokenizer), contextWindow };

  const workspace: OpenWorkspace = withLazy(
    {
      reader,
      survey,
      measures,
      setAside: placing.setAside,
      config,
      installed: installed.map(({ id }) => id),
      adopted: built.roots.filter(({ spec }) => spec.isAdopted),
      skills,
      distinctSkills,
      commandFiles: distinctViews(
        commandRoots.flatMap((root) => (root.spec.isAdopted || root.isPersonal ? [] : root.skills)),
      ),
      roots,
      skillAt,
      readerOf: memoize((path: string) => fileReaderOf(path, workspace)),
      reviewedFiles: (skill: Skill) =>
        reviewedFilesOf(skill, (dir) => skillAt(dir)?.dir === dir, reader),
      harnesses: profiles,
      teamKeys: config.frontmatter.flatMap((schema) => [
        ...keysOf(schema),
        ...[schema.required ?? []].flat().map(String),
      ]),
      change: change && { ...change, earlier: earlierSkills(change.before, skills) },
      files: filesSeenBy(reader, input.isRepository ?? false),
      removals: input.removals,
      // The list grows as more folders are read.
      get unlistable() {
        return [...tree.unlistable]
          .filter(([path]) => !isOutsideProject(path) && !survey.isSkipped(path))
          .map(([path, reason]) => ({ path, reason }));
      },
    },
    {
      locks,
      earlier: () => input.earlier?.() ?? (change ? [change.before] : []),
      audiences: () => audiencesOf(built.roots, personas, reader, measures),
      references: () => referenceGraph(workspace, built.around),
      approvals: () => (isPast ? undefined : readApprovals(tree)),
      approvalsCoverForced: () => coverageOf(tree).coversForced === true,
      approvalsCoverAll: () => coverageOf(tree).coversAll === true,
      mirroring: () => config.mirrors && mirroringOf(config.mirrors, skills, survey),
      brokenLinks: () => brokenLinksOf(survey, roots, skillAt),
      guides: () => guidesAmong(workspace.companions),
      companions: () =>
        companionsOf({
          reader,
          pluginRoots: built.roots.filter(({ plugin, isPersonal }) => plugin && !isPersonal),
          // A harness knows nothing of git, and loads a `CLAUDE.local.md` that git ignores.
          isIgnored: (path) =>
            input.asLoaded || input.user
              ? config.ignore.some((matches) => matches(path))
              : survey.isSkipped(path),
          isInSkill: (path) => Boolean(skillAt(path)?.dir),
        }),
    },
  );
  return workspace;
}

/** Lists the files that count, and opens the one reader through which they are read. */
function openFiles(input: WorkspaceInput): OpenReader {
  const { tree, config, user, named = [], isRepository = false } = input;
  const documents = input.documents ?? new DocumentCache(tokenCounter(config.tokenizer));
  const open = (ignored: Config['ignore'], visible: readonly string[]): OpenReader => {
    const ignore = [...ignored, opaqueTest(tree, documents)];
    const survey = input.survey
      ? { ...input.survey, tree }
      : surveyProject(tree, { ...config, ignore }, visible);
    return readerOf(survey, documents, isRepository, input);
  };
  // A home folder is far too large to walk, so where it is the project, only the harnesses' roots are.
  const everything = [(): boolean => true];
  if (user?.home === '') return open(everything, foldersOfPersonalRoots(open(everything, [])));
  const loaded = input.asLoaded || user ? foldersThatHarnessesLoad(tree, config) : [];
  return open(config.ignore, [...named, ...loaded]);
}

function filesSeenBy({ survey, document }: OpenReader, isRepository: boolean): Files {
  const { tree, named, isGitIgnored, shipping } = survey;
  return {
    ...shipping.facts,
    isRepository,
    named,
    isGitIgnored,
    kind: (path) => tree.kind(path),
    realPath: (path) => tree.resolve(path)?.real,
    linkTarget: (path) => tree.linkTarget(path),
    list: (dir) => [...tree.list(dir).keys()],
    document,
  };
}
