import { expect, test } from 'vitest';
import { problems } from '../support/memory.js';
import { MAP, oneRule, tea } from '../support/one-rule.js';

const { helps } = oneRule('file-unreadable');

test('a binary Map gets this finding and no other', () => {
  expect(problems({ [MAP]: '\0\0\0' })).toEqual([`error file-unreadable ${MAP}:1:1`]);
});

test('a file past the size limit is told to be split', () => {
  expect(helps(tea('See big.md.', { 'big.md': 'tea\n'.repeat(300_000) }))).toEqual([
    expect.stringMatching(/^Split/),
  ]);
});
