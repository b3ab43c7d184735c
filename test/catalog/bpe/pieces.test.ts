import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forEachPiece, PATTERNS } from '../../../src/catalog/bpe/pieces.js';
import { TOKENIZERS, type Tokenizer } from '../../../src/catalog/tokens.js';
import { runs } from '../../support/property.js';

function piecesOf(text: string, name: Tokenizer) {
  const bytes = Buffer.from(text);
  const pieces: string[] = [];
  forEachPiece(text, PATTERNS[name], (start, end) =>
    pieces.push(bytes.toString('utf8', start, end)),
  );
  return pieces;
}

test.each([
  ['o200k_base', ['read', 'JSONFile', " isn't", ' ', '123', '45']],
  ['cl100k_base', ['readJSONFile', ' isn', "'t", ' ', '123', '45']],
  ['o200k_base', ['a', ':\n//', 'b', '  \n', ' ']],
  ['cl100k_base', ['a', ':\n', '//', 'b', '  \n ']],
  ['o200k_base', ['one', ' café', ' 😀', ' two', '\n  \u00a0\n', 'three']],
] as const)('%s cuts text into %j', (name, pieces) => {
  expect(piecesOf(pieces.join(''), name)).toEqual(pieces);
});

test.each(TOKENIZERS)('%s cuts mixed text as its Unicode pattern alone does', (name) => {
  const unit = fc.constantFrom(..."aAsSlLrE1'  \n\r\t/.\x7féÉſ表²—😀\u0301\u0085\u00a0\ufeff");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (text) => {
      expect(piecesOf(text, name)).toEqual(text.match(PATTERNS[name].unicode()) ?? []);
    }),
    { seed: 17, numRuns: runs(2000) },
  );
});
