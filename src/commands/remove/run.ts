import { Draft } from '../../files/draft.js';
import { type Edit, homeOf, type Skill } from '../../model/index.js';
import { withoutValues } from '../../parse/json-edits.js';
import { findSkill } from '../../project/find-skill.js';
import type { Project, ProjectOptions } from '../../project/project.js';
import { areCopies, copiesOf, originalOf } from '../../upkeep/copies.js';
import { entriesAt, isEmptiedBy, removeEmptied } from '../../upkeep/entries.js';
import { refuseSubmodules } from '../../upkeep/git-guards.js';
import { lockRemovals } from '../../upkeep/installed.js';
import { audienceEntries, leftToDo, listingEdits, rowRemovals } from '../../upkeep/manifests.js';
import { ownWorkIn } from '../../upkeep/mirror-edits.js';
import { dropRecords } from '../../upkeep/records.js';
import { mirrorsOf } from '../../upkeep/symlinks.js';
import { groupBy, isOutsideProject, isWithin, SkillsError } from '../../util/index.js';
import type { Drafted } from '../apply.js';
import { type Dependents, dependentsOf } from './dependents.js';

export interface RemovalReport extends Dependents, Drafted {
  readonly name: string;
  /** The skill's folder, then its mirrors and copies. */
  readonly removed: readonly string[];
  readonly updated: readonly string[];
  readonly unrecoverable: readonly string[];
  /** The Maps of other skills inside its folder. */
  readonly nested: readonly string[];
  /** What the manifests still need from a person. */
  readonly toDo: readonly string[];
}

/** Plans a removal, and finds every reason against it. It comes back as a draft, unwritten. */
export function draftRemove(given: string, options: ProjectOptions): RemovalReport {
  const { project, workspace, skill: found } = findSkill(given, options, areCopies);
  const { tree } = project;
  const skill = originalOf(found, workspace);
  const home = homeOf(skill);
  refuseIfUnfit(skill, project);

  const skills = [skill, ...copiesOf(skill, project)];
  const configured = (workspace.mirroring?.bySkill.get(skill.path) ?? [])
    .filter(({ state }) => state === 'copy')
    .map(({ path }) => path);
  const mirrors = skills.flatMap((each) => [homeOf(each), ...mirrorsOf(each, workspace)]);
  const removed = outermost([...mirrors, ...configured]);
  refuseSubmodules(project, removed, 'git rm');
  const goes = (path: string): boolean => removed.some((each) => isWithin(each, path));
  const gone = workspace.skills.filter(({ path }) => goes(path));

  const pathAfter = (path: string): string | undefined =>
    isEmptiedBy(removed, path, tree) ? undefined : path;
  const listed = audienceEntries(gone, workspace)
    .map(({ item }) => item)
    .filter(({ file }) => !isOutsideProject(file) && !file.split('/').includes('node_modules'));
  const entries: Edit[] = [
    ...listingEdits(pathAfter, workspace),
    ...rowRemovals(gone),
    ...lockRemovals(gone, workspace),
    ...[...groupBy(listed, ({ file }) => file)].map(([file, items]) =>
      withoutValues(tree.readText(file), items),
    ),
  ].filter(({ file }) => !goes(file));
  const draft = new Draft(tree).apply(entries);
  for (const path of removed) draft.remove(path);
  removeEmptied(draft, home, workspace.roots);
  dropRecords(draft, removed, workspace);

  const ownWork = removed.flatMap((path) =>
    path === home ? entriesAt(tree, path) : ownWorkIn({ source: home, path }, tree),
  );
  return {
    ...dependentsOf(gone, removed, { listed, draft }, project),
    project,
    draft,
    name: skill.name,
    toDo: skill.root.plugin ? leftToDo([home], project.workspace(draft.tree)) : [],
    removed,
    updated: draft.written.sort(),
    unrecoverable: project.unrecoverable(ownWork),
    nested: [
      ...new Set(gone.filter(({ parentDir }) => parentDir === home).map(({ path }) => path)),
    ],
  };
}

function refuseIfUnfit(skill: Skill, project: Project): void {
  const [given] = project.target.paths;
  const home = homeOf(skill);
  const { quoted } = project;
  if (home === '')
    throw new SkillsError('This project is the skill, so there is nothing to remove it from.');
  if (isOutsideProject(home))
    throw new SkillsError(
      `${quoted(home)} is outside this project. Delete the link to it, or remove it where it is kept.`,
    );
  // A user who names one file or one mirror may not mean the whole skill.
  if (given !== undefined && given !== home && given !== skill.path)
    throw new SkillsError(
      `${quoted(given)} is not the skill's own folder. To remove the whole skill, give ${quoted(home)}.`,
    );
}

function outermost(paths: readonly string[]): string[] {
  return [...new Set(paths)].filter(
    (path) => !paths.some((other) => other !== path && isWithin(other, path)),
  );
}
