import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { oneRule, tea } from '../support/one-rule.js';

const plugin = { '.claude-plugin/plugin.json': '{ "name": "cafe" }' };

test('a sample skill inside another need not load', () => {
  const { marks } = oneRule('skill-not-loaded');
  const holding = (dir) => ({ ...plugin, ...tea('Brew.', { [`${dir}/SKILL.md`]: map('pot') }) });
  expect(marks(holding('examples/pot'))).toEqual([]);
  expect(marks(holding('more/pot'))).toHaveLength(1);
});
