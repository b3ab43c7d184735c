import { Draft } from '../../files/draft.js';
import { onceCommittedIn } from '../../files/git-history.js';
import type { Mirror, Mirroring, MirrorSettings } from '../../model/index.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { entriesAt } from '../../upkeep/entries.js';
import {
  changeFor,
  dropping,
  type MirrorChange,
  rootsRefusingLinks,
  wouldExpose,
} from '../../upkeep/mirror-edits.js';
import {
  childPath,
  foldCase,
  groupBy,
  isOutsideProject,
  isWithin,
  listOf,
  notFoundError,
  quote,
  SkillsError,
} from '../../util/index.js';
import { mirroringOf, throughNoLink } from '../../workspace/mirrors.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { Drafted } from '../apply.js';
import { formerCopies } from './former-copies.js';

/** Paths are as the user typed them. */
export interface SyncRequest extends ProjectOptions {
  readonly from?: string;
  readonly to?: readonly string[];
  readonly copy?: boolean;
  readonly force?: boolean;
}

export interface SyncReport extends Drafted {
  readonly mirroring: Mirroring;
  readonly changes: readonly MirrorChange[];
  /** The overwritten or deleted files that were no version of the source. */
  readonly ownWork: readonly string[];
  /** The copies that were not made, since git ignores their source and would add them. */
  readonly withheld: readonly Mirror[];
  /** The roots that get copies although links were asked for. */
  readonly refusing: ReadonlySet<string>;
  readonly canLink: boolean;
}

const MOST_LISTED = 20;

export function draftSync(request: SyncRequest, canLink: boolean): SyncReport {
  const project = openProject(request);
  const { tree } = project;
  const settings = settingsFor(request, project);
  const workspace = project.workspace(tree, { named: [settings.from].filter(Boolean) });
  const { survey } = workspace;
  const mirroring = mirroringOf(settings, workspace.skills, survey);
  const fault = faultOf(mirroring, workspace, project);
  if (fault) throw new SkillsError(fault);

  const { from, to, copy, orphans } = mirroring;
  const refusing = copy ? new Set<string>() : rootsRefusingLinks(project, mirroring);
  const takesCopies = (root: string): boolean => copy || !canLink || refusing.has(root);
  // A sparse checkout holds only a part of such a skill or mirror, so the two cannot be compared.
  const isWhole = (path: string): boolean => !tree.source.git?.isPartlyCheckedOut?.(path);
  const mirrors = mirroring.all.filter(({ source, path }) => isWhole(source) && isWhole(path));
  const withheld = mirrors.filter((each) => takesCopies(each.root) && wouldExpose(each, survey));
  const changes = [
    ...orphans.map((link) => dropping(link)),
    ...formerCopies(mirroring, to.filter(takesCopies), tree).map((folder) =>
      dropping(folder, entriesAt(tree, folder)),
    ),
    ...mirrors
      .filter((mirror) => !withheld.includes(mirror))
      .flatMap((mirror) => changeFor(mirror, takesCopies(mirror.root), mirroring, survey) ?? []),
  ];
  if (mirroring.bySkill.size === 0 && workspace.skillAt(from)?.dir === from)
    throw new SkillsError('This project is one skill, and has no root of skills to mirror.');
  // The last skill may have gone, and its mirrors with it. Otherwise this is the wrong folder.
  if (mirroring.bySkill.size === 0 && changes.length === 0)
    throw notFoundError(`No skill found in ${project.quoted(from)}.`);

  const losses = changes.flatMap((change) => change.losses);
  const replaced = changes.filter(({ action }) => action !== 'updated').map(({ path }) => path);
  refuseBreakingLinks([...replaced, ...losses], from, project);
  // A copy that is only an older version of its source holds no work of its own.
  const plain = losses.filter((file) => tree.entry(file) === 'file');
  const outdated = onceCommittedIn(tree.top, from, plain);
  const ownWork = losses.filter((file) => !outdated.has(file));
  const lost = request.force ? [] : project.unrecoverable(ownWork).map(project.display);
  if (lost.length > 0)
    throw new SkillsError(
      `Syncing would overwrite or delete ${listOf(lost.map(quote), MOST_LISTED)}, which git could not bring back. Move any edit to the source, or commit it, or add --force. Nothing was changed.`,
    );

  const outside = settings.to.filter(isOutsideProject).map((root) => throughNoLink(tree, root));
  const draft = new Draft(tree, outside);
  for (const change of changes) change.apply(draft);
  return { project, draft, mirroring, changes, ownWork, withheld, refusing, canLink };
}

