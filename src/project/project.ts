import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { tokenCounter, type Tokenizer } from '../catalog/tokens.js';
import { type Config, CONFIG_NAME } from '../config/config.js';
import { Buffers, type Unsaved } from '../files/buffers.js';
import { CachedSource } from '../files/cached.js';
import { diskSource, projectPath } from '../files/disk.js';
import { Draft } from '../files/draft.js';
import { sizeOnDisk } from '../files/git-work-tree.js';
import type { Commit } from '../files/repository.js';
import { FileTree } from '../files/tree.js';
import { BASELINE_NAME } from '../lint/baseline.js';
import type { StagedChange } from '../lint/select-staged.js';
import { EVERYTHING, type Selection, selectPaths } from '../lint/selection.js';
import type { Edit } from '../model/index.js';
import { DocumentCache } from '../parse/markdown/cache.js';
import {
  ancestors,
  isMarkdown,
  isWithin,
  listOf,
  memoize,
  once,
  quote,
  SkillsError,
} from '../util/index.js';
import { APPROVALS_NAME } from '../workspace/approvals.js';
import { isEntryName } from '../workspace/find-maps.js';
import { mayCloseFolders } from '../workspace/opaque.js';
import type { Survey } from '../workspace/survey.js';
import { buildWorkspace, type OpenWorkspace, type WorkspaceInput } from '../workspace/workspace.js';
import { type GitState, gitStateOf } from './git-state.js';
import type { Target } from './locate.js';
import { configOf, type ProjectOptions } from './options.js';
import { type Earlier, pluginFiles } from './past.js';

export type { ProjectOptions };

/** What `invalidate` knows git's index by, wherever that is kept. */
export const GIT_INDEX = '.git/index';

/** A project's files and config at one moment, from which workspaces are built. */
export interface Project {
  readonly target: Target;
  readonly tree: FileTree;
  /** Throws if the config is bad. */
  readonly config: Config;
  /** Files that bear on every skill. */
  readonly governsAll: readonly string[];
  /** The merge base, with `--base`. It is read with today's config, so that only skills differ. */
  before(): OpenWorkspace | undefined;
  /** The commits whose findings are old: the merge base, or with `--staged` alone, the next commit's parents. */
  earlier(): readonly Earlier[];
  /** What the next commit changes, with `--staged`. */
  staged(): StagedChange | undefined;
  /** The files and links at or below these paths on disk that git could not bring back. */
  unrecoverable(paths: readonly string[]): string[];
  /** Of `tree`, or of a draft of it. */
  workspace(
    tree?: FileTree,
    instead?: Partial<Pick<WorkspaceInput, 'config' | 'named' | 'assumed'>>,
  ): OpenWorkspace;
  /** The project as it would be after some edits, its config included. Nothing is written. */
  withEdits(edits: readonly Edit[], paths?: Target['paths']): Project;
  /** The same, for the files of a draft. */
  withTree(tree: FileTree, paths?: Target['paths']): Project;
  /** What the target's paths select. */
  select(workspace: OpenWorkspace): Selection;
  /** A project path as the user would type it. */
  display(file: string): string;
}

/** A project that follows changes. It reads a file once, and parses it once for each text that it has. */
export interface OpenProject extends Project {
  /** Stands in for a file's content, whether or not the file exists. `undefined` goes back to the disk. */
  setBuffer(file: string, content: Unsaved | undefined): void;
  /** Says that a file or folder was changed, added or deleted on disk. Returns whether that can matter. */
  invalidate(file: string): boolean;
  /** Has a watcher told of each folder that the project is about to look into. */
  beforeListing(listener: (dir: string) => void): void;
}

/** What stays the same from one moment of a project to the next. */
interface Lasting {
  readonly options: ProjectOptions;
  readonly cwd: string;
  /** Holds installed packages, which the git index lacks. */
  readonly disk: CachedSource;
  readonly documents: (tokenizer: Tokenizer) => DocumentCache;
}

interface Moment extends Project {
  /** That of its workspace, if the project has been walked. */
  survey(): Survey | undefined;
}

