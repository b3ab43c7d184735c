import {
  type Audience,
  type Member,
  type NameMatch,
  type Skill,
  skillsNamed,
  type Workspace,
} from '../model/index.js';
import { profileOf } from '../profiles/profile.js';
import {
  byLikeness,
  type Display,
  groupBy,
  joinPath,
  listOf,
  notFoundError,
  quote,
  SkillsError,
  uniqueBy,
} from '../util/index.js';

/** The audience that `--for` names, or all of them, each under its first profile. */
export function chooseAudiences(
  workspace: Workspace,
  name: string | undefined,
  display: Display,
): Audience[] {
  const all = uniqueBy(workspace.audiences, (audience) => audience.name);
  if (name === undefined) return all;

  const path = joinPath(name.replaceAll('\\', '/')) || '.';
  const aliases = ({ path: own, kind, roots, brief }: Audience): (string | undefined)[] =>
    kind === 'stage'
      ? [display(own), brief?.path]
      : [display(own), ...roots.flatMap((root) => [root.path, root.plugin?.name])];
  const found =
    all.findLast((audience) => audience.name === name) ??
    all.find((audience) => audience.path === path) ??
    all.find((audience) => audience.kind !== 'persona' && aliases(audience).includes(path));
  if (found) return [found];
  const names = all.map((audience) => audience.name);
  throw notFoundError(`Unknown audience ${quote(name)}.${nearestOnes(name, names)}`);
}

/** A skill that several audiences see is listed once. */
export function membersOf(audiences: readonly Audience[]): Member[] {
  const members = uniqueBy(
    audiences.flatMap((audience) => audience.members),
    ({ source, listing }) => source?.path ?? listing.name,
  );
  // Stages share most of their skills, so there is no grouping by audience to keep.
  const [first] = audiences;
  const format =
    first && audiences.every(({ kind }) => kind === 'stage') && profileOf(first).catalog.format;
  return format ? members.sort((a, b) => format.order?.(a, b) ?? 0) : members;
}

/** A persona draws on the skills that it lists, and any other audience on all in its roots. */
export function skillsServing({ kind, members, roots }: Audience): Skill[] {
  return kind === 'persona'
    ? members.flatMap(({ skill }) => skill ?? [])
    : roots.flatMap((root) => root.skills);
}

/** The skills that these audiences' roots hold, loaded or not. A persona sees only part of its roots, so adds none. */
export function skillsInRoots(audiences: readonly Audience[]): Skill[] {
  return audiences.filter(({ kind }) => kind !== 'persona').flatMap(skillsServing);
}

/** The one skill, command or built-in that a name means to these audiences. */
export function findMember(name: string, audiences: readonly Audience[]): Member {
  const seen = audiences.flatMap((audience) =>
    audience.members.map((member) => ({ audience, member })),
  );
  const named = (match: NameMatch): typeof seen =>
    skillsNamed(name, seen, match, ({ member }) => member.source ?? member.listing.name);
  // A skill of just this name that does not load is no reason to show one of a similar name.
  const [dropped] = skillsNamed(name, skillsInRoots(audiences), 'strict', (skill) => skill);
  const matches = named(dropped ? 'strict' : 'loose');
  // A skill comes before a command, and a whole name before the short form of a plugin's.
  const skills = matches.filter(({ member }) => !member.command);
  const candidates = skills.length > 0 ? skills : matches;
  const whole = candidates.filter(
    ({ audience, member }) => audience.kind === 'plugin' || member.layer !== 'plugin',
  );
  const [first, ...others] = uniqueBy(
    whole.length > 0 ? whole : candidates,
    ({ member }) => member.source?.path,
  );
  if (first && others.length === 0) return first.member;

  if (first) {
    const choices = [...groupBy(matches, ({ audience }) => audience.name)].flatMap(
      ([audience, found]) => (found.length === 1 ? quote(audience) : []),
    );
    const paths = [first, ...others].map(({ member }) => quote(member.source?.path ?? 'built-in'));
    const advice =
      choices.length > 0
        ? `Choose an audience with --for: ${listOf(choices, 8, 'or')}.`
        : 'Rename one of them.';
    throw new SkillsError(`${quote(name)} means several skills: ${listOf(paths)}. ${advice}`);
  }
  if (dropped)
    throw notFoundError(
      `${dropped.harness.id} does not load ${quote(dropped.path)}. Run \`skills lint\` to see why.`,
    );
  const known = membersOf(audiences).map(({ listing }) => listing.name);
  throw notFoundError(`Unknown skill ${quote(name)}.${nearestOnes(name, known)}`);
}

export function nearestOnes(name: string, candidates: readonly string[]): string {
  const closest = byLikeness(name, candidates).slice(0, 3).map(quote);
  return closest.length > 0
    ? ` The nearest ${closest.length > 1 ? 'are' : 'is'} ${listOf(closest)}.`
    : '';
}
