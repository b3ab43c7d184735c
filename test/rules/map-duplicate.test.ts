import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { found } = oneRule('map-duplicate');
const body = 'Warm the pot, add the leaves, and then read `steps.md`.\n'.repeat(5);
const skill = (name: string, text = body, root = 'skills') => ({
  [`${root}/${name}/SKILL.md`]: map(name, { body: text }),
});

test('reports each later copy, whatever its line endings, as one cause', () => {
  const copies = found({
    ...skill('a'),
    ...skill('b', body.replaceAll('\n', '\r\n')),
    ...skill('c'),
  });
  expect(copies.map(({ file }) => file)).toEqual(['skills/b/SKILL.md', 'skills/c/SKILL.md']);
  expect(copies[0].message).toContain('`skills/a/SKILL.md`');
  expect(copies[0].cause).toBe(copies[1].cause);
});

test.each([
  ['short bodies', { ...skill('a', 'Brew.'), ...skill('b', 'Brew.') }],
  ['another catalog', { ...skill('a'), ...skill('b', body, 'other/skills') }],
  ['a mirror', { ...skill('a'), 'skills/b': '-> a' }],
  [
    'routers to different files',
    { ...skill('a'), ...skill('b'), 'skills/a/steps.md': 'A', 'skills/b/steps.md': 'B' },
  ],
])('accepts %s', (_, files) => {
  expect(found(files)).toEqual([]);
});
