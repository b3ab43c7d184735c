// The entries that a skill has in manifests and in the config's audiences.
import { type Edit, goesBy, type Replacement, type Skill } from '../model/index.js';
import { profiles } from '../profiles/index.js';
import { profileOf } from '../profiles/profile.js';
import { type Located, uniqueBy } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';

const listings = [...new Set(profiles.flatMap(({ scaffold }) => scaffold.listings ?? []))];

/** What a skill that is new to its root needs: what its harnesses demand, and a place in a list. */
export function enrolment(skill: Skill, { reader }: OpenWorkspace): Edit[] {
  const demanded = uniqueBy(skill.views, ({ harness }) => harness.id).flatMap(
    (view) => profileOf(view).scaffold.register?.(view, reader) ?? [],
  );
  return [...demanded, ...listings.flatMap((each) => each.add(skill, reader))];
}

/**
 * What the manifests still need from a person.
 * @param dirs The folders that skills have come to, or have left.
 */
export function leftToDo(dirs: readonly string[], { reader }: OpenWorkspace): string[] {
  return [
    ...new Set(listings.flatMap((each) => dirs.flatMap((dir) => each.leftToDo(dir, reader)))),
  ];
}

/** Lists of skills by path, after a move or a removal. `undefined` is a path that is deleted. */
export function listingEdits(
  pathAfter: (path: string) => string | undefined,
  { reader }: OpenWorkspace,
): Replacement[] {
  return listings.flatMap((each) => each.follow(pathAfter, reader));
}

/** Takes skills out of the manifests that have a row for each skill of a root. */
export function rowRemovals(views: readonly Skill[]): Edit[] {
  const tables = new Set(views.flatMap(({ root }) => root.manifest?.table ?? []));
  return uniqueBy(tables, ({ at }) => at.file).flatMap((table) => {
    const keys = views
      .filter(({ root }) => root.manifest?.table?.at.file === table.at.file)
      .map(({ dirName }) => dirName)
      .filter((name) => table.rows.some(({ key }) => key.value === name));
    return keys.length > 0 ? table.update(new Map(keys.map((key) => [key, undefined]))) : [];
  });
}

/** Where the config's audiences name one of the skills, and not a namesake. */
export function audienceEntries(
  skills: readonly Skill[],
  { audiences, config }: OpenWorkspace,
): { item: Located<string>; view: Skill }[] {
  const views = skills.flatMap((skill) => skill.views);
  return config.personas.flatMap(({ name, skills: listed = [] }) =>
    listed.flatMap((item) => {
      const view = views.find((each) => goesBy(each, item.value));
      if (!view) return [];
      const members = audiences.find(
        (each) => each.kind === 'persona' && each.name === name,
      )?.members;
      const seen = members?.find(({ skill }) => skill && goesBy(skill, item.value))?.skill;
      return seen && !skills.some(({ path }) => path === seen.path) ? [] : { item, view };
    }),
  );
}
