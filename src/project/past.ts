// What `--base` and `--staged` compare with.
import { checkRuleSettings, isPluginRule } from '../config/check-rules.js';
import { type Config, CONFIG_NAME } from '../config/config.js';
import type { FileTree } from '../files/tree.js';
import type { Rule } from '../kit/index.js';
import { readBaseline } from '../lint/baseline.js';
import type { Past } from '../lint/since-base.js';
import { dirName, joinPath, unlessRefused } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';

/** The project in an earlier commit. */
export interface Earlier {
  readonly tree: FileTree;
  /** Where the project now differs from it. */
  readonly paths: ReadonlySet<string>;
  /** Its own config. Throws if that is bad. */
  config(): Config;
  workspace(config: Config): OpenWorkspace;
}

/**
 * An earlier commit with the config and baseline that it had, so that a change to those is judged
 * like any other. Today's config stands in for one that cannot be used.
 */
export function pastOf(
  earlier: Earlier,
  today: Config,
  rules: readonly Rule[],
  withBaseline: boolean,
): Past {
  const { tree, paths } = earlier;
  const ownConfig = (): Config => {
    const config = earlier.config();
    checkRuleSettings(config, rules, false);
    return config;
  };
  const isConfigChanged = [CONFIG_NAME, ...today.files].some((file) => paths.has(file));
  const config = isConfigChanged ? (unlessRefused(ownConfig) ?? today) : today;
  // Only today's plugins can be run, and a new or changed one has found nothing before.
  const hadPlugins = pluginFiles(today).every(
    (file) => pluginFiles(config).includes(file) && !paths.has(file),
  );
  return {
    workspace: earlier.workspace(config),
    paths,
    entries: withBaseline ? (unlessRefused(() => readBaseline(tree)) ?? []) : [],
    rules: hadPlugins ? rules : rules.filter(({ id }) => !isPluginRule(id)),
  };
}

export function pluginFiles({ plugins }: Config): string[] {
  return plugins.map(({ specifier, from }) => joinPath(dirName(from), specifier));
}
