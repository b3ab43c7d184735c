import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { oneRule, tea } from '../support/one-rule.js';

const { marks } = oneRule('reference-escapes-skill');
const water = { 'docs/water.md': '# Water\n' };

test('marks a link that leaves the skills folder', () => {
  expect(marks({ ...tea('See [it](../../docs/water.md).'), ...water })).toEqual([
    'SKILL.md:5:5-5:30 Link to `../../docs/water.md` leaves the skills folder, so it is dead once the skill is installed elsewhere',
  ]);
});

test('a sibling is installed too, and a dead link is another finding', () => {
  const files = tea('[a](../milk/SKILL.md) [b](../../docs/gone.md)');
  expect(marks({ ...files, 'skills/milk/SKILL.md': map('milk') })).toEqual([]);
});

test('a plugin is installed whole', () => {
  const body = '[a](../../water.md)\n[b](../../../docs/water.md)';
  const files = {
    ...water,
    'cafe/.claude-plugin/plugin.json': '{ "name": "cafe" }',
    'cafe/water.md': '# Water\n',
    'cafe/skills/pot/SKILL.md': map('pot', { body }),
  };
  expect(marks(files)).toEqual([
    expect.stringMatching(/^cafe\/skills\/pot\/SKILL.md:6:1-6:28 .* leaves the plugin/),
  ]);
});

test('a README counts only if the Map leads to it', () => {
  const readme = { 'README.md': '[a](../../docs/water.md)\n' };
  expect(marks({ ...tea('Brew.', readme), ...water })).toEqual([]);
  expect(marks({ ...tea('See README.md.', readme), ...water })).toHaveLength(1);
});
