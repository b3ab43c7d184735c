import { NO_TOKEN, type Vocabulary } from './vocabulary.js';

/**
 * Byte-pair encoding: each byte starts as a part, and the neighbours that make the token of lowest
 * rank are joined, the leftmost first, until no two make a token. Returns how many parts are left.
 */
export function countMerged(piece: Uint8Array, vocabulary: Vocabulary): number {
  const { length } = piece;
  // A part is known by the offset of its first byte.
  const next = new Array<number>(length);
  const previous = new Array<number>(length + 1);
  for (let part = 0; part < length; part++) {
    next[part] = part + 1;
    previous[part] = part - 1;
  }

  const after = (part: number): number => next[part] ?? length;

  // A tournament tree, so that a huge word takes n log n. The leaf at `length + part` is the pair
  // that starts there, as `rank * length + part`, and each node is the lower of its two children.
  const tree = new Array<number>(2 * length).fill(Infinity);
  const lowestIn = (node: number): number => tree[node] ?? Infinity;
  const enter = (part: number, rank: number): void => {
    let node = length + part;
    tree[node] = rank === NO_TOKEN ? Infinity : rank * length + part;
    for (; node > 1; node >>= 1) tree[node >> 1] = Math.min(lowestIn(node), lowestIn(node ^ 1));
  };
  const enterPair = (part: number): void => {
    const end = next[after(part)];
    enter(part, end === undefined ? NO_TOKEN : vocabulary.rankOf(piece, part, end));
  };
  for (let part = 0; part < length; part++) enterPair(part);

  let parts = length;
  for (; lowestIn(1) !== Infinity; parts--) {
    const left = lowestIn(1) % length;
    const right = after(left);
    next[left] = after(right);
    previous[after(left)] = left;
    enter(right, NO_TOKEN);
    enterPair(left);
    if (left > 0) enterPair(previous[left] ?? 0);
  }
  return parts;
}
