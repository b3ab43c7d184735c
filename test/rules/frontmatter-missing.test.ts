import { expect, test } from 'vitest';
import { map, problems } from '../support/memory.js';

const MAP = 'skills/demo/SKILL.md';

test.each([
  ['# Demo\n', '1:1'],
  ['', '1:1'],
  ['---\nname: demo\ndescription: Sorts.\n\n# Demo\n', '1:1'],
  [`<!-- built -->\n${map('demo')}`, '2:1'],
])('%j gets one finding, at %s', (text, position) => {
  expect(problems({ [MAP]: text })).toEqual([`error frontmatter-missing ${MAP}:${position}`]);
});
