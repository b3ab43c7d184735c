import { defineRule, sampleMap } from '../src/kit/index.js';
import { type Audience, invokersOf, type Skill } from '../src/model/index.js';
import { quote } from '../src/util/index.js';

const MAP = '.claude/skills/deploy/SKILL.md';
const MANUAL = 'disable-model-invocation: true';

export default defineRule({
  id: 'skill-unreachable',
  severity: 'warning',
  scope: 'audience',
  optIn: true,
  docs: {
    summary: 'The model or the user can invoke each skill that loads.',
    why: 'One setting keeps a skill from the model and another from the user. With both, it loads and never runs.',
    bad: { [MAP]: sampleMap('deploy', { extra: `${MANUAL}\nuser-invocable: false` }) },
    good: { [MAP]: sampleMap('deploy', { extra: MANUAL }) },
  },
  check({ audience: { members }, report }) {
    for (const { skill, listing } of members) {
      const { hiddenBy, name } = listing;
      if (!skill || !hiddenBy || invokersOf(skill).model) continue;
      const userFlag = skill.frontmatter.field('user-invocable');
      // A switch in the harness's settings that turns a skill off altogether is meant to.
      if (!invokersOf(skill).user && userFlag && hiddenBy.at.file === skill.path) {
        if (isReadByPath(skill, members)) continue;
        report({
          at: userFlag,
          subject: 'flags',
          cause: 'flags',
          message: `No one can invoke ${quote(name)}: ${quote(hiddenBy.key)} hides it from the model, and \`user-invocable\` hides it from the user`,
          help: 'Remove one of the two keys',
        });
      }
      // Only a harness that keeps namesakes has two members of one name.
      const twin = members
        .filter((other) => other.listing.name === name && other.layer !== 'plugin')
        .find((other) => other.skill?.path !== skill.path)?.skill;
      if (twin && skill.root.layer !== 'plugin' && invokersOf(skill).user) {
        report({
          at: hiddenBy.at,
          subject: 'namesake',
          message: `${quote(hiddenBy.key)} hides ${quote(name)} from the model, and a user cannot start it by name either, because ${quote(twin.path)} has the same name`,
          help: 'Rename or remove one of the two',
          related: [twin.path],
        });
      }
    }
  },
});

/** A skill that others read by its path is shared text, which no one is meant to invoke. */
function isReadByPath({ path, dirName }: Skill, members: Audience['members']): boolean {
  return members.some(
    ({ skill }) => skill && skill.path !== path && skill.map.text.includes(`/${dirName}/`),
  );
}
