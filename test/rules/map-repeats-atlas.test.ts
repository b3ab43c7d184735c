import { expect, test } from 'vitest';
import { oneRule, tea } from '../support/one-rule.js';

const { marks } = oneRule('map-repeats-atlas');
const passage = (word, count = 50) =>
  Array.from({ length: count }, (_, at) => `${word}${at + 10}`).join(' ');
const both = (inMap, inPage) =>
  tea(`Read green.md.\n\n${inMap}`, { 'green.md': `# Green\n\n${inPage}\n` });

test('marks the passage in the Map, however the copy is wrapped', () => {
  const text = passage('sencha');
  expect(marks(both(text, text.replaceAll('0 ', '0\r\n  ')))).toEqual([
    'SKILL.md:7:1-7:450 This passage of 449 bytes also stands in `green.md`',
  ]);
});

test('several passages of one page are one finding, on the longest', () => {
  const [short, long] = [passage('sencha'), passage('matcha', 60)];
  expect(marks(both(`${short}\n\n${long}`, `${long}\n\nAnd\n\n${short}`))).toEqual([
    'SKILL.md:9:1-9:540 2 passages (988 bytes, the longest here) also stand in `green.md`',
  ]);
});

test.each([
  ['under 400 bytes', passage('sencha', 44)],
  ['without words', '|---'.repeat(200)],
])('is quiet on a passage %s', (_, text) => {
  expect(marks(both(text, text))).toEqual([]);
});

test('a page that the Map never leads to is not paid for', () => {
  expect(marks(tea(passage('sencha'), { 'green.md': passage('sencha') }))).toEqual([]);
});
