/** Higher than any rank, and small enough for V8 to keep as an integer. */
export const NO_TOKEN = 2 ** 21;

/** Over twice the tokens in the largest vocabulary, so that a search soon meets an empty slot. */
const SLOT_BITS = 19;
const LAST_SLOT = 2 ** SLOT_BITS - 1;

/**
 * A hash table over a packed vocabulary. Filling a `Map` with its 200,000 tokens takes ten times as
 * long, and each question to a `Map` needs a new string.
 */
export class Vocabulary {
  readonly #packed: Uint8Array;
  /** Where in `#packed` a token's bytes start, or 0. */
  readonly #slots = new Int32Array(LAST_SLOT + 1);

  constructor(packed: Uint8Array) {
    this.#packed = packed;
    const slots = this.#slots;
    for (let start = 1; start < packed.length;) {
      const end = start + (packed[start - 1] ?? 0);
      let slot = firstSlot(packed, start, end);
      while (slots[slot]) slot = (slot + 1) & LAST_SLOT;
      slots[slot] = start;
      start = end + 1;
    }
  }

  /** Only the order of ranks matters, so a token's place in the file serves as its rank. */
  rankOf(bytes: Uint8Array, start: number, end: number): number {
    const packed = this.#packed;
    const length = end - start;
    for (let slot = firstSlot(bytes, start, end); ; slot = (slot + 1) & LAST_SLOT) {
      const place = this.#slots[slot];
      if (!place) return NO_TOKEN;
      if (packed[place - 1] !== length) continue;
      let same = 0;
      while (same < length && packed[place + same] === bytes[start + same]) same++;
      if (same === length) return place;
    }
  }
}

/** Multiplying by 2³² over the golden ratio spreads even short keys over the top bits. */
function firstSlot(bytes: Uint8Array, start: number, end: number): number {
  let hash = 1;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] ?? 0), 0x9e3779b1);
  return hash >>> (32 - SLOT_BITS);
}
