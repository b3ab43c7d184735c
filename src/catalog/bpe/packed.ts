// The build puts a module in this one's place, which reads the files that it packed with this one.
import { requireLibrary, sum } from '../../util/index.js';

/** gpt-tokenizer's vocabulary in order of rank: for each token, a byte of length and its bytes. */
export function packedVocabulary(name: string): Uint8Array {
  const ranks = requireLibrary(`gpt-tokenizer/bpeRanks/${name}`) as {
    default: readonly (string | number[])[];
  };
  const tokens = ranks.default;
  const sizeOf = (token: string | number[]): number =>
    typeof token === 'string' ? Buffer.byteLength(token) : token.length;
  const packed = Buffer.alloc(tokens.length + sum(tokens, sizeOf));
  let at = 0;
  for (const token of tokens) {
    const size = sizeOf(token);
    packed[at++] = size;
    if (typeof token === 'string') packed.write(token, at);
    else packed.set(token, at);
    at += size;
  }
  return packed;
}
