import { expect, test } from 'vitest';
import { config, findings, fixed, map, problems } from '../support/memory.js';

const skill = (dir: string, name = dir.split('/').at(-1)) => ({
  [`${dir}/SKILL.md`]: map(name, { description: `Use when in ${dir}.` }),
});

test.each(['pdf', 'pdf-2', '技能', 'мой-навык', 'a'.repeat(64)])('%s is a good name', (name) => {
  expect(problems(skill(`skills/${name}`))).toEqual([]);
});

test.each(['a--b', '-a', 'a-', 'a_b', 'Pdf', 'НАВЫК', 'a b', 'a'.repeat(65)])(
  '%s is not',
  (name) => {
    expect(problems(skill(`skills/${name}`))).toEqual([
      `error name-format skills/${name}/SKILL.md:2:7`,
    ]);
  },
);

test('a malformed name in a well-named folder is one finding', () => {
  expect(problems(skill('skills/pdf-tools', 'PDF Tools'))).toEqual([
    'error name-format skills/pdf-tools/SKILL.md:2:7',
  ]);
});

test("a team's own pattern", () => {
  const convention = config({ rules: { 'name-format': ['error', { pattern: '^ops-' }] } });
  expect(problems({ ...skill('skills/pdf'), ...skill('skills/ops-page'), ...convention })).toEqual([
    'error name-format skills/pdf/SKILL.md:2:7',
  ]);
});

test('a name that differs from its folder marks and rewrites only the value', () => {
  const files = { 'skills/pdf/SKILL.md': map('docs # keep', { description: 'Use when x.' }) };
  expect(findings(files)).toMatchObject([
    { rule: 'name-matches-directory', line: 2, column: 7, endLine: 2, endColumn: 11 },
  ]);
  expect(fixed(files)).toEqual(files);
  expect(fixed(files, { unsafe: true })['skills/pdf/SKILL.md']).toContain('name: pdf # keep\n');
});

test('a folder named like a number is adopted in quotes', () => {
  expect(fixed(skill('skills/2024', 'report'), { unsafe: true })['skills/2024/SKILL.md']).toContain(
    'name: "2024"\n',
  );
});

test('a malformed folder name is not adopted', () => {
  const files = skill('skills/My PDF', 'pdf');
  expect(problems(files)).toEqual(['error name-matches-directory skills/My PDF/SKILL.md:2:7']);
  expect(fixed(files, { unsafe: true })).toEqual(files);
});

test('namesakes clash in one root, on the later path', () => {
  expect(findings({ ...skill('skills/b/pdf'), ...skill('skills/a/pdf') })).toMatchObject([
    {
      rule: 'name-duplicate',
      file: 'skills/b/pdf/SKILL.md',
      line: 2,
      message: expect.stringContaining('skills/a/pdf/SKILL.md'),
    },
  ]);
});

test('namesakes in two roots or two plugins do not clash', () => {
  const plugin = (name: string) => ({
    [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }),
    ...skill(`${name}/skills/status`),
  });
  expect(
    problems({
      ...plugin('a'),
      ...plugin('b'),
      ...skill('en/skills/pdf'),
      ...skill('fr/skills/pdf'),
    }),
  ).toEqual([]);
});
