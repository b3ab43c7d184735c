import { expect, test } from 'vitest';
import { problems } from '../support/memory.js';
import { MAP, oneRule, tea } from '../support/one-rule.js';

const conflict = (ours: string, theirs: string) =>
  ['<<<<<<< HEAD', ours, '=======', theirs, '>>>>>>> topic'].join('\n');
const places = (files) =>
  oneRule('merge-conflict')
    .found(files)
    .map(({ file, line }) => `${file}:${line}`);

test('reports each conflict once, in a page or a script', () => {
  const files = tea(`${conflict('a', 'b')}\n\n${conflict('c', 'd')}`, {
    'scripts/brew.py': conflict('x = 1', 'x = 2').replaceAll('\n', '\r\n'),
  });
  expect(places(files)).toEqual([`${MAP}:5`, `${MAP}:11`, 'skills/tea/scripts/brew.py:1']);
});

test('reports a marker that was left behind', () => {
  expect(places(tea('Brew.\n>>>>>>> topic'))).toEqual([`${MAP}:6`]);
});

test('is the only finding about markers in the frontmatter', () => {
  const text = `---\nname: tea\n${conflict('description: Use for a.', 'description: Use for b.')}\n---\nBrew.\n`;
  expect(problems({ [MAP]: text })).toEqual([`error merge-conflict ${MAP}:3:1`]);
});

test.each([
  tea(`\`\`\`\n${conflict('a', 'b')}\n\`\`\``),
  tea('Look for `<<<<<<< HEAD`.\n\nTitle\n======='),
  tea('<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE'),
  tea('<<<<<<< ORIGINAL\na\n=======\nb\n>>>>>>> UPDATED'),
  tea('Brew.', { 'tests/test_parse.py': conflict('a', 'b') }),
])('accepts sample %#', (files) => {
  expect(places(files)).toEqual([]);
});

test('reports the longer markers of a renamed file, and those in a list of requirements', () => {
  const files = tea('<<<<<<<< HEAD:a.md\na\n========\nb\n>>>>>>>> topic:b.md', {
    'requirements.txt': conflict('a==1', 'a==2'),
  });
  expect(places(files)).toEqual([`${MAP}:5`, 'skills/tea/requirements.txt:1']);
});
