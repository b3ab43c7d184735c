import { repositoryAbove } from '../../files/disk.js';
import { Draft } from '../../files/draft.js';
import { projectPath } from '../../files/native-paths.js';
import { locateTarget } from '../../project/locate.js';
import { openProject } from '../../project/project.js';
import { print } from '../../report/output.js';
import { plainLine } from '../../report/text.js';
import { listOf, partition, quote, SkillsError } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { applyDrafts, type WriteOptions } from '../apply.js';
import { configFile, hookFile, type InitFile, workflowFile } from './files.js';
import { toolSource } from './tool-source.js';

interface InitChoices {
  readonly hook?: boolean;
  readonly workflow?: boolean;
  /** The tool's git repository, as `URL#REV`. */
  readonly from?: string;
}

export async function runInit(request: WriteOptions & InitChoices): Promise<void> {
  const target = locateTarget(request.cwd);
  const repository = repositoryAbove(target.top) ?? target.top;
  if ((request.hook || request.workflow) && repository !== target.top)
    throw new SkillsError(
      `Hooks and workflows belong at the top of the repository, and this project is in ${quote(projectPath(repository, target.top))}. Run this at the top, then give that path in the hook's \`args\` and the Action's \`paths\`.`,
    );
  const project = openProject(request, target);
  const { tree, display, quoted } = project;
  const { draft, written, kept } = planInit(project.workspace(), request);
  await applyDrafts([{ project, draft }], request);
  const lines = [
    ...written.flatMap(({ path, advice }) => [
      `Wrote ${display(path)}`,
      ...advice.map((line) => `  ${line}`),
    ]),
    ...kept.flatMap(({ path, addition }) =>
      addition && !tree.readText(path).text.includes(addition.marker)
        ? [`Kept ${display(path)}. Add this to it:`, ...addition.text.trimEnd().split('\n')]
        : `Kept ${display(path)}`,
    ),
  ];
  if (!request.dryRun) print(lines.map(plainLine).join('\n'));
  if (written.length > 0) return;
  const names = kept.map(({ path }) => quoted(path));
  throw new SkillsError(
    `Nothing was written, since init never overwrites ${listOf(names, 3, 'or')}.`,
  );
}

/** Files that are already there are `kept`. */
export function planInit(
  workspace: OpenWorkspace,
  { hook, workflow, from }: InitChoices,
): { draft: Draft; written: InitFile[]; kept: InitFile[] } {
  const { tree } = workspace.reader;
  const source = toolSource(tree, from);
  const wanted = [
    configFile(workspace),
    ...(hook ? [hookFile(source)] : []),
    ...(workflow ? [workflowFile(tree, source)] : []),
  ];
  const [kept, written] = partition(wanted, ({ path }) => tree.entry(path));
  const draft = new Draft(tree).apply(
    written.map(({ path, text }) => ({ kind: 'create', file: path, content: text })),
  );
  return { draft, written, kept };
}
