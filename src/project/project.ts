import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { TOKENIZERS, type Tokenizer } from '../catalog/tokens.js';
import { type Config, CONFIG_NAME, DEFAULT_CONFIG } from '../config/config.js';
import { loadConfig } from '../config/load.js';
import { diskSource, projectPath } from '../files/disk.js';
import { indexSource, revisionSource } from '../files/git-source.js';
import { commitMessagesSince, mergeBase, pathsChangedSince } from '../files/git.js';
import { steadySource } from '../files/overlay.js';
import { FileTree } from '../files/tree.js';
import { BASELINE_NAME } from '../lint/baseline.js';
import { EVERYTHING, type Selection, selectPaths } from '../lint/selection.js';
import { profileNamed } from '../profiles/index.js';
import { ancestors, dirName, joinPath, listOf, once, quote, SkillsError } from '../util/index.js';
import { APPROVALS_NAME } from '../workspace/approvals.js';
import { isEntryName } from '../workspace/find-maps.js';
import { buildWorkspace, type OpenWorkspace, type WorkspaceInput } from '../workspace/workspace.js';
import type { Target } from './locate.js';

export interface ProjectOptions {
  readonly cwd: string;
  /** A config file to use in place of the project's. */
  readonly config?: string;
  /** Replaces detection, and the config's `profiles`. */
  readonly profiles?: readonly string[];
  readonly tokenizer?: Tokenizer;
  readonly contextWindow?: number;
  /** Also reads the user's own skills. */
  readonly user?: boolean;
  /** Reads the git index in place of the work tree. */
  readonly staged?: boolean;
  /** Compares with the merge base of this ref. */
  readonly base?: string;
  /** Edits will be planned on what is read. */
  readonly forEditing?: boolean;
}

/** A project's files and config, from which workspaces are built. */
export interface Project {
  readonly target: Target;
  readonly tree: FileTree;
  readonly config: Config;
  /** Files that bear on every skill. */
  readonly governsAll: readonly string[];
  /** The merge base, with `--base`. It is read with today's config, so that only skills differ. */
  before(): OpenWorkspace | undefined;
  /** Of `tree`, or of a draft of it. */
  workspace(tree?: FileTree): OpenWorkspace;
  /** What the target's paths select. */
  select(workspace: OpenWorkspace): Selection;
  /** A project path as the user would type it. */
  display(file: string): string;
}

export function openProject(target: Target, options: ProjectOptions): Project {
  const { top, paths } = target;
  const { staged = false, base } = options;
  const cwd = fs.realpathSync(options.cwd);
  const disk = new FileTree(
    top,
    options.forEditing ? steadySource(diskSource(top)) : diskSource(top),
  );
  const tree = staged ? new FileTree(top, indexSource(top)) : disk;
  const config = configOf(tree, disk, options);

  // Naming a file brings its whole skill out from under an ignore rule.
  const skillOf = (file: string): string | undefined =>
    ancestors(file).find((dir) => dir !== '' && [...tree.list(dir).keys()].some(isEntryName));
  const named = paths
    .flatMap((file) =>
      tree.kind(file) === 'folder' ? [file, skillOf(file) ?? file] : (skillOf(file) ?? file),
    )
    .filter(Boolean);
  const shared: Omit<WorkspaceInput, 'tree'> = {
    config,
    named,
    isRepository: fs.existsSync(path.join(top, '.git')),
    user: options.user ? { home: realHome(), environment: process.env } : undefined,
  };

  const change = once(() => {
    if (base === undefined) return undefined;
    const commit = mergeBase(top, base);
    const before = buildWorkspace({
      ...shared,
      tree: new FileTree(top, revisionSource(top, commit)),
      isPast: true,
    });
    return {
      before,
      paths: pathsChangedSince(top, commit, staged),
      commitMessages: commitMessagesSince(top, commit),
    };
  });
  const plugins = config.plugins.map(({ specifier, from }) => joinPath(dirName(from), specifier));
  const governsAll = [CONFIG_NAME, ...config.files, ...plugins, BASELINE_NAME, APPROVALS_NAME];

  return {
    target,
    tree,
    config,
    governsAll,
    before: () => change()?.before,
    workspace: (files = tree) => buildWorkspace({ ...shared, tree: files, change: change() }),
    select: (workspace) =>
      paths.length > 0 ? selectPaths(workspace, paths, governsAll) : EVERYTHING,
    display: (file) => (cwd === top ? file : projectPath(cwd, path.join(top, file))) || '.',
  };
}

function realHome(): string {
  const home = os.homedir();
  return fs.existsSync(home) ? fs.realpathSync(home) : home;
}

function configOf(tree: FileTree, disk: FileTree, options: ProjectOptions): Config {
  const file =
    options.config === undefined
      ? CONFIG_NAME
      : projectPath(tree.top, path.resolve(fs.realpathSync(options.cwd), options.config));
  if (options.config !== undefined && !disk.kind(file) && !tree.kind(file))
    throw new SkillsError(`No such config file: ${quote(options.config)}.`, { code: 'not-found' });
  const config =
    options.config !== undefined || tree.entry(file)
      ? loadConfig(file, tree, disk)
      : DEFAULT_CONFIG;

  const {
    profiles = [],
    tokenizer = config.tokenizer,
    contextWindow = config.contextWindow,
  } = options;
  if (!TOKENIZERS.includes(tokenizer))
    throw new SkillsError(
      `Unknown tokenizer ${quote(tokenizer)}. Use ${listOf(TOKENIZERS, 3, 'or')}.`,
    );
  const ids = (profiles.length > 0 ? profiles : config.profiles).map((id) => profileNamed(id).id);
  return { ...config, profiles: [...new Set(ids)], tokenizer, contextWindow };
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
