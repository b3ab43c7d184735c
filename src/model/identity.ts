// What a skill is called, where it lives, and who may start it.
import { childPath, isWithin, uniqueBy } from '../util/index.js';
import type { Harness } from './harness.js';
import type { Skill } from './workspace.js';

export function isSameName(harness: Harness, a: string, b: string): boolean {
  return harness.nameKey(a) === harness.nameKey(b);
}

/** In a plugin, a skill also answers to the `name` that it declares. That one comes last. */
export function namesOf({ name, root, frontmatter }: Skill): string[] {
  const declared = root.plugin ? frontmatter.string('name')?.value.trim() : undefined;
  return declared && declared !== name ? [name, declared] : [name];
}

/** Whether a text is one of the skill's names or its folder's. A mismatch of those is reported on the skill. */
export function goesBy(skill: Skill, text: string, harness = skill.harness): boolean {
  return [...namesOf(skill), skill.dirName].some((name) => isSameName(harness, name, text));
}

/** The skill's folder, or its file if it is flat. */
export function homeOf({ flat, path, dir }: Skill): string {
  return flat ? path : dir;
}

/** The name under which a harness offers a skill: `plugin:name` in a plugin. */
export function qualifiedName({ root, name }: Skill): string {
  return withPlugin(name, root.plugin?.name);
}

export function withPlugin(name: string, plugin: string | undefined): string {
  return plugin === undefined ? name : `${plugin}:${name}`;
}

export function withoutPlugin(name: string): string {
  return name.slice(name.lastIndexOf(':') + 1);
}

/** Who can start a skill in this view's harness. */
export function invokersOf({ listing }: Skill): { model: boolean; user: boolean } {
  if (!listing) return { model: false, user: false };
  return {
    model: !listing.hidden || listing.hiddenBy?.untilFileRead === true,
    user: listing.userInvocable ?? true,
  };
}

/** One view of each skill. A skill has a view for every harness and mirror that shows it. */
export function distinctViews(views: Iterable<Skill>): Skill[] {
  return uniqueBy(views, ({ path }) => path);
}

/** Holds a skill's own tests, which are for its authors. An agent never reads them. */
export const EVALS_FOLDER = 'evals';

export function isInEvals({ dir }: Pick<Skill, 'dir'>, path: string): boolean {
  return isWithin(childPath(dir, EVALS_FOLDER), path);
}
