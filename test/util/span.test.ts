import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clearOf, overlaps } from '../../src/util/index.js';

const spans = fc.array(
  fc
    .tuple(fc.constantFrom('a', 'b'), fc.nat(20), fc.nat(6))
    .map(([file, start, length]) => ({ file, start, end: start + length })),
);

test('clearOf agrees with comparing every pair', () => {
  const property = fc.property(spans, spans, (some, others) => {
    expect(clearOf(some, others)).toEqual(
      some.filter((span) => !others.some((other) => overlaps(span, other))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
