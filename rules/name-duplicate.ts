import { defineRule, placeOfValue, sampleMap, sampleSkill } from '../src/kit/index.js';
import { compareText, dirName, groupBy, listOf, looseName, quote } from '../src/util/index.js';

export default defineRule({
  id: 'name-duplicate',
  severity: 'error',
  scope: 'workspace',
  docs: {
    summary: 'No two skills of a root or plugin have the same name, ignoring case, `-` and `_`.',
    why: 'One of them silently wins, and which one depends on the harness.',
    bad: { ...sampleSkill('pdf'), 'skills/print/pdf/SKILL.md': sampleMap('pdf') },
    good: { ...sampleSkill('pdf'), 'skills/print/labels/SKILL.md': sampleMap('labels') },
  },
  check({ workspace, report }) {
    for (const { skills, harness, path } of workspace.roots) {
      for (const namesakes of groupBy(skills, ({ name }) => looseName(name)).values()) {
        if (namesakes.length === 1) continue;
        const rivals = namesakes.filter(
          ({ refusal, frontmatter }) =>
            !refusal && (frontmatter.status !== 'invalid' || harness.namedBy === 'folder'),
        );
        const [first, ...later] = rivals.sort((a, b) => compareText(a.path, b.path));
        if (!first) continue;
        for (const skill of later) {
          const isLinked = skill.seenAt !== skill.path;
          const folders = new Set([first, skill].map(({ dir }) => quote(dirName(dir) || '.')));
          report({
            at: placeOfValue(skill, 'name'),
            harness,
            subject: skill.name,
            message: `Name ${quote(skill.name)} is already taken by ${quote(first.path)}${isLinked ? `, and ${quote(path)} loads both` : ''}`,
            help: `Rename one of the two, or ${isLinked ? `link only one of them into ${quote(path)}` : 'delete the copy'}`,
            related: [first.path],
            cause: `${path}:${looseName(skill.name)}`,
            // Naming both folders lets a whole tree of copies fold, and nothing else.
            causeHelp: `Give each a name of its own, or keep only one of those in ${listOf([...folders])}`,
            foldsByHelp: true,
          });
        }
      }
    }
  },
});
