import { defineRule, sampleMap } from '../src/kit/index.js';
import type { Skill, Workspace } from '../src/model/index.js';
import { listOf, nearest, quote } from '../src/util/index.js';

/** Keys that describe a skill to people: what it is, whose it is, and what it goes with. */
const LABEL =
  /^(?:version|title|type|categor(?:y|ies)|tags|keywords|tier|authors?|maintainers?|homepage|repository|source|created|updated|dependencies|platforms|agents|compatible[-_]\w+)$/i;

export default defineRule({
  id: 'frontmatter-unknown-key',
  severity: 'warning',
  docs: {
    summary:
      "Every frontmatter key is one that a harness of the skill, or the config's `frontmatter`, knows.",
    why: "An unknown key does nothing, so a misspelt setting is lost in silence. The specification's validator and uploads to Claude refuse it outright.",
    bad: { 'skills/pdf/SKILL.md': sampleMap('pdf', { extra: 'licence: MIT' }) },
    good: { 'skills/pdf/SKILL.md': sampleMap('pdf', { extra: 'license: MIT' }) },
  },
  options: {
    schema: {
      refused: { type: 'boolean', description: 'The harness refuses any key but its own.' },
      sparesLabels: {
        type: 'boolean',
        description:
          'Allow labels such as `version` and `author`, which the harness is known to ignore.',
      },
    },
    defaults: { refused: false, sparesLabels: false },
  },
  check({ skill, workspace, options, report }) {
    const known = options.refused
      ? skill.harness.keys
      : [...skill.views.flatMap(({ harness }) => harness.keys), ...workspace.teamKeys];
    for (const { key, value } of skill.frontmatter.fields) {
      const isIndented = !/[\r\n]/.test(skill.map.text.charAt(key.start - 1));
      if (known.includes(key.value) || isIndented) continue;
      if (options.sparesLabels && LABEL.test(key.value)) continue;
      const unused = known.filter((each) => !skill.frontmatter.field(each));
      // A list under a plural was meant as a list, not as the singular key.
      const guess = nearest(
        key.value,
        unused.filter((each) => !Array.isArray(value) || key.value !== `${each}s`),
      );
      // A misspelt required key is the schema rule's finding.
      if (
        skill.views.some(({ violations }) =>
          violations.some(({ keys, missing }) => missing && keys[0] === guess),
        )
      )
        continue;
      report({
        at: key,
        subject: key.value,
        effect: options.refused ? 'the upload is refused' : undefined,
        ...explain(key.value, guess, skill, workspace),
      });
    }
  },
});

function explain(
  key: string,
  guess: string | undefined,
  { views }: Skill,
  { harnesses }: Workspace,
): { message: string; help: string } {
  const own = listOf([...new Set(views.map(({ harness }) => harness.id))], 3, 'or');
  const readers = harnesses.filter(({ keys }) => keys.includes(key)).map(({ id }) => id);
  const [reader] = readers;
  const keep = 'move it under `metadata`, or declare it under `frontmatter` in the config';
  if (guess) return { message: `Unknown key ${quote(key)}`, help: `Spell it ${quote(guess)}` };
  if (!reader)
    return { message: `Key ${quote(key)} is not read by ${own}`, help: `Remove it, ${keep}` };
  const message = `Key ${quote(key)} is not read by ${own}, only by ${listOf(readers)}`;
  if (LABEL.test(key)) return { message, help: `Remove it, ${keep}` };
  return {
    message,
    help: `If the skill is for ${readers.length > 1 ? 'one of them' : reader}, set \`profiles\` in the config; if not, ${keep}`,
  };
}
