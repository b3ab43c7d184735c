import type { Skill, Workspace } from '../model/index.js';
import { profileOf } from '../profiles/profile.js';
import { isWithin, joinPath, notFoundError, quote, SkillsError } from '../util/index.js';
import { nearestOnes } from './lookup.js';

/** One of a skill's files, as the harness serves it. It is looked up among them, so no path can lead out. */
export function readResource(skill: Skill, name: string, { files }: Workspace): string {
  const profile = profileOf(skill);
  const served = skill.files.filter(
    (file) => file.path !== skill.path && profile.invocation.serves(file.name),
  );
  const file =
    profile.invocation.serves(name) && served.find((each) => each.name === joinPath(name));
  if (!file) {
    const names = served.map((each) => each.name);
    throw notFoundError(
      `Skill ${quote(skill.name)} has no resource ${quote(name)}.${nearestOnes(name, names)}`,
    );
  }

  if (!isWithin(skill.dir, files.realPath(file.path) ?? '..'))
    throw new SkillsError(`Resource ${quote(name)} is a link that leads out of the skill.`, {
      code: 'file',
    });
  const { text, unreadable } = file.content;
  if (unreadable) throw new SkillsError(`Resource ${quote(name)} ${unreadable}.`, { code: 'file' });
  return profile.invocation.resource?.(text) ?? text;
}
