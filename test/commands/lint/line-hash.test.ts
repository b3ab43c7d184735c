import { expect, test } from 'vitest';
import { lineHasher } from '../../../src/commands/lint/formats/line-hash.js';

// The values are those of github/codeql-action.
test.each([
  ['', 1, 'c129715d7a2bc9a3:1'],
  [' a\nb\n  \t\tc\n d', 2, '54703d4cd895b18:1'],
  ['a\r\nb\rc\r\nd', 4, 'a23a3dc5e078b07b:1'],
  ['Lorem ipsum dolor sit amet.\n'.repeat(10), 6, 'a7f2ff13bc495cf2:6'],
  ['a', 2, undefined],
])('%j at line %i is %s', (text, line, hash) => {
  expect(lineHasher(text)(line)).toBe(hash);
});
