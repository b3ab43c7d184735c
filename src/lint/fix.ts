import { Draft } from '../files/draft.js';
import type { FileTree } from '../files/tree.js';
import type { Edit, Finding } from '../model/index.js';
import { memoize, type Span, unlessRefused } from '../util/index.js';

/** One fix can uncover another, as when quoting a value lets a manifest be compared with it. */
const MOST_PASSES = 10;

/** Applies fixes to a draft until none is left. Nothing is written. `last` is the final pass. */
export function fixUntilSettled<Pass extends { readonly findings: readonly Finding[] }>(
  draft: Draft,
  lint: (tree: FileTree) => Pass,
  includeUnsafe: boolean,
): { last: Pass; fixed: Finding[] } {
  const fixed: Finding[] = [];
  const tried = new Set<string>();
  // Only the final pass is kept, since each holds a whole workspace.
  const lastOrFix = (): Pass | undefined => {
    const { tree } = draft;
    const pass = lint(tree);
    const fixable = pass.findings.filter(({ fix }) => fix && (includeUnsafe || !fix.unsafe));
    const all = compatibleFixes(fixable, tree);
    // A fix that something is in the way of leaves its finding, and does not hold up the others.
    const isPossible = ({ fix }: Finding): boolean => canBeMade(fix?.edits ?? [], tree);
    const { chosen, edits } = canBeMade(all.edits, tree)
      ? all
      : compatibleFixes(fixable.filter(isPossible), tree);
    // Two fixes may each undo the other, as when two skills want one link.
    const plan = JSON.stringify(edits);
    if (chosen.length === 0 || tried.has(plan) || tried.size === MOST_PASSES) return pass;
    tried.add(plan);
    for (const finding of chosen) fixed.push(finding);
    draft.apply(edits);
    return undefined;
  };
  for (;;) {
    const last = lastOrFix();
    if (last) return { last, fixed };
  }
}

/** Of fixes that overlap, the first is taken, and the others wait for the next pass. */
function compatibleFixes(
  findings: readonly Finding[],
  tree: FileTree,
): { chosen: Finding[]; edits: Edit[] } {
  const taken = new Map<string, Edit>();
  const spansIn = memoize<string, Span[]>(() => []);
  // Two skills may reach one file through links.
  const real = (file: string): string => tree.resolve(file)?.real ?? file;
  const identity = memoize((edit: Edit): string =>
    JSON.stringify(edit.kind === 'replace' ? { ...edit, file: real(edit.file) } : edit),
  );
  const entries = new Set<string>();
  const collides = (edit: Edit): boolean =>
    edit.kind === 'replace'
      ? spansIn(real(edit.file)).some(({ start, end }) => start <= edit.end && edit.start <= end)
      : entriesOf(edit).some((path) => entries.has(path));

  const chosen: Finding[] = [];
  for (const finding of findings) {
    const fresh = (finding.fix?.edits ?? []).filter((edit) => !taken.has(identity(edit)));
    if (fresh.some(collides)) continue;
    chosen.push(finding);
    for (const edit of fresh) {
      taken.set(identity(edit), edit);
      for (const path of entriesOf(edit)) entries.add(path);
      if (edit.kind === 'replace') spansIn(real(edit.file)).push(edit);
    }
  }
  return { chosen, edits: [...taken.values()] };
}

/** The paths that an edit makes or removes. */
function entriesOf(edit: Edit): string[] {
  if (edit.kind === 'replace' || edit.kind === 'save-as-utf8') return [];
  return edit.kind === 'move' ? [edit.file, edit.to] : [edit.file];
}

function canBeMade(edits: readonly Edit[], tree: FileTree): boolean {
  return unlessRefused(() => new Draft(tree).apply(edits)) !== undefined;
}
