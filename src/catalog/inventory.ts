// What `skills list` says of the skills in effect, and of those left out.
import {
  distinctViews,
  type Audience,
  type Member,
  type Skill,
  type Workspace,
} from '../model/index.js';
import { isPartOfParent } from '../references/index.js';
import { profileOf, type ProjectReader } from '../profiles/profile.js';
import type { Display } from '../util/index.js';
import { skillsInRoots } from './lookup.js';
import type { ListedSkill } from './registry-types.js';

export function listed(
  { listing, skill, command, source, layer, shadows }: Member,
  reader: ProjectReader,
  display: Display,
): ListedSkill {
  const plugin = source?.root.plugin?.name;
  const category = listing.category ?? (skill && folderCategory(skill));
  return {
    name: listing.name,
    description: listing.description,
    path: source ? display(source.path) : null,
    layer,
    shadows: shadows.map((loser) => (loser.source ? display(loser.source.path) : 'built-in')),
    ...(category !== undefined && { category }),
    ...(plugin !== undefined && { plugin }),
    ...(listing.alias !== undefined && { alias: listing.alias }),
    ...(command && { command: true }),
    ...(listing.hidden && { hidden: true }),
    ...(skill && profileOf(skill).catalog.details?.(skill, reader)),
  };
}

/** The skills in these audiences' roots that are neither in effect nor overridden. */
export function notLoaded(audiences: readonly Audience[], workspace: Workspace): Skill[] {
  const loaded = new Set(
    audiences
      .flatMap(({ members }) => members)
      .flatMap((member) => [member, ...member.shadows])
      .map(({ skill }) => skill?.path),
  );
  return distinctViews(skillsInRoots(audiences)).filter(
    (skill) => !loaded.has(skill.path) && !isPartOfParent(skill, workspace),
  );
}

/** Where a harness has no categories of its own, they are the folders between the root and the skill. */
function folderCategory({ root, seenAt }: Skill): string | undefined {
  const prefix = `${root.path}/`;
  return seenAt.startsWith(prefix) ? seenAt.slice(prefix.length).split('/').at(-3) : undefined;
}
