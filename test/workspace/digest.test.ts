import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { digestOf } from '../../src/workspace/digest.js';
import { runs } from '../support/property.js';

const sha256 = (text: string) => createHash('sha256').update(text, 'latin1').digest('hex');

test('however a file is cut into chunks, CRLF counts as LF unless it holds a NUL', () => {
  const chunk = fc.string({
    unit: fc.constantFrom('\r', '\r', '\n', '\n', 'a', '\xe9'),
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(
    fc.array(fc.oneof({ weight: 20, arbitrary: chunk }, fc.constant('\0'))),
    (chunks) => {
      const whole = chunks.join('');
      expect(
        digestOf(
          whole.length,
          chunks.map((text) => Buffer.from(text, 'latin1')),
        ),
      ).toBe(sha256(whole.includes('\0') ? whole : whole.replaceAll('\r\n', '\n')));
    },
  );
  fc.assert(property, { seed: 14, numRuns: runs(200) });
});

test('a file of 256 MiB is hashed as it is', () => {
  expect(digestOf(2 ** 28, [Buffer.from('a\r\n')])).toBe(sha256('a\r\n'));
});
