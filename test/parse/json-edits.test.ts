import { expect, test } from 'vitest';
import { withoutValues } from '../../src/parse/json-edits.js';

test.each([
  ['["x", "a"]', '["a"]'],
  ['["a", "x"]', '["a"]'],
  ['["a", "x", "x", "b"]', '["a", "b"]'],
  ['["a", "x", "x"]', '["a"]'],
  ['["x", "x"]', '[]'],
  ['["a", "x",]', '["a", ]'],
  ['{"a": 1, "b": "x"}', '{"a": 1}'],
  ['["a", /* , */ "x" /* , */]', '["a" /* , */ /* , */]'],
  ['[\r\n  "a", // A\r\n  "x"\r\n]', '[\r\n  "a" // A\r\n]'],
  ['[\n  "x",\n  "a"\n]', '[\n  "a"\n]'],
  ['[\n  "a", // A\n  "x"]', '[\n  "a" // A\n]'],
])('%j without "x"', (text, expected) => {
  const spans = [...text.matchAll(/"x"/g)].map(({ index }) => ({
    file: 'a',
    start: index,
    end: index + 3,
  }));
  expect(withoutValues({ path: 'a', text, encoding: 'utf-8', bom: false }, spans).text).toBe(
    expected,
  );
});
