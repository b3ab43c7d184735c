import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Tokenizer } from '../catalog/tokens.js';
import { type Config, CONFIG_NAME } from '../config/config.js';
import type { RepositoryRemovals } from '../files/git-removals.js';
import { inGitSpelling } from '../files/git-spelling.js';
import { displayPath, projectPath, throughNoLink, typedPath } from '../files/native-paths.js';
import { findProgram } from '../files/programs.js';
import {
  type Commit,
  type MergeBase,
  type NextCommit,
  type Repository,
  unrecoverable,
} from '../files/repository.js';
import type { FileSource } from '../files/source.js';
import { FileTree } from '../files/tree.js';
import { BASELINE_NAME } from '../lint/baseline.js';
import type { StagedChange } from '../lint/select-staged.js';
import { EVERYTHING, type Selection, selectPaths } from '../lint/selection.js';
import type { DocumentCache } from '../parse/markdown/cache.js';
import type { User } from '../profiles/profile.js';
import { ancestors, hasMapName, isOutsideProject, memoize, quote } from '../util/index.js';
import { APPROVALS_NAME } from '../workspace/approvals.js';
import type { Survey } from '../workspace/survey.js';
import { buildWorkspace, type OpenWorkspace, type WorkspaceInput } from '../workspace/workspace.js';
import type { Target } from './locate.js';
import { configOf, type ProjectOptions } from './options.js';
import { type Earlier, pluginFiles } from './past.js';

/** What a snapshot reads from. It holds git's answers, so a change on disk calls for a new one. */
export interface ProjectSources {
  /** Its `cwd` passes through no link. */
  readonly options: ProjectOptions;
  /** The files to judge: the index with `--staged`, and otherwise the work tree. */
  readonly judged: FileSource;
  /** A config may extend an installed package, which the git index lacks. */
  readonly disk: FileSource;
  readonly documents: (tokenizer: Tokenizer) => DocumentCache;
  readonly repository?: Repository;
  readonly removals?: RepositoryRemovals;
  /** Present with `--staged`. */
  readonly nextCommit?: NextCommit;
  /** Gives one only with `--base`. */
  readonly mergeBase: () => MergeBase | undefined;
}

/** A project's files and config at one moment. It never changes, so each part is worked out once. */
export class Project {
  readonly target: Target;
  readonly #sources: ProjectSources;
  #workspace?: OpenWorkspace;

  /** @param survey The list of the project's files. It is made with the workspace, unless it is given. */
  constructor(
    target: Target,
    readonly tree: FileTree,
    sources: ProjectSources,
    public survey?: Survey,
  ) {
    this.target = { ...target, paths: target.paths.map((each) => inGitSpelling(each, tree)) };
    this.#sources = sources;
  }

  /** Throws if the config is bad. */
  get config(): Config {
    return this.#configIn(this.tree);
  }

  /** Files that bear on every skill. */
  get governsAll(): string[] {
    const { config } = this;
    return [CONFIG_NAME, ...config.files, ...pluginFiles(config), BASELINE_NAME, APPROVALS_NAME];
  }

  /** The model of the project's files, or of a draft of them. Only the first is kept. */
  workspace(
    tree = this.tree,
    instead?: Partial<Pick<WorkspaceInput, 'config' | 'named' | 'assumed' | 'start'>>,
  ): OpenWorkspace {
    if (tree !== this.tree || instead) return this.#build({ ...this.#history(), tree, ...instead });
    this.#workspace ??= this.#build({ ...this.#history(), survey: this.survey });
    this.survey = this.#workspace.survey;
    return this.#workspace;
  }

