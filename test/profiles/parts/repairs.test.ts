import { describe, expect, test } from 'vitest';
import { machine } from '../machine.js';

const ANCHORS = `oats: &oats
  description: Sows oats.
rye: &rye
  description: Sows rye.
manual: &manual
  disable-model-invocation: true`;

async function sow(profile: string, root: string, keys: string) {
  const text = `---\nname: sow\n${ANCHORS}\n${keys}\n---\nScatter the seed.\n`;
  const { skills } = await machine(profile, { [`${root}/sow/SKILL.md`]: text }).doctor('sow');
  return skills[0];
}

describe.each([
  ['claude-code', '.claude/skills'],
  ['gemini', '.gemini/skills'],
  ['opencode', '.opencode/skills'],
])("%s applies YAML's merge key", (profile, root) => {
  test.each([
    ['from an alias', '<<: *rye', 'Sows rye.'],
    ['from a mapping in place', '<<: { description: Sows peas. }', 'Sows peas.'],
    ['where the first of a list wins', '<<: [*rye, *oats]', 'Sows rye.'],
    ['where a key after it wins', '<<: *rye\ndescription: Sows peas.', 'Sows peas.'],
    ['where a key before it wins', 'description: Sows peas.\n<<: *rye', 'Sows peas.'],
  ])('%s', async (_title, keys, description) => {
    expect(await sow(profile, root, keys)).toMatchObject({ status: 'listed', description });
  });
});

test('Codex does not, and so finds no description', async () => {
  expect(await sow('codex', '.codex/skills', '<<: *rye')).toMatchObject({ status: 'not-loaded' });
});

test.each([
  ['claude-code', '.claude/skills', 'hidden'],
  ['copilot', '.github/skills', 'listed'],
])('with a merged flag, a skill of %s in %s is %s', async (profile, root, status) => {
  const keys = 'description: Sows peas.\n<<: *manual';
  expect(await sow(profile, root, keys)).toMatchObject({ status });
});
