import { defineRule, isLabelKey, sampleMap, skillsCommand } from '../src/kit/index.js';
import type { Skill } from '../src/model/index.js';
import {
  baseName,
  compareText,
  groupBy,
  listOf,
  quote,
  relativePath,
  uniqueBy,
  wholeFile,
  withUnixLines,
} from '../src/util/index.js';

export default defineRule({
  id: 'mirror-drift',
  severity: 'warning',
  scope: 'workspace',
  docs: {
    summary: "Copies of a skill in two harnesses' roots are the same.",
    why: 'When one copy is edited and the other is not, agents follow different instructions. Copies that each cite their own root were made to differ, and get a note.',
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
      (each) => each.root.conventional && each.seenAt === each.path,
    );
    const byName = groupBy(homed, ({ root, dirName }) => `${root.base}\0${dirName}`);
    for (const copies of byName.values()) {
      const [first] = copies;
      for (const copy of uniqueBy(copies, ({ root }) => root.path).slice(1)) {
        const differing = differences(first, copy);
        if (differing.length === 0) continue;
        report({
          at: wholeFile(copy.path),
          subject: first.path,
          severity: [first, copy].every(namesOwnFolder) ? 'info' : undefined,
          message: `This copy differs from ${quote(first.dir)} in ${listOf(differing.map(quote))}`,
          help: 'Keep one of the two copies, and replace the other with a symbolic link to it',
          related: [first.path],
          cause: copy.root.base,
          causeHelp: `Bring all edits into ${quote(first.root.path)}, then replace the copies with ${skillsCommand('sync', '--from', first.root.path, '--to', copy.root.path, '--force')}`,
        });
      }
    }
  },
});

/** A generator that writes a variant for each harness puts that harness's path in it. One link cannot serve both. */
function namesOwnFolder({ map, root, dir }: Skill): boolean {
  return map.text.includes(`${relativePath(root.base, dir)}/`);
}

/** `agents/` holds settings for one harness, which another's copy has no need of. */
function differences(a: Skill, b: Skill): string[] {
  const files = [...a.files, ...b.files].filter(({ name }) => !/^agents\/[^/]+\.yaml$/.test(name));
  return [...groupBy(files, ({ name }) => name)]
    .filter(([, [one, other]]) => one.digest !== other?.digest)
    .map(([name]) => name)
    .filter((name) => name !== baseName(a.path) || withoutLabels(a) !== withoutLabels(b));
}

/** What a `SKILL.md` tells an agent. One harness's validator may refuse a label that another copy has. */
function withoutLabels({ map }: Skill): string {
  const { status, fields } = map.frontmatter;
  if (status !== 'read') return withUnixLines(map.text);
  const settings = fields
    .filter(({ key }) => !isLabelKey(key.value) && !['license', 'metadata'].includes(key.value))
    .sort((a, b) => compareText(a.key.value, b.key.value))
    .map(({ key, value }) => [key.value, value]);
  return JSON.stringify([settings, withUnixLines(map.body).trim()]);
}
