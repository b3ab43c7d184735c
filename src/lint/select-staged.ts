// Which skills a commit can have broken. Selecting too many costs only time, since what they had
// before is not reported.
import {
  isRemovedByChange,
  isUndefinedByChange,
  missingPathsOf,
  undefinedTasksOf,
} from '../analysis/index.js';
import { homeOf, type Skill } from '../model/index.js';
import { isTaskFile, skillNamesIn, spellingsOf } from '../references/index.js';
import {
  ancestors,
  baseName,
  dirName,
  escapeRegExp,
  foldCase,
  isMarkdown,
  looseName,
  stem,
} from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { borrowing, EVERYTHING, governed, linksTo, type Selection } from './selection.js';

export interface StagedChange {
  readonly paths: readonly string[];
  /** A symbolic link or a submodule changed, and with it what other paths lead to. */
  readonly redirects: boolean;
  /** The project in the commit's first parent. */
  before(): OpenWorkspace;
}

/** With more names than this to look for, it is as quick to lint everything. */
const MOST_CLUES = 500;

/**
 * What a commit touches or governs, and the skills that point into that.
 * @param governsAll The config and the other files that bear on every skill.
 */
export function selectStaged(
  workspace: OpenWorkspace,
  change: StagedChange,
  governsAll: readonly string[],
): Selection {
  const { paths, redirects } = change;
  const bearsOnAll = (path: string): boolean =>
    governsAll.includes(path) || baseName(path) === '.gitignore';
  if (redirects || paths.some(bearsOnAll)) return EVERYTHING;

  const before = change.before();
  const versions = [workspace, before];
  const changed = new Set([...paths, ...versions.flatMap((each) => linksTo(each, new Set(paths)))]);
  const touched = [
    ...versions.flatMap((each) => [
      ...paths.flatMap((path) => each.skillAt(path) ?? []),
      ...borrowing(each, paths),
    ]),
    ...placedAnew(workspace, before),
  ];
  const cameOrWent = [
    ...new Set([...changed].flatMap((path) => [path, ...ancestors(path)])),
  ].filter((path) => workspace.files.kind(path) !== before.files.kind(path));
  // Outside any skill, a file can break a reference only by coming or going, or by losing a heading.
  const loose = [...cameOrWent, ...[...changed].filter(isMarkdown)].filter(
    (path) => !workspace.skillAt(path)?.dir,
  );
  const targets = targetsOf(touched, loose, versions);
  if (targets.clues.length > MOST_CLUES) return EVERYTHING;

  const skills = new Set(
    [...touched, ...versions.flatMap((each) => governed(each, changed))].map(({ path }) => path),
  );
  const clue = new RegExp(targets.clues.map(escapeRegExp).join('|'), 'i');
  const others = targets.clues.length > 0 ? workspace.distinctSkills : [];
  for (const skill of others)
    if (!skills.has(skill.path) && mayPointTo(skill, clue) && pointsTo(skill, targets, workspace))
      skills.add(skill.path);
  if (paths.some(isTaskFile))
    for (const skill of workspace.distinctSkills)
      if (undefinedTasksOf(skill, workspace).some((call) => isUndefinedByChange(call, workspace)))
        skills.add(skill.path);

  return {
    hasSkill: ({ path }) => skills.has(path),
    // A rule that looks at many skills has run in any case, so its errors are never left out.
    hasFinding: (file, related = [], severity) =>
      severity === 'error' ||
      skills.has(workspace.skillAt(file)?.path ?? '') ||
      [file, ...related].some((path) => changed.has(path) || targets.has(path)),
  };
}

/** Skills that came or went, or that a marker such as a plugin's manifest gave to another harness or root. */
function placedAnew(now: OpenWorkspace, then: OpenWorkspace): Skill[] {
  const placeOf = ({ path, seenAt, harness, root, parentDir }: Skill): string =>
    [path, seenAt, harness.id, root.path, root.base, root.layer, root.plugin?.name, parentDir].join(
      '\0',
    );
  const onlyIn = (one: OpenWorkspace, other: OpenWorkspace): Skill[] => {
    const places = new Set(other.skills.map(placeOf));
    return one.skills.filter((skill) => !places.has(placeOf(skill)));
  };
  return [...onlyIn(now, then), ...onlyIn(then, now)];
}

/** What a reference must lead to for the commit to have broken it. */
interface Targets {
  /** One of these stands in the text of any such reference. */
  readonly clues: readonly string[];
  has(pathOrName: string): boolean;
}

function targetsOf(
  skills: readonly Skill[],
  loose: readonly string[],
  versions: readonly OpenWorkspace[],
): Targets {
  const homes = skills.flatMap((skill) => [
    homeOf(skill),
    skill.flat ? skill.seenAt : dirName(skill.seenAt),
  ]);
  const names = [...homes.map((home) => stem(home)), ...skills.map(({ name }) => name)];
  const [folders, files] = [new Set(homes.map(foldCase)), new Set(loose.map(foldCase))];
  const looseNames = new Set(names.map(looseName));
  const isAmong = (path: string): boolean =>
    files.has(path) || [path, ...ancestors(path)].some((dir) => folders.has(dir));
  const words = [...names, ...loose.map(baseName)].filter(Boolean);
  const withEitherDash = words.flatMap((word) => [
    word.replaceAll('-', '_'),
    word.replaceAll('_', '-'),
  ]);
  return {
    clues: [...new Set([...words.flatMap(spellingsOf), ...withEitherDash])],
    has: (path) =>
      looseNames.has(looseName(path)) ||
      [path, ...versions.flatMap((each) => each.files.realPath(path) ?? [])]
        .map(foldCase)
        .some(isAmong),
  };
}

/** Looks only at the raw text, which spares most skills a scan. */
function mayPointTo(skill: Skill, clue: RegExp): boolean {
  // A nested skill reaches the one around it by `..`, which names nothing.
  return (
    skill.parentDir !== undefined ||
    skill.files.some((file) => isMarkdown(file.path) && clue.test(file.content.text))
  );
}

function pointsTo(skill: Skill, targets: Targets, workspace: OpenWorkspace): boolean {
  const leadsThere = ({ path, written }: { path: string; written: string }): boolean =>
    targets.has(path) || (written.includes('/') && targets.has(written));
  return (
    skill.documents.some((document) =>
      skillNamesIn(document, workspace).some(({ value }) => targets.has(value)),
    ) ||
    skill.paths.some(leadsThere) ||
    missingPathsOf(skill, workspace).some(({ places }) =>
      places.some(({ path }) => isRemovedByChange(path, workspace)),
    ) ||
    skill.links(leadsThere).length > 0
  );
}
