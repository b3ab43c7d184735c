import { defineRule, placeOfValue, sampleMap } from '../src/kit/index.js';
import { qualifiedName } from '../src/model/index.js';
import { quote } from '../src/util/index.js';

export default defineRule({
  id: 'name-shadowed',
  severity: 'info',
  scope: 'audience',
  docs: {
    summary: "Notes a skill that overrides another, and a plugin's skill named like a built-in.",
    why: 'Overriding is allowed, but is easy to do by accident.',
    bad: { '.neo/skills/review/SKILL.md': sampleMap('review') },
    good: { '.neo/skills/house-review/SKILL.md': sampleMap('house-review') },
  },
  check({ audience, report }) {
    for (const { skill, shadows } of audience.members) {
      if (!skill) continue;
      const at = placeOfValue(skill, 'name');
      const builtIn = skill.harness.builtInNames?.get(skill.name);
      const help = 'Rename it if both should be available';
      if (builtIn && skill.root.plugin) {
        const message = `Typing ${quote(`/${skill.name}`)} may start this skill in place of the built-in ${builtIn}, though its full name is ${quote(qualifiedName(skill))}`;
        report({ at, message, help });
      }
      // Taking the place of one of `builtInNames` is told by `not-portable`.
      const hidden = shadows.find(
        (member) => member.skill?.root !== skill.root && !(builtIn && member.layer === 'built-in'),
      );
      if (!hidden) continue;
      const path = hidden.source?.path;
      const message = `Skill ${quote(skill.name)} overrides ${path === undefined ? 'a built-in skill' : quote(path)}`;
      report({ at, message, help, related: path === undefined ? [] : [path] });
    }
  },
});
