import { Draft } from '../../files/draft.js';
import type { FileTree } from '../../files/tree.js';
import type { Workspace } from '../../model/index.js';
import { configFile, hookFile, type InitFile, workflowFile } from './files.js';
import { toolSource } from './tool-source.js';

export interface InitChoices {
  readonly profiles?: readonly string[];
  readonly hook?: boolean;
  readonly workflow?: boolean;
  /** The tool's git repository, as `URL#REV`. */
  readonly from?: string;
}

export interface InitPlan {
  readonly draft: Draft;
  readonly written: readonly InitFile[];
  /** Files that are already there, with what they still lack. */
  readonly kept: readonly { readonly path: string; readonly lacks?: string }[];
}

export function planInit(
  tree: FileTree,
  workspace: Workspace,
  { hook, workflow, from, profiles = [] }: InitChoices,
): InitPlan {
  const source = toolSource(tree, from);
  const wanted = [
    configFile(tree, workspace, profiles),
    ...(hook ? [hookFile(source)] : []),
    ...(workflow ? [workflowFile(tree, source)] : []),
  ];
  const written = wanted.filter(({ path }) => !tree.entry(path));
  return {
    draft: new Draft(tree).apply(
      written.map(({ path, text }) => ({ kind: 'create', file: path, content: text })),
    ),
    written,
    kept: wanted
      .filter((file) => !written.includes(file))
      .map(({ path, addition }) => ({
        path,
        lacks:
          addition && !tree.readText(path).text.includes(addition.marker)
            ? addition.text
            : undefined,
      })),
  };
}
