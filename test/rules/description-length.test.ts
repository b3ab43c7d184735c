import { expect, test } from 'vitest';
import { map, problems } from '../support/memory.js';

const MAP = 'skills/demo/SKILL.md';
const demo = (parts) => ({ [MAP]: map('demo', parts) });

test.each([{ description: '😀'.repeat(1024) }])('%j is fine', (parts) => {
  expect(problems(demo(parts))).toEqual([]);
});

test.each([[map('demo', { description: 'a'.repeat(1025) }), '3:14']])(
  '%j gets one finding, at %s',
  (text, position) => {
    expect(problems({ [MAP]: text })).toEqual([`error description-length ${MAP}:${position}`]);
  },
);
