import { expect, test } from 'vitest';
import { config, findings, map } from '../support/memory.js';

const MAP = 'skills/pdf/SKILL.md';
const next = (rules: string) => `<!-- skills-disable-next-line ${rules} -->`;
const rest = (rules: string) => `<!-- skills-disable ${rules} -->`;
const found = (files) => findings(files).map(({ rule, line }) => `${rule}:${line}`);

test('a misspelt rule gets the nearest spelling', () => {
  const [unused] = findings({ [MAP]: map('pdf', { body: rest('link-dangeling') }) });
  expect(unused.help).toContain('did you mean `link-dangling`?');
});

test('a comment for a rule that is off is unused', () => {
  const files = { [MAP]: map('pdf', { body: `${next('link-dangling')}\n[a](a.md)` }) };
  expect(found({ ...files, ...config({ rules: { 'link-dangling': 'off' } }) })).toEqual([
    'suppression-unused:5',
  ]);
});
