import { describe, expect, test } from 'vitest';
import { type Files, open } from '../../support/memory.js';
import { machine, skill } from '../machine.js';

describe('detection', () => {
  const marked = { extra: 'metadata: { openclaw: { emoji: "🌱" } }' };
  const read = (files: Files, id = 'openclaw') =>
    open(files)
      .workspace.skills.flatMap(({ views }) => views)
      .filter(({ harness }) => harness.id === id)
      .map(({ name }) => name)
      .filter((name, index, all) => all.indexOf(name) === index)
      .sort();

  test.each([
    ['skills', 'agentskills'],
    ['farm/skills', 'agentskills'],
    ['.agents/skills', 'codex'],
  ])('one skill with its metadata gives it all of %s, which %s still reads', (root, host) => {
    const files = { ...skill(root, 'sow', marked), ...skill(root, 'reap') };
    expect(read(files)).toEqual(['reap', 'sow']);
    expect(read(files, host)).toEqual(['reap', 'sow']);
  });

  test.each([
    ['its name in a body', skill('skills', 'sow', { body: 'Written for openclaw.' })],
    ["its metadata in another harness's root", skill('.claude/skills', 'sow', marked)],
  ])('%s is no sign', (_title, files) => {
    expect(read(files)).toEqual([]);
  });
});

describe('roots', () => {
  const STRONGEST_FIRST = ['skills', '.agents/skills', '~/.agents/skills', '~/.openclaw/skills'];

  test.each(STRONGEST_FIRST.slice(0, -1))('%s beats those after it', async (root) => {
    const roots = STRONGEST_FIRST.slice(STRONGEST_FIRST.indexOf(root));
    const files = Object.assign({}, ...roots.map((each) => skill(each, 'sow')));
    expect(await machine('openclaw', files).paths()).toEqual([`${root}/sow/SKILL.md`]);
  });

  test('are scanned down to 6 folders, but not in a hidden one or below a skill', async () => {
    const repo = machine('openclaw', {
      ...skill('skills/1/2/3/4/5', 'six'),
      ...skill('skills/1/2/3/4/5/6', 'seven'),
      ...skill('skills/.shed', 'stored'),
      ...skill('skills', 'sow'),
      ...skill('skills/sow/kinds', 'oats'),
    });
    expect(await repo.names()).toEqual(['six', 'sow']);
  });

  test("a link may lead out of the user's root, and not out of the project's", async () => {
    const repo = machine('openclaw', {
      ...skill('barn', 'sow'),
      ...skill('barn', 'till'),
      ...skill('~/barn', 'reap'),
      'skills/sow': '-> ../barn/sow',
      'skills/till/SKILL.md': '-> ../../barn/till/SKILL.md',
      '~/.openclaw/skills/reap': '-> ../../barn/reap',
    });
    expect(await repo.statuses()).toEqual({
      sow: 'not-loaded',
      till: 'not-loaded',
      reap: 'listed',
    });
  });
});

test.each([
  ['1847', '1847'],
  ['[oats, rye]', '["oats","rye"]'],
  ['\n  - oats\n  - rye', '["oats","rye"]'],
  ['[spring] Sows oats.', '[spring] Sows oats.'],
  ['Sows: oats and rye', 'Sows: oats and rye'],
])('the description %j is read as %s', async (written, description) => {
  const repo = machine('openclaw', skill('skills', 'sow', { description: written }));
  expect((await repo.json('list', '--profile=openclaw')).skills).toMatchObject([{ description }]);
});
