import { TOKENIZERS, type Tokenizer } from '../catalog/tokens.js';
import { type Config, CONFIG_NAME, DEFAULT_CONFIG } from '../config/config.js';
import { loadConfig } from '../config/load.js';
import { projectPath, realPath, typedPath } from '../files/native-paths.js';
import type { FileTree } from '../files/tree.js';
import { profileNamed } from '../profiles/index.js';
import { listOf, notFoundError, quote, SkillsError } from '../util/index.js';

export interface ProjectOptions {
  readonly cwd: string;
  /** A config file to use in place of the project's. */
  readonly config?: string;
  /** Replaces detection, and the config's `profiles`. */
  readonly profiles?: readonly string[];
  /** For commands that can be about one catalog: its folder, or its name in the config. */
  readonly audience?: string;
  readonly tokenizer?: Tokenizer;
  readonly contextWindow?: number;
  /** Also reads the user's own skills. */
  readonly user?: boolean;
  /** Also reads the skills that a harness loads and git ignores. */
  readonly asLoaded?: boolean;
  /** Reads the git index in place of the work tree. */
  readonly staged?: boolean;
  /** Compares with the merge base of this ref. */
  readonly base?: string;
}

export function configFileOf(top: string, { cwd, config }: ProjectOptions): string {
  return config === undefined ? CONFIG_NAME : projectPath(top, typedPath(realPath(cwd), config));
}

/** The project's config, with what the options replace. */
export function configOf(tree: FileTree, disk: FileTree, options: ProjectOptions): Config {
  const file = configFileOf(tree.top, options);
  if (options.config !== undefined && !disk.kind(file) && !tree.kind(file))
    throw notFoundError(`No such config file: ${quote(options.config)}.`);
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
