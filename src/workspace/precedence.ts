// Which of the skills in a harness's roots are in effect.
import {
  type BundledSkill,
  type Member,
  type Root,
  type Skill,
  withPlugin,
  worstQuirk,
} from '../model/index.js';
import { type Profile, profileOf } from '../profiles/profile.js';

/**
 * An override takes the place in the order of the skill that it hides.
 * @param roots Weakest first.
 * @param commandRoots Weakest first, and all weaker than any skill.
 */
export function inEffect(
  roots: readonly Root[],
  profile: Profile,
  commandRoots: readonly Root[] = [],
): Member[] {
  const { builtIns, namesakes } = profile.catalog;
  const members = new Map<string, Member>(
    builtIns.map((listing) => [
      profile.nameKey(listing.name),
      { listing, layer: 'built-in', shadows: [] },
    ]),
  );
  const scanned = (among: readonly Root[]): Skill[] =>
    among.flatMap(({ skills }) =>
      skills.toSorted((a, b) => profile.catalog.scanOrder?.(a, b) ?? 0),
    );
  const skills = scanned(roots);
  const isAborted =
    roots.some(({ refusals }) => refusals.some(({ outcome }) => outcome === 'aborts')) ||
    skills.some(abortsLoader);
  if (isAborted) return [...members.values()];

  const add = (source: Skill, role: 'skill' | 'command'): void => {
    const { listing, root, path } = source;
    if (!listing) return;
    const member: Member = { listing, [role]: source, source, layer: root.layer, shadows: [] };
    const key = namesakes === 'both' ? path : keyOf(member, listing.name, profile);
    const rival = members.get(key);
    if (!rival) members.set(key, { ...member, shadows: replacedBuiltIns(member, profile) });
    else if (rival.skill?.path === path) return;
    else if (rival.skill?.root === root && namesakes === 'first')
      members.set(key, { ...rival, shadows: [...rival.shadows, member] });
    else members.set(key, { ...member, shadows: [rival, ...rival.shadows] });
  };
  for (const command of scanned(commandRoots)) add(command, 'command');
  for (const skill of skills) add(skill, 'skill');
  return withFreeAliases([...members.values()], profile);
}

/** Whether a fault of this one skill makes the loader give up on all skills. */
function abortsLoader(skill: Skill): boolean {
  const { refusal, loadFault } = skill;
  if (refusal) return refusal.outcome === 'aborts';
  if (loadFault?.kind === 'value') return profileOf(skill).reading.badValueAborts === true;
  return loadFault?.kind === 'quirk' && worstQuirk(skill)?.outcome === 'aborts';
}

/** A plugin's names are its own. */
function keyOf({ source }: Member, name: string, profile: Profile): string {
  return profile.nameKey(withPlugin(name, source?.root.plugin?.name));
}

function replacedBuiltIns(member: Member, profile: Profile): Member[] {
  const name = keyOf(member, member.listing.name, profile);
  return profile.builtInNames?.has(name)
    ? [{ listing: { name, description: '' }, layer: 'built-in', shadows: [] }]
    : [];
}

/** The harness's own skills that stay beside these members. */
export function bundledBeside(members: readonly Member[], { catalog }: Profile): BundledSkill[] {
  const replaced = members
    .flatMap(({ shadows }) => shadows)
    .filter(({ layer }) => layer === 'built-in')
    .map(({ listing }) => listing.name);
  return (catalog.bundled ?? []).filter(({ name }) => !replaced.includes(name));
}

/** An alias goes to the first that claims it, unless it is another's name. */
function withFreeAliases(members: Member[], profile: Profile): Member[] {
  if (members.every(({ listing }) => listing.alias === undefined)) return members;
  const taken = new Set(members.map((member) => keyOf(member, member.listing.name, profile)));
  return members.map((member) => {
    const { alias, ...listing } = member.listing;
    if (alias === undefined) return member;
    const key = keyOf(member, alias, profile);
    if (taken.has(key)) return { ...member, listing };
    taken.add(key);
    return member;
  });
}
