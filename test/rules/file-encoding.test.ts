import { expect, test } from 'vitest';
import { fixed } from '../support/memory.js';
import { oneRule, tea } from '../support/one-rule.js';

const { found } = oneRule('file-encoding');

test('a byte order mark in an Atlas file is a warning, which --fix mends', () => {
  const files = tea('See pots.md.', { 'pots.md': '\ufeffPots.\n' });
  expect(found(files)).toMatchObject([{ severity: 'warning', file: 'skills/tea/pots.md' }]);
  expect(fixed(files)).toEqual(tea('See pots.md.', { 'pots.md': 'Pots.\n' }));
});

test('a script is not judged', () => {
  expect(found(tea('Run brew.ps1.', { 'brew.ps1': '\ufeffecho tea\n' }))).toEqual([]);
});
