import type { Skill, Workspace } from '../../model/index.js';
import { childPath, lineOf, quote } from '../../util/index.js';

/** Why no text can be moved out of a Map, and what to do instead. */
export interface Obstacle {
  readonly fact: string;
  readonly remedy: string;
}

/** `split` refuses with this, and a rule advises it in place of `split`. */
export function obstacleToSplit(skill: Skill, { files }: Workspace): Obstacle | undefined {
  const { map, views } = skill;
  const path = quote(skill.path);
  const closed = views.find(({ harness }) => harness.findsAtlas === 'never')?.harness;
  if (closed)
    return {
      fact: `${closed.id} loads only \`SKILL.md\`, so its agent could not fetch another file`,
      remedy: 'Move what is seldom needed into a skill of its own, and name that skill here',
    };
  const personal = views.find(
    ({ harness, root }) => harness.findsAtlas === 'from-project' && root.layer === 'user',
  )?.harness;
  if (personal)
    return {
      fact: `${personal.id} does not tell its agent where a user's skill is, so no pointer could be followed`,
      remedy: 'Shorten `SKILL.md`, or move the skill into the project',
    };
  if (skill.flat)
    return {
      fact: `${path} has no folder of its own to hold other files`,
      remedy: `Move it to ${quote(childPath(skill.dir, `${skill.dirName}/SKILL.md`))} first, and then split it`,
    };
  const target = files.linkTarget(skill.path);
  if (target !== undefined)
    return {
      fact: `${path} is a link to ${quote(target)}, whose other readers would lose the moved text`,
      remedy: 'Put the file itself in place of the link, and then split it',
    };
  const [fence] = map.brokenFences;
  if (!fence) return undefined;
  const line = lineOf(map, fence.start);
  return {
    fact: `The code fences of ${path} do not pair, so its headings cannot be told from code`,
    remedy: `Fix the code fence on line ${line} first, and then split the file`,
  };
}
