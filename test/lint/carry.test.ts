import { expect, test } from 'vitest';
import { carriedOver } from '../../src/lint/carry.js';

test.each([
  ['after it', 'one two three!', 'two'],
  ['before it', 'and one two three', 'two'],
  ['inside it', 'one twelve to three', 'twelve to'],
  ['that deletes it', 'one  three', ''],
  ['that deletes all', '', ''],
])('a problem keeps its place through an edit %s, and loses its fix', (_, after, marked) => {
  const at = { file: 'a.md', start: 4, end: 7 };
  const raised = { problem: { at, edits: [{ kind: 'replace', ...at, text: '2' }] } };
  const { problem } = carriedOver(raised, 'one two three', after);
  expect([after.slice(problem.at.start, problem.at.end), problem.edits]).toEqual([marked, []]);
});
