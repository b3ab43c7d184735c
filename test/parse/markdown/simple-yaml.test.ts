import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDocument } from 'yaml';
import { readSimpleYaml } from '../../../src/parse/markdown/simple-yaml.js';
import { SEED } from '../../support/generated-markdown.js';

const fences = {
  file: 'a.md',
  status: 'closed',
  start: 0,
  end: 0,
  contentStart: 0,
  contentEnd: 0,
} as const;
const pieces = [
  'a',
  'Use',
  'true',
  'Null',
  'é',
  '語',
  '😀',
  ' ',
  ' ',
  ':',
  '#',
  "'",
  "''",
  '"',
  '\\',
  '[',
  '{',
  ',',
  '-',
  '*',
  '&',
  '!',
  '|',
  '1',
  '\t',
  '\u00a0',
  '\u3000',
  '\u2028',
  '\x85',
  '\ufeff',
];
const value = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(''));
const line = fc
  .tuple(
    fc.constantFrom('name', 'description', 'a-b', 'null', 'x_1'),
    fc.constantFrom(': ', ':  ', ':'),
    fc.constantFrom('', "'", '"'),
    fc.constantFrom('', 'Word'),
    value,
    fc.constantFrom('\n', '\r\n'),
  )
  .map(
    ([key, colon, quote, start, text, ending]) =>
      key + colon + quote + start + text + quote + ending,
  );

test('whatever it reads, the YAML library reads the same, at the same place', () => {
  let read = 0;
  const agrees = (lines: string[]) => {
    const source = lines.join('');
    const fields = readSimpleYaml(source, fences);
    if (!fields) return;
    read++;
    const { errors, contents } = parseDocument(source);
    expect(errors).toEqual([]);
    expect(
      fields.map(({ key, value, start, end }) => [key.value, key.start, value, start, end]),
    ).toEqual(
      contents.items.map(({ key, value }) => [
        key.value,
        key.range[0],
        value.value,
        value.range[0],
        value.range[1],
      ]),
    );
  };
  fc.assert(fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), agrees), {
    seed: SEED,
    numRuns: 20_000,
  });
  expect(read).toBeGreaterThan(2000);
});
