import { defineRule, sampleMap } from '../src/kit/index.js';
import type { Skill } from '../src/model/index.js';
import { compareText, groupBy, listOf, quote, uniqueBy, wholeFile } from '../src/util/index.js';

export default defineRule({
  id: 'mirror-drift',
  severity: 'warning',
  scope: 'workspace',
  docs: {
    summary: "Copies of a skill in two harnesses' roots are the same.",
    why: 'When one copy is edited and the other is not, agents follow different instructions.',
    bad: {
      '.agents/skills/pdf/SKILL.md': sampleMap('pdf'),
      '.claude/skills/pdf/SKILL.md': sampleMap('pdf', { body: 'Older steps.' }),
    },
    good: {
      '.agents/skills/pdf/SKILL.md': sampleMap('pdf'),
      '.claude/skills/pdf': '-> ../../.agents/skills/pdf',
    },
  },
  check({ workspace, report }) {
    const homed = workspace.skills.filter(
      ({ root, seenAt, path }) => root.conventional && seenAt === path,
    );
    for (const copies of groupBy(
      homed,
      ({ root, dirName }) => `${root.base}\0${dirName}`,
    ).values()) {
      const [first, ...later] = uniqueBy(copies, ({ root }) => root.path).sort((a, b) =>
        compareText(a.path, b.path),
      );
      for (const copy of later) {
        const differing = first ? differences(first, copy) : [];
        if (!first || differing.length === 0) continue;
        report({
          at: wholeFile(copy.path),
          subject: first.path,
          message: `This copy differs from ${quote(first.dir)} in ${listOf(differing.map(quote))}`,
          help: 'Keep one, and make the other a symbolic link to its folder',
          related: [first.path],
        });
      }
    }
  },
});

/** `agents/` holds settings for one harness, which another's copy has no need of. */
function differences(a: Skill, b: Skill): string[] {
  const files = [...a.files, ...b.files].filter(({ name }) => !/^agents\/[^/]+\.yaml$/.test(name));
  return [...groupBy(files, ({ name }) => name)]
    .filter(([, [one, other]]) => one.digest !== other?.digest)
    .map(([name]) => name);
}
