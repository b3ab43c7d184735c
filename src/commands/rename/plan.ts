import type { Config } from '../../config/config.js';
import { BASELINE_NAME } from '../../lint/baseline.js';
import { type Edit, homeOf, isSameName, type Replacement, type Skill } from '../../model/index.js';
import { positionsIn } from '../../parse/positions.js';
import { isHistoryFile, pathAfter, type Source } from '../../references/index.js';
import {
  escapeRegExp,
  foldCase,
  isOutsideProject,
  memoize,
  overlaps,
  quote,
  SkillsError,
  type Span,
  spanOfMatch,
  uniqueBy,
} from '../../util/index.js';
import { APPROVALS_NAME } from '../../workspace/approvals.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { badName, rivalFor } from '../name-check.js';
import { audienceEdits, callEdits, nameEdits, rowEdits } from './names.js';
import type { Renaming } from './renaming.js';
import { baselineEdits, globEdits, globsOf, losesSkill } from './settings.js';
import { moveEdits, movesFor } from './symlinks.js';

export interface RenamePlan {
  readonly edits: readonly Edit[];
  /** The Map's path afterwards. */
  readonly map: string;
  readonly moved: readonly (readonly [from: string, to: string])[];
  /** The files whose text changes, by their paths afterwards. */
  readonly updated: readonly string[];
  /** Places that may mean the skill, and that only a person can judge. */
  readonly leftovers: readonly { readonly file: string; readonly line: number }[];
}

/** @param skills The skill, then any copies that are to be renamed with it. */
export function planRename(
  skills: Renaming['skills'],
  name: string,
  workspace: OpenWorkspace,
  config: Config,
): RenamePlan {
  const oldNames = skills
    .flatMap(({ views }) => views)
    .flatMap((view) => [view.name, view.dirName]);
  const moves = movesFor(skills, name, workspace);
  const renaming = { workspace, skills, name, moves, oldNames: [...new Set(oldNames)] };
  refuseIfUnfit(renaming);

  const globs = globsOf(config);
  const named = [
    ...nameEdits(renaming),
    ...rowEdits(renaming),
    ...audienceEdits(config.personas, renaming),
    ...globEdits(globs, renaming),
    ...baselineEdits(renaming),
  ];
  const changes: Replacement[] = [];
  const left: Span[] = [];
  const sources = new Set<string>();
  for (const source of workspace.references.sources(config.files)) {
    if (source.path === BASELINE_NAME || source.path === APPROVALS_NAME) continue;
    const own = named.filter(({ file }) => file === source.path);
    const found = referencesIn(source, renaming).filter((change) => !isCovered(change, own));
    const made = source.isEditable ? found : [];
    sources.add(source.path);
    changes.push(...made);
    if (!source.isEditable) left.push(...found);
    left.push(
      ...citationsIn(source, renaming).filter((span) => !isCovered(span, [...own, ...made])),
    );
  }
  // A shared config in a package is not this project's to change.
  const isOurs = ({ file }: Span): boolean => sources.has(file) || !config.files.includes(file);
  const all = uniqueBy(
    [...named.filter(isOurs), ...changes],
    ({ file, start }) => `${file}\0${start}`,
  ).filter(
    ({ file, start, end, text }) => workspace.reader.readText(file).text.slice(start, end) !== text,
  );
  if (all.length === 0 && moves.size === 0)
    throw new SkillsError(`The skill is already named ${quote(name)}.`);
  left.push(
    ...named.filter((change) => !isOurs(change)),
    ...globs.filter((glob) => losesSkill(glob.value, renaming) && !isCovered(glob, all)),
  );

  const positions = memoize((file: string) => positionsIn(workspace.reader.readText(file).text));
  const leftovers = left.map(({ file, start }) => ({
    file: pathAfter(renaming.moves, file),
    line: positions(file)(start).line,
  }));
  return {
    edits: [...all, ...moveEdits(renaming)],
    map: pathAfter(renaming.moves, skills[0].path),
    moved: [...moves],
    updated: [...new Set(all.map(({ file }) => pathAfter(renaming.moves, file)))].sort(),
    leftovers: uniqueBy(leftovers, ({ file, line }) => `${file}:${line}`),
  };
}

function refuseIfUnfit({ skills, name, moves, workspace }: Renaming): void {
  const views = skills.flatMap((skill) => skill.views);
  const fault = badName(name, views);
  if (fault) throw new SkillsError(fault);
  const rival = rivalFor(name, views, workspace.skills);
  if (rival) throw new SkillsError(`The name ${quote(name)} is taken by ${quote(rival.path)}.`);

  for (const skill of skills) {
    if (isOutsideProject(skill.path))
      throw new SkillsError(
        `${quote(homeOf(skill))} is outside this project. Rename it where it is kept.`,
      );
    if (skill.map.unreadable)
      throw new SkillsError(`${quote(skill.path)} ${skill.map.unreadable}.`);
  }
  for (const [from, to] of moves) {
    const taken = workspace.reader.tree.respell(to);
    if (taken !== undefined && foldCase(taken) !== foldCase(from))
      throw new SkillsError(`${quote(taken)} already exists, and is never overwritten.`);
  }
  const captor = capturedBy(name, views, workspace);
  if (captor)
    throw new SkillsError(
      `The name ${quote(name)} is taken by ${quote(captor.path)}, which is in the same catalog.`,
    );
}

/** In a catalog of several roots, one of two namesakes would hide the other. */
function capturedBy(
  name: string,
  views: readonly Skill[],
  { audiences }: OpenWorkspace,
): Skill | undefined {
  return audiences
    .filter(
      ({ kind, roots }) => kind !== 'persona' && views.some(({ root }) => roots.includes(root)),
    )
    .flatMap(({ roots }) => roots.flatMap(({ skills }) => skills))
    .find(
      (skill) =>
        !views.some(({ path }) => path === skill.path) &&
        isSameName(skill.harness, skill.name, name),
    );
}

function referencesIn(source: Source, renaming: Renaming): Replacement[] {
  const paths = renaming.workspace.references.retarget(renaming.moves, [source]);
  return isHistoryFile(source.path) ? paths : [...paths, ...callEdits(source, renaming)];
}

/** The bare name as code, a string or a command: `pdf`, "pdf", /pdf, $pdf or plugin:pdf. */
function citationsIn({ path: file, text }: Source, { oldNames, name }: Renaming): Span[] {
  const names = oldNames
    .filter((old) => old !== name && text.includes(old))
    .map(escapeRegExp)
    .join('|');
  if (!names || isHistoryFile(file)) return [];
  const pattern = new RegExp(
    String.raw`(?<=(["'\x60]))(?:${names})(?=\1)|(?<=(?:^|[\s(\x60])(?:[/$]|[\w-]{1,64}:))(?:${names})(?![\w/-])`,
    'gm',
  );
  return [...text.matchAll(pattern)].map((match) => spanOfMatch(file, match));
}

function isCovered(span: Span, spans: readonly Span[]): boolean {
  return spans.some((other) => overlaps(span, other));
}
