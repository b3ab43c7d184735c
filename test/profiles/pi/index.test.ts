import { expect, test } from 'vitest';
import { map, problems } from '../../support/memory.js';
import { machine, skill } from '../machine.js';

test('a loose Markdown file loads from its own roots, and not from a shared one', async () => {
  const repo = machine('pi', {
    '.pi/skills/sow.md': map('sow'),
    '~/.pi/agent/skills/reap.md': map('reap'),
    '.agents/skills/till.md': map('till'),
  });
  expect(await repo.statuses()).toEqual({ sow: 'listed', reap: 'listed', till: 'not-loaded' });
});

test('a loose file with no description is neither a skill nor a fault', async () => {
  const files = { '.pi/skills/sow.md': map('sow'), '.pi/skills/notes.md': '# Our fields\n' };
  expect(await machine('pi', files).statuses()).toEqual({ sow: 'listed' });
  expect(problems(files)).toEqual([]);
});

test("the catalog has the project's skills before the user's", async () => {
  const repo = machine('pi', {
    ...skill('~/.pi/agent/skills', 'hoe'),
    ...skill('.pi/skills', 'sow'),
  });
  const { stdout } = await repo.run(['catalog', '--user', '--profile=pi']);
  expect(stdout.match(/(?<=<name>)\w+/g)).toEqual(['sow', 'hoe']);
});

const body = 'Sow $1.';
test.each([
  [[], map('sow', { body }).trimEnd()],
  [['oats', 'rye'], 'Sow $1.\n\noats rye'],
  [['oats', 'winter rye'], 'Sow $1.\n\noats "winter rye"'],
])('with the arguments %j, the model gets %j', async (args, text) => {
  const repo = machine('pi', skill('.pi/skills', 'sow', { body }));
  expect((await repo.run(['show', 'sow', ...args])).stdout.trimEnd()).toBe(text);
});
