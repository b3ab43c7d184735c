import type { Draft } from '../files/draft.js';
import type { FileTree } from '../files/tree.js';
import type { Edit, Span } from '../kit/index.js';
import type { Finding } from './finding.js';

/** One fix can uncover another, as when quoting a value lets a manifest be compared with it. */
const MOST_PASSES = 10;

export interface Fixed<Pass> {
  /** The look at the draft in which nothing was left to fix. */
  readonly last: Pass;
  readonly fixed: readonly Finding[];
}

/** Applies fixes to a draft until none is left. Nothing is written. */
export function fixUntilSettled<Pass extends { readonly findings: readonly Finding[] }>(
  draft: Draft,
  lint: (tree: FileTree) => Pass,
  includeUnsafe: boolean,
): Fixed<Pass> {
  let last = lint(draft.tree);
  let fixed: Finding[] = [];
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const { chosen, edits } = compatibleFixes(
      last.findings.filter(({ fix }) => fix && (includeUnsafe || !fix.unsafe)),
      draft.tree,
    );
    if (chosen.length === 0) break;
    fixed = [...fixed, ...chosen];
    last = lint(draft.apply(edits).tree);
  }
  return { last, fixed };
}

/** Of fixes that overlap, the first is taken, and the others wait for the next pass. */
function compatibleFixes(
  findings: readonly Finding[],
  tree: FileTree,
): { chosen: Finding[]; edits: Edit[] } {
  const taken = new Map<string, Edit>();
  const spansByFile = new Map<string, Span[]>();
  // Two skills may reach one file through links.
  const real = (file: string): string => tree.resolve(file)?.real ?? file;
  const identity = (edit: Edit): string =>
    JSON.stringify(edit.kind === 'replace' ? { ...edit, file: real(edit.file) } : edit);
  const collides = (edit: Edit): boolean =>
    edit.kind === 'replace' &&
    (spansByFile.get(real(edit.file)) ?? []).some(
      ({ start, end }) => start <= edit.end && edit.start <= end,
    );

  const chosen: Finding[] = [];
  for (const finding of findings) {
    const fresh = (finding.fix?.edits ?? []).filter((edit) => !taken.has(identity(edit)));
    if (fresh.some(collides)) continue;
    chosen.push(finding);
    for (const edit of fresh) {
      taken.set(identity(edit), edit);
      if (edit.kind !== 'replace') continue;
      const spans = spansByFile.get(real(edit.file)) ?? [];
      spans.push(edit);
      spansByFile.set(real(edit.file), spans);
    }
  }
  return { chosen, edits: [...taken.values()] };
}
