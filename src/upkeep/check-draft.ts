// The last look at a draft before it is written, whichever command planned it.
import type { Draft } from '../files/draft.js';
import type { Project } from '../project/project.js';
import { type Moves, pathAfter, type Reference } from '../references/index.js';
import { isMarkdown, isWithin, joinPath, listOf, overlaps, SkillsError } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { surePathsIn } from './sure-paths.js';
import { placesOf } from './texts.js';

/** A sparse checkout hides files that git still has, so their places only look free. */
export function refuseUnseenFiles({ tree, quoted }: Project, { steps }: Draft): void {
  const paths = steps.flatMap((step) => {
    if (step.kind === 'move') return [step.path, step.to];
    return step.kind === 'remove' || !tree.entry(step.path) ? step.path : [];
  });
  const unseen = paths.find((path) => tree.source.git?.isPartlyCheckedOut?.(path));
  if (unseen !== undefined)
    throw new SkillsError(
      `Git has files at ${quoted(unseen)} that this sparse checkout leaves out. Check them out first, with \`git sparse-checkout add\`. Nothing was changed.`,
    );
}

/**
 * Refuses a draft unless each link and sure path that reaches a file now is still read as one, and
 * reaches that file. References to a file that the draft deletes are left to the command.
 * @param exempt Files whose references are meant to change.
 */
export function refuseBrokenReferences(
  project: Project,
  draft: Draft,
  exempt: readonly string[] = [],
): void {
  const { steps } = draft;
  const moves = movesIn(draft);
  const written = draft.written.filter(isMarkdown);
  if (written.length === 0 && moves.size === 0) return;
  const before = project.workspace();
  const after = project.withTree(draft.tree).workspace();
  const copied = new Set(steps.flatMap(({ kind, path }) => (kind === 'copy' ? path : [])));
  const isOld = (path: string): boolean => before.files.kind(path) !== undefined;
  const created = written.filter(
    (path) => !isOld(path) && ![...moves.values()].some((to) => isWithin(to, path)),
  );

  // A file that arrives in a skill may also capture a path that meant another.
  const near = [...moves].flatMap(([from, to]) => [
    ...before.references.to(from).map(({ file }) => file),
    ...before.survey.files().filter((file) => isMarkdown(file) && isWithin(from, file)),
    ...(before.skillAt(to)?.documents.map(({ path }) => path) ?? []),
  ]);
  // Text may move to a new file, as in a split. Its references then count there.
  const arrivals = created.flatMap((file) => routesIn(file, after));
  const lost = [...new Set([...written.filter(isOld), ...near])].flatMap((file) => {
    const fileAfter = pathAfter(moves, file);
    if (exempt.includes(file) || copied.has(file) || !after.files.kind(fileAfter)) return [];
    const now = routesIn(fileAfter, after);
    const unmatched = sureReferencesIn(file, before).filter(({ target }) => {
      const wanted = after.files.realPath(pathAfter(moves, target));
      const reaches = (each: Reference): boolean => each.target === wanted;
      return wanted !== undefined && !take(now, reaches) && !take(arrivals, reaches);
    });
    // A link into a file that was divided may now lead to one of its parts.
    const reachesPart = ({ target }: Reference): boolean => created.includes(target);
    return unmatched.filter(
      ({ target }) =>
        !written.includes(target) || !(take(now, reachesPart) || take(arrivals, reachesPart)),
    );
  });
  if (lost.length === 0) return;
  const places = placesOf(lost, before).map(({ file, line }) => `${project.display(file)}:${line}`);
  throw new SkillsError(
    `After this change, the link or path at ${listOf(places, 8)} would no longer reach its file. Nothing was changed.`,
  );
}

export function movesIn({ steps }: Draft): Moves {
  return new Map(steps.flatMap((step) => (step.kind === 'move' ? [[step.path, step.to]] : [])));
}

function routesIn(file: string, { references }: OpenWorkspace): Reference[] {
  return references.from(file).filter(({ kind }) => kind !== 'name');
}

/** A bare name is left as it is by design, and a link's text is only a label. */
function sureReferencesIn(file: string, workspace: OpenWorkspace): Reference[] {
  const { text } = workspace.files.document(file);
  const paths = surePathsIn({ path: file, text, isWhole: true }, workspace);
  return routesIn(file, workspace).filter(
    (reference) =>
      reference.kind !== 'path' ||
      (!reference.found.mention.region.inLink &&
        paths.some(
          (path) =>
            overlaps(path, reference) &&
            workspace.files.realPath(joinPath(path.base, path.written)) === reference.target,
        )),
  );
}

/** Removes the first item that fits, and tells whether there was one. */
function take(pool: Reference[], fits: (reference: Reference) => boolean): boolean {
  const index = pool.findIndex(fits);
  return index >= 0 && pool.splice(index, 1).length > 0;
}