  /** The project as it would be with the files of a draft, its config included. */
  withTree(tree: FileTree, paths = this.target.paths): Project {
    return new Project({ ...this.target, paths }, tree, this.#sources);
  }

  /** What the target's paths select. */
  select(workspace: OpenWorkspace): Selection {
    const { paths } = this.target;
    const isAll = paths.length === 0 || this.governsAll.some((file) => paths.includes(file));
    return isAll ? EVERYTHING : selectPaths(workspace, paths);
  }

  /** The commits whose findings are old: the merge base, or with `--staged` alone, the next commit's parents. */
  earlier(): Earlier[] {
    const base = this.#sources.mergeBase();
    const commits = base ? [base] : (this.#sources.nextCommit?.parents() ?? []);
    return commits.map(this.#earlierAt);
  }

  /** What the next commit changes, with `--staged`. */
  staged(): StagedChange | undefined {
    const next = this.#sources.nextCommit;
    return (
      next && { ...next, before: () => this.#earlierAt(next.parents()[0]).workspace(this.config) }
    );
  }

  /** Whether a rule needed git's history, and the clone has only a part of it. */
  hasShallowHistory(): boolean {
    return this.#sources.removals?.wasShallow() ?? false;
  }

  /** The files and links at or below these paths on disk that git could not bring back. */
  unrecoverable(paths: readonly string[]): string[] {
    const { disk, repository } = this.#sources;
    return unrecoverable(paths, new FileTree(this.tree.top, disk), repository);
  }

  /** A project path as the user would type it. */
  readonly display = (file: string): string => {
    const [{ cwd }, { top }] = [this.#sources.options, this.tree];
    return cwd === top && !isOutsideProject(file) ? file || '.' : displayPath(cwd, top, file);
  };

  /** The same in backticks, for a message. */
  readonly quoted = (file: string): string => quote(this.display(file));

  /** The project path of a file that the user typed. */
  readonly pathOf = (typed: string): string =>
    inGitSpelling(
      projectPath(this.tree.top, typedPath(this.#sources.options.cwd, typed)),
      this.tree,
    );

  readonly #configIn = memoize((tree: FileTree) =>
    configOf(tree, new FileTree(tree.top, this.#sources.disk), this.#sources.options),
  );

  readonly #earlierAt = memoize(({ source, paths }: Commit): Earlier => {
    const tree = new FileTree(this.tree.top, source);
    const workspace = memoize((config: Config) => this.#build({ tree, config, isPast: true }));
    return { tree, paths, workspace, config: () => this.#configIn(tree) };
  });

  /** The merge base is read with today's config, so that only skills differ. */
  #history(): Pick<WorkspaceInput, 'change' | 'earlier'> {
    const { config } = this;
    const base = this.#sources.mergeBase();
    const earlier = (): OpenWorkspace[] => this.earlier().map((commit) => commit.workspace(config));
    if (!base) return { earlier };
    const { paths, commitMessages } = base;
    return {
      earlier,
      change: { before: this.#earlierAt(base).workspace(config), paths, commitMessages },
    };
  }

  #build(input: Partial<WorkspaceInput>): OpenWorkspace {
    const { tree, config, target } = this;
    const { options, documents, removals } = this.#sources;
    return buildWorkspace({
      tree,
      config,
      removals,
      documents: documents(config.tokenizer),
      named: withTheirSkills(target.paths, tree),
      isRepository: fs.existsSync(path.join(tree.top, '.git')),
      asLoaded: options.asLoaded,
      user: options.user ? userSeenFrom(tree.top) : undefined,
      ...input,
    });
  }
}

/** Whoever runs the command, with their folders as paths from the project at `top`. */
function userSeenFrom(top: string): User {
  return {
    home: projectPath(top, throughNoLink(os.homedir())),
    platform: process.platform,
    hasProgram: (name) => findProgram(name) !== undefined,
    variable: (name) => process.env[name],
    folderFrom(variable) {
      const folder = process.env[variable];
      return folder ? projectPath(top, folder) : undefined;
    },
  };
}

/** Naming a file brings its whole skill out from under an ignore rule. */
function withTheirSkills(paths: readonly string[], tree: FileTree): string[] {
  const skillOf = (file: string): string =>
    ancestors(file).find((dir) => dir !== '' && [...tree.list(dir).keys()].some(hasMapName)) ??
    file;
  return paths
    .flatMap((file) => (tree.kind(file) === 'folder' ? [file, skillOf(file)] : skillOf(file)))
    .filter(Boolean);
}