function settingsFor(request: SyncRequest, project: Project): MirrorSettings {
  const { mirrors } = project.config;
  const to = request.to?.map(project.pathOf) ?? mirrors?.to;
  if (!to)
    throw new SkillsError(
      'Give --to ROOT, or add `"mirrors": { "from": "skills", "to": [".claude/skills"] }` to `.skillsrc.json`.',
    );
  const from =
    request.from === undefined
      ? (mirrors?.from ?? onlyRoot(project, to))
      : project.pathOf(request.from);
  return { from, to, copy: request.copy ?? mirrors?.copy ?? false };
}

/** The one root, apart from the mirrors, where skills are kept. */
function onlyRoot(project: Project, to: readonly string[]): string {
  const homed = project.workspace().skills.filter(({ path: map, seenAt }) => map === seenAt);
  const roots = new Set(homed.map(({ root }) => root.path).filter((root) => !to.includes(root)));
  const [root, other] = roots;
  if (root !== undefined && other === undefined) return root;
  const choices = [...roots].map(project.quoted);
  throw new SkillsError(
    `Give --from ROOT, the root where skills are edited${root === undefined ? '' : `: ${listOf(choices, 8, 'or')}`}.`,
  );
}

function faultOf(
  mirroring: Mirroring,
  workspace: OpenWorkspace,
  { tree, quoted }: Project,
): string | undefined {
  const { from, to, copy, all: mirrors } = mirroring;
  if (tree.kind(from) === 'file' || (from !== '' && workspace.skillAt(from)?.dir === from))
    return `${quoted(from)} is no root. Give the folder that holds skills.`;
  if (to.includes(from) && copy)
    return `A mirror root is ${quoted(from)} itself, or a link to it, so it can hold no copies. Remove the link first.`;

  for (const root of to.filter((each) => each !== from)) {
    if (isWithin(root, from) || mirrors.some(({ source }) => isWithin(source, root)))
      return `${quoted(root)} cannot mirror ${quoted(from)}: one is inside the other.`;
    if (root.split('/').includes('.git')) return `${quoted(root)} is git's own.`;
    const owner = workspace.skillAt(root)?.dir;
    if (owner && !isWithin(owner, from))
      return `${quoted(root)} is no root, but part of the skill ${quoted(owner)}.`;
    const inner = childPath(root, 'skills');
    if (workspace.roots.some((each) => each.path === inner && each.conventional))
      return `${quoted(root)} is no root. Did you mean ${quoted(inner)}?`;
  }
  for (const [first, second] of groupBy(mirrors, (mirror) => foldCase(mirror.path)).values())
    if (second && first.root !== from)
      return `${quoted(first.source)} and ${quoted(second.source)} would both be ${quoted(first.path)}. Rename one.`;
  return undefined;
}

/** A file that the source only links to has its one copy in the mirror, so not even `--force` deletes it. */
function refuseBreakingLinks(lost: readonly string[], from: string, project: Project): void {
  const { tree } = project;
  for (const link of project.workspace().survey.links) {
    const target = tree.resolve(link)?.real;
    const staysInSource = isWithin(from, link) && !lost.some((path) => isWithin(path, link));
    if (staysInSource && target !== undefined && lost.some((path) => isWithin(path, target)))
      throw new SkillsError(
        `${project.quoted(link)} is a link to ${project.quoted(target)}, which syncing would delete. Move the content to the link's place first. Nothing was changed.`,
      );
  }
}
