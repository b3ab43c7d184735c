// Lints and fixes trees that exist only in memory, straight from the source.
import { expect } from 'vitest';
import { checkRuleSettings } from '../../src/config/check-rules.js';
import { CONFIG_NAME, DEFAULT_CONFIG } from '../../src/config/config.js';
import { loadConfig } from '../../src/config/load.js';
import { Draft } from '../../src/files/draft.js';
import { ignorePatterns } from '../../src/files/gitignore.js';
import type { GitView } from '../../src/files/source.js';
import { FileTree } from '../../src/files/tree.js';
import { fixUntilSettled } from '../../src/lint/fix.js';
import { lintWorkspace } from '../../src/lint/lint.js';
import { EVERYTHING } from '../../src/lint/selection.js';
import { builtInRules } from '../../src/project/rules.js';
import { childPath, isWithin } from '../../src/util/index.js';
import { buildWorkspace } from '../../src/workspace/workspace.js';
import { memorySource } from './memory-source.js';

export { sampleMap as map } from '../../src/kit/index.js';

/** Contents by path. `-> target` is a symbolic link. */
export type Files = Record<string, string | Uint8Array>;

export interface Options {
  profiles?: string[];
  /** The merge base. */
  before?: Files;
  commitMessages?: string[];
}

export const config = (settings: object) => ({ [CONFIG_NAME]: JSON.stringify(settings) });

export const treeOf = (files: Files) => new FileTree('/project', memorySource(files));

/** A tree in a repository that tracks all but what `.gitignore` matches, each without a run bit. */
export function committed(files: Files) {
  const patterns = ignorePatterns(treeOf(files), '');
  const paths = Object.keys(files).filter((path) => !patterns.match(path));
  const git: GitView = {
    prefix: '',
    isAvailable: () => true,
    seesRunBit: () => true,
    tracked(path) {
      if (paths.includes(path)) return 'file';
      return paths.some((each) => isWithin(path, each)) ? 'folder' : undefined;
    },
  };
  return new FileTree('/project', { ...memorySource(files), git });
}

/** Every file of a tree as text, in the form that `treeOf` takes. */
export function filesIn(tree: FileTree, dir = ''): Record<string, string> {
  const entries = [...tree.list(dir)].flatMap(([name, kind]) => {
    const path = childPath(dir, name);
    if (kind === 'folder') return Object.entries(filesIn(tree, path));
    return [
      [path, kind === 'link' ? `-> ${tree.linkTarget(path)}` : tree.readBytes(path).toString()],
    ];
  });
  return Object.fromEntries(entries);
}

export function open(
  source: Files | FileTree,
  { profiles, before, commitMessages = [] }: Options = {},
) {
  const tree = source instanceof FileTree ? source : treeOf(source);
  const loaded = tree.entry(CONFIG_NAME) ? loadConfig(CONFIG_NAME, tree) : DEFAULT_CONFIG;
  const config = { ...loaded, profiles: profiles ?? loaded.profiles };
  const now = before && filesIn(tree);
  const change = before && {
    before: buildWorkspace({ tree: treeOf(before), config, isPast: true }),
    paths: new Set(Object.keys({ ...before, ...now }).filter((path) => before[path] !== now[path])),
    commitMessages,
  };
  return { tree, config, workspace: buildWorkspace({ tree, config, change }) };
}

export function findings(source: Files | FileTree, options: Options = {}) {
  const { workspace, config } = open(source, options);
  checkRuleSettings(config, builtInRules, false);
  return lintWorkspace(workspace, {
    rules: builtInRules,
    selection: EVERYTHING,
    withPlugins: false,
  });
}

/** Errors and warnings, as "severity rule file:line:column". */
export function problems(source: Files | FileTree, options: Options = {}) {
  return findings(source, options)
    .filter(({ severity }) => severity !== 'info')
    .map(
      ({ severity, rule, file, line, column }) => `${severity} ${rule} ${file}:${line}:${column}`,
    );
}

/** The files after `--fix`, or `--fix-unsafe`. Fails unless the fixes settle. */
export function fixed(
  files: Files,
  { unsafe = false, ...options }: Options & { unsafe?: boolean } = {},
) {
  const draft = new Draft(treeOf(files));
  const { last } = fixUntilSettled(
    draft,
    (tree) => ({ findings: findings(tree, options) }),
    unsafe,
  );
  expect(last.findings.filter(({ fix }) => fix && (unsafe || !fix.unsafe))).toEqual([]);
  return filesIn(draft.tree);
}
