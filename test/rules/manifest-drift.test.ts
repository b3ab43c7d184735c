import { expect, test } from 'vitest';
import { fixed, map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { found } = oneRule('manifest-drift');

const manifest = (skills: object) => ({
  '.agents/skills/skills.manifest.json': JSON.stringify(
    {
      schemaVersion: 1,
      sourceOfTruth: 'frontmatter',
      defaults: {
        descriptionBudget: 220,
        routerByteBudget: 12,
        payloadBudget: 80_000,
        claudeSymlinkRequired: false,
      },
      skills,
    },
    null,
    2,
  ),
  '.agents/skills/tea/SKILL.md': map('tea', { description: 'Use when thirsty.' }),
});
const row = { name: 'tea', description: 'Use when thirsty.' };

test.each([
  [{}, 'Skill `tea` has no row'],
  [
    { tea: { ...row, description: 'Use when cold.' } },
    "The description in row `tea` differs from the frontmatter's",
  ],
  [{ tea: row, pot: { ...row, name: 'pot' } }, 'Row `pot` has no folder with a `SKILL.md`'],
])('%j is reported, and --fix makes it agree', (rows, message) => {
  expect(found(manifest(rows))).toMatchObject([{ message }]);
  const mended = fixed(manifest(rows))['.agents/skills/skills.manifest.json'];
  expect(JSON.parse(mended).skills).toEqual({ tea: row });
});
