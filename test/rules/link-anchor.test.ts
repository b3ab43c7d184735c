import { expect, test } from 'vitest';
import { fixed } from '../support/memory.js';
import { MAP, oneRule, tea } from '../support/one-rule.js';

const { helps, marks } = oneRule('link-anchor');

test('marks a dead anchor in another file, and names the heading that grew', () => {
  const files = tea('See [it](green.md#water).', { 'green.md': '## Water and heat\n' });
  expect(marks(files)).toEqual([
    'SKILL.md:5:5-5:25 No heading in `green.md` has the anchor `#water`',
  ]);
  expect(helps(files)).toEqual(['Change it to `#water-and-heat`']);
  expect(fixed(files)).toEqual(files);
});

test('fixes an anchor that differs only in punctuation', () => {
  const files = tea('[a](#milk-sugar "Both")\n\n## Milk & sugar');
  expect(marks(files)).toEqual([
    'SKILL.md:5:1-5:24 No heading in this file has the anchor `#milk-sugar`',
  ]);
  expect(fixed(files)[MAP]).toContain('[a](#milk--sugar "Both")');
});

test.each([
  ['two headings fit', '[a](#milk-sugar)\n\n## Milk & sugar\n\n## Milk_sugar'],
  ['the numbers differ', '[a](#cups-1-2)\n\n## Cups 12'],
])('fixes nothing when %s', (_, body) => {
  expect(marks(tea(body))).toHaveLength(1);
  expect(fixed(tea(body))).toEqual(tea(body));
});

test('follows a renumbered heading', () => {
  expect(helps(tea('[a](#1-pour-it-out)\n\n## Last: pour it out'))).toEqual([
    'Change it to `#last-pour-it-out`',
  ]);
});

test('a fragment of ordinary words is no stand-in', () => {
  expect(marks(tea('[a](#your-name) [b](#{section})'))).toEqual([
    expect.stringContaining('#your-name'),
  ]);
});

test('says when an open fence has swallowed the heading', () => {
  expect(helps(tea('[a](#step-2)\n\n```\nboil\n\n## Step 2'))).toEqual([
    expect.stringContaining('inside a code block'),
  ]);
});

test.each([
  '[a](#pour-1)\n\n## Pour\n\n## Pour',
  '[a](#th%C3%A9-vert)\n\n## Thé `vert`',
  '[a](#pour)\n\nPour\n----',
  '[a](#pot)\n\n<a id="pot"></a>',
  '[a](#pot)\n\n## Kettle {#pot}',
  '[a](#top) [b](green.md#L3) [c](brew.py#main) [d](gone.md#a)',
])('is quiet on %j', (body) => {
  expect(marks(tea(body, { 'green.md': 'x\n', 'brew.py': '' }))).toEqual([]);
});
