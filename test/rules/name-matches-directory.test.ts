import { expect, test } from 'vitest';
import { findings, fixed, map, problems } from '../support/memory.js';
import { oneRule, skillIn, tea } from '../support/one-rule.js';

test('a name that differs from its folder marks and rewrites only the value', () => {
  const files = { 'skills/pdf/SKILL.md': map('docs # keep', { description: 'Use when x.' }) };
  expect(findings(files)).toMatchObject([
    { rule: 'name-matches-directory', line: 2, column: 7, endLine: 2, endColumn: 11 },
  ]);
  expect(fixed(files)).toEqual(files);
  expect(fixed(files, { unsafe: true })['skills/pdf/SKILL.md']).toContain('name: pdf # keep\n');
});

test('a folder named like a number is adopted in quotes', () => {
  expect(
    fixed(skillIn('skills/2024', 'report'), { unsafe: true })['skills/2024/SKILL.md'],
  ).toContain('name: "2024"\n');
});

test('a malformed folder name is not adopted', () => {
  const files = skillIn('skills/My PDF', 'pdf');
  expect(problems(files)).toEqual(['error name-matches-directory skills/My PDF/SKILL.md:2:7']);
  expect(fixed(files, { unsafe: true })).toEqual(files);
});

test("a sub-skill's name may add a prefix to its folder's", () => {
  const { marks } = oneRule('name-matches-directory');
  expect(marks(tea('Brew.', { 'iced/SKILL.md': map('tea-iced') }))).toEqual([]);
  expect(marks(tea('Brew.', { 'iced/SKILL.md': map('cold') }))).toHaveLength(1);
  expect(marks({ 'skills/iced/SKILL.md': map('tea-iced') })).toHaveLength(1);
});

test("a folder's name is not adopted where another skill would share it", () => {
  const files = { ...skillIn('skills/pdf/src', 'pdf'), ...skillIn('skills/csv/src', 'csv') };
  expect(problems(files)).toHaveLength(2);
  expect(fixed(files, { unsafe: true })).toEqual(files);
});
