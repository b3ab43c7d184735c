// The baseline and the approvals, which are filed by path.
import { applyReplacements, type Draft } from '../files/draft.js';
import {
  BASELINE_NAME,
  compareWith,
  identityKey,
  readBaseline,
  serializeBaseline,
  withEntries,
} from '../lint/baseline.js';
import { lintPaths } from '../lint/lint.js';
import type { Finding } from '../model/index.js';
import type { Project } from '../project/project.js';
import { builtInRules } from '../project/rules.js';
import { type Moves, pathAfter } from '../references/index.js';
import { groupBy, isWithin } from '../util/index.js';
import { APPROVALS_NAME, serializeApprovals } from '../workspace/approvals.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { retargetIn } from './retarget.js';

/**
 * Files each entry under its owner's new path, with the subject that its finding then has. No count
 * or limit grows, so the baseline accepts nothing new. Returns the findings that the draft brings.
 */
export function moveRecords(project: Project, draft: Draft, moves: Moves): Finding[] {
  const workspace = project.workspace();
  const touched = [...moves.keys(), ...draft.written].flatMap((at) => [at, pathAfter(moves, at)]);
  refileApprovals(draft, workspace, (map) => [pathAfter(moves, map)]);
  const entries = readBaseline(project.tree);
  // Any entry of a baseline may name what moves, so then the whole project is compared.
  const lint = (each: Project): Finding[] =>
    lintPaths(each.workspace(), builtInRules, entries ? undefined : touched).filter(
      ({ severity }) => severity !== 'info',
    );
  const before = lint(project);
  const { added, successors } = pairFindings(before, lint(project.withTree(draft.tree, [])), moves);
  if (!entries) return added;

  const moved = entries.map((entry) => {
    const { owner, subject } = entry;
    // A plugin's rules are not run here, so a path in one of their subjects is followed as text.
    const after = successors.get(identityKey(entry)) ?? {
      owner: pathAfter(moves, owner),
      subject: applyReplacements(
        subject,
        retargetIn({ path: owner, text: subject }, moves, workspace).edits,
      ),
    };
    return { ...entry, owner: after.owner, subject: after.subject };
  });
  if (moved.map(identityKey).join() !== entries.map(identityKey).join())
    draft.put(BASELINE_NAME, serializeBaseline(withEntries([], moved)));

  // A finding that the baseline accepts now may outgrow its entry, as when a path gets longer.
  const shown = new Set(compareWith(entries, before, '').fresh.map(identityKey));
  const accepted = [...successors].flatMap(([key, finding]) =>
    shown.has(key) || added.includes(finding) ? [] : finding,
  );
  return [...added, ...compareWith(moved, accepted, 'in the baseline').fresh];
}

export function dropRecords(draft: Draft, removed: readonly string[], before: OpenWorkspace): void {
  const stays = (path: string): boolean => !removed.some((each) => isWithin(each, path));
  const entries = readBaseline(draft.tree) ?? [];
  const kept = entries.filter(({ owner }) => stays(owner));
  if (kept.length < entries.length) draft.put(BASELINE_NAME, serializeBaseline(kept));
  refileApprovals(draft, before, (map) => [map].filter(stays));
}

/**
 * An approval follows a skill to its new path, and its digests stay as they are. So it holds only
 * if no file changed, and no command ever approves an edit.
 * @param mapsAfter The path of a `SKILL.md` afterwards, or none.
 */
function refileApprovals(
  draft: Draft,
  { approvals, reader }: OpenWorkspace,
  mapsAfter: (map: string) => string[],
): void {
  const refiled = new Map(approvals);
  const leaving = [...refiled].filter(([map]) => !mapsAfter(map).includes(map));
  for (const [map, files] of leaving) {
    refiled.delete(map);
    for (const place of mapsAfter(map)) refiled.set(place, files);
  }
  if (leaving.length > 0) draft.put(APPROVALS_NAME, serializeApprovals(refiled, reader.tree));
}

/**
 * What each finding becomes, by its identity, which may hold a path or a name and so change.
 * `added` are those that are new, or that were only warnings.
 */
function pairFindings(
  before: readonly Finding[],
  after: readonly Finding[],
  moves: Moves,
): { added: Finding[]; successors: Map<string, Finding> } {
  const successors = new Map<string, Finding>();
  const added: Finding[] = [];
  const earlier = groupBy(before, ({ owner, rule }) => `${pathAfter(moves, owner)}\0${rule}`);
  for (const [key, now] of groupBy(after, ({ owner, rule }) => `${owner}\0${rule}`)) {
    const was = earlier.get(key) ?? [];
    for (const [index, finding] of was.entries()) {
      // A move keeps the order of a file's findings, so if their number stays they pair up in order.
      const successor =
        was.length === now.length ? now[index] : now.find((it) => it.subject === finding.subject);
      if (successor) successors.set(identityKey(finding), successor);
      if (finding.severity === 'warning' && successor?.severity === 'error') added.push(successor);
    }
    if (now.length > was.length)
      added.push(...now.filter(({ subject }) => !was.some((old) => old.subject === subject)));
  }
  return { added, successors };
}
