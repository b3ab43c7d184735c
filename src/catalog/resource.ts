import type { Skill, Workspace } from '../model/index.js';
import { profileOf } from '../profiles/profile.js';
import { isWithin, joinPath, notFoundError, quote, SkillsError } from '../util/index.js';
import { nearestOnes } from './lookup.js';

/** One of a skill's files, as the harness serves it. It is looked up among them, so no path can lead out. */
export function readResource(skill: Skill, name: string, { files }: Workspace): string {
  const { invocation } = profileOf(skill);
  const served = skill.files.filter(
    (file) => file.path !== skill.path && invocation.serves(file.name),
  );
  const file = invocation.serves(name) && served.find((each) => each.name === joinPath(name));
  if (!file) {
    const names = served.map((each) => each.name);
    const nearest = nearestOnes(name, names);
    throw notFoundError(`Skill ${quote(skill.name)} has no resource ${quote(name)}.${nearest}`);
  }

  const refusal = (reason: string): SkillsError =>
    new SkillsError(`Resource ${quote(name)} ${reason}.`, { code: 'file' });
  if (!isWithin(skill.dir, files.realPath(file.path) ?? '..'))
    throw refusal('is a link that leads out of the skill');
  const { text, unreadable } = file.content;
  if (unreadable) throw refusal(unreadable);
  return invocation.resource?.(text) ?? text;
}
