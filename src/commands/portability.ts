// Keeps what a command writes fit for a colleague's checkout on another system.
import type { Draft } from '../files/draft.js';
import { shellWord } from '../kit/index.js';
import type { Project } from '../project/project.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  isOutsideProject,
  SkillsError,
  unportableName,
} from '../util/index.js';

/** Refuses a draft that makes a name which Windows or macOS cannot check out. */
export function refuseUnportableNames({ tree, quoted }: Project, draft: Draft): void {
  const made = draft.steps.map((step) => (step.kind === 'move' ? step.to : step.path));
  for (const path of new Set(made.flatMap((file) => [...ancestors(file).reverse(), file]))) {
    if (isOutsideProject(path) || tree.entry(path) || !draft.tree.entry(path)) continue;
    const fault = unportableName(baseName(path), draft.tree.list(dirName(path)).keys());
    if (fault) throw new SkillsError(`${quoted(path)} ${fault}. Nothing was changed.`);
  }
}

/**
 * Where git does not see run bits, as on Windows, `git add` records a moved or copied script as a
 * plain file. This is the advice that puts the bits back, if any would be lost.
 */
export function runBitAdvice(project: Project, draft: Draft): string | undefined {
  const { tree, display } = project;
  const { git } = tree.source;
  const runnableIn = (from: string, to: string): string[] =>
    git?.tracked(from) === 'executable'
      ? [to]
      : [...(tree.entry(from) === 'folder' ? tree.list(from).keys() : [])].flatMap((name) =>
          runnableIn(childPath(from, name), childPath(to, name)),
        );
  const scripts = draft.steps
    .flatMap((step) => {
      if (step.kind === 'move') return runnableIn(step.path, step.to);
      return step.kind === 'copy' ? runnableIn(step.from, step.path) : [];
    })
    .filter((path) => !isOutsideProject(path) && git?.tracked(path) !== 'executable')
    .filter((path) => !git?.seesRunBit() && !project.workspace().files.ignoredBy(path));
  if (scripts.length === 0) return undefined;
  const files = scripts.map((path) => shellWord(display(path))).join(' ');
  return `git does not see run bits here. To keep them, run this after \`git add\`: git update-index --chmod=+x -- ${files}`;
}
