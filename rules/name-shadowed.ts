import { defineRule, sampleMap } from '../src/kit/index.js';
import { quote, wholeFile } from '../src/util/index.js';

export default defineRule({
  id: 'name-shadowed',
  severity: 'info',
  scope: 'audience',
  docs: {
    summary:
      'Notes a skill that overrides one in a weaker layer or scope, or a built-in skill or command.',
    why: 'Overriding is allowed, but is easy to do by accident.',
    bad: { '.neo/skills/review/SKILL.md': sampleMap('review') },
    good: { '.neo/skills/house-review/SKILL.md': sampleMap('house-review') },
  },
  check({ audience, report }) {
    for (const { skill, shadows } of audience.members) {
      const hidden = shadows.find((member) => member.skill?.root !== skill?.root);
      if (!skill || !hidden) continue;
      const path = (hidden.skill ?? hidden.command)?.path;
      report({
        at: skill.frontmatter.string('name') ?? wholeFile(skill.path),
        message: `Skill ${quote(skill.name)} overrides ${path === undefined ? 'a built-in skill' : quote(path)}`,
        help: 'Rename it if both should be available',
        related: path === undefined ? undefined : [path],
      });
    }
  },
});
