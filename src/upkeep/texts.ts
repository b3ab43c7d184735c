// Rewrites the project's texts for a move, and lists what only a person can judge.
import { BASELINE_NAME } from '../lint/baseline.js';
import { lockEntriesOf, type Replacement } from '../model/index.js';
import { type Moves, pathAfter, type ProjectSource } from '../references/index.js';
import {
  clearOf,
  compareText,
  memoize,
  positionsIn,
  SkillsError,
  type Span,
  uniqueBy,
} from '../util/index.js';
import { APPROVALS_NAME } from '../workspace/approvals.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { doubtsIn } from './doubts.js';
import { globsOf, losesFiles } from './globs.js';
import { retargetIn } from './retarget.js';

export interface LeftoverMention {
  readonly file: string;
  readonly line: number;
}

export interface Rewriting {
  /** Edits that the command has planned itself. They win over any found in the same place. */
  readonly planned: readonly Replacement[];
  /** Edits to a text beyond those to its paths. */
  editsIn?(source: ProjectSource): Replacement[];
  /** Places beyond paths that may mean what moves. Those that no edit covers are left to the user. */
  doubtsIn?(source: ProjectSource): Span[];
  /** An editor makes its move in any case, so a path that cannot follow is listed, and stops nothing. */
  readonly cannotRefuse?: boolean;
}

export interface Rewritten {
  /** By the files' present paths. */
  readonly edits: readonly Replacement[];
  /** By their paths afterwards. */
  readonly leftovers: readonly LeftoverMention[];
}

export function rewriteTexts(
  rewriting: Rewriting & { readonly moves: Moves },
  workspace: OpenWorkspace,
): Rewritten {
  const { config } = workspace;
  const { moves, planned } = rewriting;
  const found: Replacement[] = [];
  const left: Span[] = lockEntriesFor(moves, workspace);
  // A shared config in a package is not searched, and is not this project's to change.
  const foreign = new Set(config.files);
  for (const source of textsOf(workspace)) {
    foreign.delete(source.path);
    const own = planned.filter(({ file }) => file === source.path);
    const { edits: ofPaths, known, unfit } = retargetIn(source, moves, workspace);
    const [obstacle] = source.isEditable && !rewriting.cannotRefuse ? clearOf(unfit, own) : [];
    if (obstacle) throw new SkillsError(`${obstacle.value} Nothing was changed.`);
    const ofNames = clearOf(rewriting.editsIn?.(source) ?? [], ofPaths);
    const wanted = clearOf([...ofPaths, ...ofNames], own);
    const made = source.isEditable ? wanted : [];
    const doubts = clearOf(doubtsIn(source, moves, workspace), known);
    const open = [...wanted, ...unfit, ...doubts, ...(rewriting.doubtsIn?.(source) ?? [])];
    found.push(...made);
    left.push(...clearOf(open, [...own, ...made]));
  }

  const { tree } = workspace.survey;
  const edits = uniqueBy([...planned, ...found], ({ file, start }) => `${file}\0${start}`).filter(
    ({ file, start, end, text }) =>
      !foreign.has(file) && workspace.reader.readText(file).text.slice(start, end) !== text,
  );
  const globs = globsOf(config).filter(({ value }) => losesFiles(value, moves, tree));
  left.push(...planned.filter(({ file }) => foreign.has(file)), ...clearOf(globs, edits));
  return { edits, leftovers: placesOf(left, workspace, moves) };
}

/** Only the installer can mend its lock file, whose entries also say where a skill comes from. */
function lockEntriesFor(moves: Moves, { locks, distinctSkills }: OpenWorkspace): Span[] {
  const isMoving = (path?: string): boolean =>
    path !== undefined && pathAfter(moves, path) !== path;
  const ofSkills = distinctSkills
    .filter(({ path }) => isMoving(path))
    .flatMap((skill) => lockEntriesOf(skill, locks));
  const ofSources = locks
    .flatMap(({ entries }) => entries)
    .filter(({ localPath }) => isMoving(localPath));
  return [...ofSkills.map(({ entry }) => entry), ...ofSources].map(({ name }) => name);
}

/** The texts that may name a skill's files, less the two records, which are rewritten as data. */
export function* textsOf({ references, config }: OpenWorkspace): Generator<ProjectSource> {
  for (const source of references.sources(config.files))
    if (source.path !== BASELINE_NAME && source.path !== APPROVALS_NAME) yield source;
}

/** One for each line, in order. */
export function placesOf(
  spans: readonly Span[],
  { reader }: OpenWorkspace,
  moves: Moves = new Map(),
): LeftoverMention[] {
  const positions = memoize((file: string) => positionsIn(reader.readText(file).text));
  const places = spans.map(({ file, start }) => ({
    file: pathAfter(moves, file),
    line: positions(file)(start).line,
  }));
  return uniqueBy(places, ({ file, line }) => `${file}:${line}`).sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line,
  );
}
