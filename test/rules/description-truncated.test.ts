import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { MAP, oneRule } from '../support/one-rule.js';

/** A description of this length, with this ending. */
const found = (length: number, ending: string, body = 'Brew.') => {
  const description = JSON.stringify(
    'Use for tea. '.repeat(99).slice(0, length - [...ending].length) + ending,
  );
  return oneRule('description-truncated').found({ [MAP]: map('tea', { description, body }) });
};

test.each([
  [200, ' when brewi...'],
  [203, ' when brewi...'],
  [150, ' 煎茶を淹れる…'],
  [190, ' a pot and...'],
  [1024, ' a pot or'],
  [300, ' a pot (green, bla'],
])('reports %i characters that end in %j', (length, ending) => {
  expect(found(length, ending)).toHaveLength(1);
});

test('knows half a word from the body', () => {
  expect(found(200, ' water tempera', 'Set the water temperature.')[0].message).toMatch(
    /about 200 characters: .* water tempera`$/,
  );
  expect(found(200, ' the kettle', 'Fill the kettles.')).toEqual([]);
});

test.each([
  [200, ' a pot of tea'],
  [200, ' a pot of tea.'],
  [200, ' pots, cups, etc...'],
  [198, ' pots, cups, ...'],
  [222, ' and so it goes...'],
])('accepts %i characters that end in %j', (length, ending) => {
  expect(found(length, ending)).toEqual([]);
});
