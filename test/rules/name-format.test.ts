import { expect, test } from 'vitest';
import { config, problems } from '../support/memory.js';
import { skillIn } from '../support/one-rule.js';

test.each(['pdf', 'pdf-2', '技能', 'мой-навык', 'a'.repeat(64)])('%s is a good name', (name) => {
  expect(problems(skillIn(`skills/${name}`))).toEqual([]);
});

test.each(['a--b', '-a', 'a-', 'a_b', 'Pdf', 'НАВЫК', 'a b', 'a'.repeat(65)])(
  '%s is not',
  (name) => {
    expect(problems(skillIn(`skills/${name}`))).toEqual([
      `error name-format skills/${name}/SKILL.md:2:7`,
    ]);
  },
);

test('a malformed name in a well-named folder is one finding', () => {
  expect(problems(skillIn('skills/pdf-tools', 'PDF Tools'))).toEqual([
    'error name-format skills/pdf-tools/SKILL.md:2:7',
  ]);
});

test("a team's own pattern", () => {
  const convention = config({ rules: { 'name-format': ['error', { pattern: '^ops-' }] } });
  expect(
    problems({ ...skillIn('skills/pdf'), ...skillIn('skills/ops-page'), ...convention }),
  ).toEqual(['error name-format skills/pdf/SKILL.md:2:7']);
});