export function openProject(target: Target, options: ProjectOptions): OpenProject {
  const { top } = target;
  const disk = new CachedSource(diskSource(top));
  let git = gitStateOf(top, disk, options);
  const buffers = new Buffers();
  let documents: { tokenizer: Tokenizer; cache: DocumentCache } | undefined;
  const lasting: Lasting = {
    options,
    disk,
    cwd: fs.realpathSync(options.cwd),
    documents(tokenizer) {
      if (documents?.tokenizer !== tokenizer)
        documents = { tokenizer, cache: new DocumentCache(tokenCounter(tokenizer)) };
      return documents.cache;
    },
  };

  const look = (survey?: Survey): Moment =>
    projectOf(
      target,
      new FileTree(top, buffers.over(new FileTree(top, git.source))),
      git,
      lasting,
      survey,
    );
  let now = look();

  return {
    target,
    get tree() {
      return now.tree;
    },
    get config() {
      return now.config;
    },
    get governsAll() {
      return now.governsAll;
    },
    before: () => now.before(),
    earlier: () => now.earlier(),
    staged: () => now.staged(),
    unrecoverable: (paths) => now.unrecoverable(paths),
    workspace: (tree, instead) => now.workspace(tree, instead),
    withEdits: (edits, paths) => now.withEdits(edits, paths),
    withTree: (tree, paths) => now.withTree(tree, paths),
    select: (workspace) => now.select(workspace),
    display: (file) => now.display(file),
    setBuffer(file, content) {
      const real = now.tree.resolve(file)?.real ?? file;
      // The walk of the project is most of a keystroke's work, and typing in a page cannot change it.
      const isTyping =
        content !== undefined &&
        now.tree.kind(real) === 'file' &&
        isMarkdown(real) &&
        !mayCloseFolders(real);
      buffers.set(real, content);
      now = look(isTyping && !options.user ? now.survey() : undefined);
    },
    invalidate(file) {
      if (file !== GIT_INDEX && !disk.dependsOn(file)) return false;
      // A log that keeps growing must not keep a check from finishing.
      const isUnread = options.base === undefined && disk.isUnreadFile(file);
      if (isUnread && sizeOnDisk(path.join(top, file)) !== undefined) return false;
      disk.invalidate(file);
      git = gitStateOf(top, disk, options);
      now = look();
      documents?.cache.forget((known) => isWithin(file, known) && !now.tree.kind(known));
      return true;
    },
    beforeListing(listener) {
      disk.beforeListing = listener;
    },
  };
}

function projectOf(
  target: Target,
  tree: FileTree,
  git: GitState,
  lasting: Lasting,
  surveyed?: Survey,
): Moment {
  const { top, paths } = target;
  const { options, cwd } = lasting;
  const config = once(() => configOf(tree, new FileTree(top, lasting.disk), options));
  const shared = once((): Omit<WorkspaceInput, 'tree'> => ({
    config: config(),
    documents: lasting.documents(config().tokenizer),
    named: withTheirSkills(paths, tree),
    isRepository: fs.existsSync(path.join(top, '.git')),
    asLoaded: options.asLoaded,
    user: options.user ? { home: realHome(), environment: process.env } : undefined,
  }));
  const earlier = memoize(({ source, paths: changed }: Commit): Earlier => {
    const then = new FileTree(top, source);
    return {
      tree: then,
      paths: changed,
      config: () => configOf(then, new FileTree(top, lasting.disk), options),
      workspace: memoize((own: Config) =>
        buildWorkspace({ ...shared(), config: own, tree: then, isPast: true }),
      ),
    };
  });
  const change = once(() => {
    const base = git.base();
    return (
      base && {
        before: earlier(base).workspace(config()),
        paths: base.paths,
        commitMessages: base.commitMessages,
      }
    );
  });
  const build: Project['workspace'] = (files = tree, instead) =>
    buildWorkspace({ ...shared(), tree: files, change: change(), ...instead });
  let workspace: OpenWorkspace | undefined;
  const own = (): OpenWorkspace =>
    (workspace ??= buildWorkspace({ ...shared(), tree, change: change(), survey: surveyed }));
  const governsAll = once(() => [
    CONFIG_NAME,
    ...config().files,
    ...pluginFiles(config()),
    BASELINE_NAME,
    APPROVALS_NAME,
  ]);

  return {
    target,
    tree,
    get config() {
      return config();
    },
    get governsAll() {
      return governsAll();
    },
    survey: () => workspace?.survey ?? surveyed,
    before: () => change()?.before,
    earlier: () => git.earlier().map(earlier),
    staged() {
      const next = git.nextCommit;
      return next && { ...next, before: () => earlier(next.parents()[0]).workspace(config()) };
    },
    unrecoverable: (files) => git.unrecoverable(files),
    workspace: (files = tree, instead) =>
      files === tree && !instead ? own() : build(files, instead),
    withEdits: (edits, named = paths) =>
      projectOf({ ...target, paths: named }, new Draft(tree).apply(edits).tree, git, lasting),
    withTree: (files, named = paths) => projectOf({ ...target, paths: named }, files, git, lasting),
    select: (workspace) =>
      paths.length > 0 ? selectPaths(workspace, paths, governsAll()) : EVERYTHING,
    display: (file) => (cwd === top ? file : projectPath(cwd, path.join(top, file))) || '.',
  };
}

/** Naming a file brings its whole skill out from under an ignore rule. */
function withTheirSkills(paths: readonly string[], tree: FileTree): string[] {
  const skillOf = (file: string): string =>
    ancestors(file).find((dir) => dir !== '' && [...tree.list(dir).keys()].some(isEntryName)) ??
    file;
  return paths
    .flatMap((file) => (tree.kind(file) === 'folder' ? [file, skillOf(file)] : skillOf(file)))
    .filter(Boolean);
}

function realHome(): string {
  const home = os.homedir();
  return fs.existsSync(home) ? fs.realpathSync(home) : home;
}

export function noSkillsFound(targets: readonly Target[], cwd: string): SkillsError {
  const places = targets.flatMap(({ top, paths }) =>
    (paths.length > 0 ? paths : ['']).map(
      (each) => projectPath(fs.realpathSync(cwd), path.join(top, each)) || '.',
    ),
  );
  return new SkillsError(
    `No skill found in ${listOf(places.map(quote))}. A skill is a folder with a SKILL.md; \`skills new NAME\` makes one.`,
    { code: 'not-found' },
  );
}
