import { type Audience, goesBy, isSameName, type Member, type Workspace } from '../model/index.js';
import { profileOf } from '../profiles/profile.js';
import {
  byLikeness,
  groupBy,
  joinPath,
  listOf,
  notFoundError,
  quote,
  SkillsError,
  uniqueBy,
} from '../util/index.js';

/**
 * The audience that `--for` names, or all of them, each under its first profile.
 * @param display Gives a project path as it is typed from the working folder.
 */
export function chooseAudiences(
  workspace: Workspace,
  name: string | undefined,
  display: (path: string) => string,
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
    ({ skill, command, listing }) => (skill ?? command)?.path ?? listing.name,
  );
  // Stages share most of their skills, so there is no grouping by audience to keep.
  const [first] = audiences;
  const format =
    first && audiences.every(({ kind }) => kind === 'stage') && profileOf(first).catalog.format;
  return format ? members.sort((a, b) => format.order?.(a, b) ?? 0) : members;
}

/** Looks a name up as each harness would. A plugin's skill also answers to `plugin:name`. */
export function findMember(name: string, audiences: readonly Audience[]): Member {
  const matches = audiences.flatMap((audience) => {
    const namesOf = ({ listing, skill, command }: Member): string[] => {
      const plugin = (skill ?? command)?.root.plugin;
      const names = [listing.name, ...(listing.alias === undefined ? [] : [listing.alias])];
      return plugin ? [...names, ...names.map((each) => `${plugin.name}:${each}`)] : names;
    };
    return audience.members
      .filter((member) => namesOf(member).some((each) => isSameName(audience.harness, each, name)))
      .map((member) => ({ audience, member }));
  });
  // A skill comes before a command, and a whole name before the short form of a plugin's.
  const skills = matches.filter(({ member }) => !member.command);
  const candidates = skills.length > 0 ? skills : matches;
  const whole = candidates.filter(
    ({ audience, member }) => audience.kind === 'plugin' || member.layer !== 'plugin',
  );
  const [first, ...others] = uniqueBy(
    whole.length > 0 ? whole : candidates,
    ({ member }) => (member.skill ?? member.command)?.path,
  );
  if (first && others.length === 0) return first.member;

  if (first) {
    const choices = [...groupBy(matches, ({ audience }) => audience.name)].flatMap(
      ([audience, seen]) => (seen.length === 1 ? quote(audience) : []),
    );
    const paths = [first, ...others].map(({ member }) =>
      quote((member.skill ?? member.command)?.path ?? 'built-in'),
    );
    const advice =
      choices.length > 0
        ? `Choose an audience with --for: ${listOf(choices, 8, 'or')}.`
        : 'Rename one of them.';
    throw new SkillsError(`${quote(name)} means several skills: ${listOf(paths)}. ${advice}`);
  }
  const roots = audiences
    .filter(({ kind }) => kind !== 'persona')
    .flatMap((audience) => audience.roots);
  const dropped = roots
    .flatMap(({ skills }) => skills)
    .find((skill) =>
      skill.listing ? isSameName(skill.harness, skill.name, name) : goesBy(skill, name),
    );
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
