import { DEFAULT_CONFIG } from '../config/config.js';
import type { FileSource } from '../files/source.js';
import { FileTree } from '../files/tree.js';
import { lintPaths } from '../lint/lint.js';
import type { Finding } from '../model/index.js';
import { buildWorkspace } from '../workspace/workspace.js';
import { builtInRules } from './rules.js';

/** Lints files as their recipient would: with no config, baseline or repository around them. */
export function lintAlone(source: FileSource, profiles: readonly string[]): Finding[] {
  const config = { ...DEFAULT_CONFIG, profiles };
  const workspace = buildWorkspace({ tree: new FileTree('/unpacked', source), config });
  return lintPaths(workspace, builtInRules);
}
