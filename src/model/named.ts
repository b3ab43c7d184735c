// Which skills a name means, for every command that takes one.
import { looseName } from '../util/index.js';
import { isSameName, withoutPlugin, withPlugin } from './identity.js';
import type { Skill } from './workspace.js';

/** `loose` also lets `PDF_tools` mean `pdf-tools`. A command that writes must not guess so. */
export type NameMatch = 'strict' | 'loose';

/**
 * The candidates that have this name. If none has, those that have it as an alias or as their
 * folder's name. If none has either, and `match` allows, those that have a loose spelling of it.
 * @param skillOf Gives a candidate's skill, or only a name where there is no file, as for a built-in.
 */
export function skillsNamed<T>(
  given: string,
  candidates: readonly T[],
  match: NameMatch,
  skillOf: (candidate: T) => Skill | string,
): T[] {
  const loose = looseName(given);
  const isLoosely = (name: string): boolean => looseName(name) === loose;
  const isStrictly = (name: string, skill: Skill | string): boolean =>
    typeof skill === 'string' ? name === given : isSameName(skill.harness, name, given);
  const having = (namesOf: typeof ownNames, isGiven: typeof isStrictly): T[] =>
    candidates.filter((candidate) => {
      const skill = skillOf(candidate);
      return namesOf(skill).some((name) => isGiven(name, skill));
    });

  const exact = having(ownNames, isStrictly);
  if (exact.length > 0) return exact;
  const byAlias = having(allNames, isStrictly);
  return byAlias.length > 0 || match === 'strict' ? byAlias : having(allNames, isLoosely);
}

/** A plugin's skill answers to both `pdf` and `office:pdf`. */
function ownNames(skill: Skill | string): string[] {
  return typeof skill === 'string'
    ? [skill, withoutPlugin(skill)]
    : withPluginForms([skill.name], skill);
}

function allNames(skill: Skill | string): string[] {
  if (typeof skill === 'string') return ownNames(skill);
  const declared = skill.frontmatter.string('name')?.value.trim();
  const names = [skill.name, skill.dirName, skill.listing?.alias ?? [], declared ?? []].flat();
  return withPluginForms(names.filter(Boolean), skill);
}

function withPluginForms(names: string[], { root: { plugin } }: Skill): string[] {
  return plugin ? [...names, ...names.map((name) => withPlugin(name, plugin.name))] : names;
}
