import { expect, test } from 'vitest';
import { config } from '../support/memory.js';
import { oneRule, tea } from '../support/one-rule.js';

const { marks } = oneRule('reference-section');

const citing = (body: string) => ({
  ...config({ rules: { 'reference-section': 'error' } }),
  ...tea(body, { 'flow.md': '## 1.1 Boil\n' }),
});

test.each(['See [the flow](flow.md) §1.1.', 'See RFC 9110 §5.3.', '```\n§9.9\n```'])(
  '%j is fine',
  (body) => {
    expect(marks(citing(body))).toEqual([]);
  },
);

test('a section is looked for in the file that is cited', () => {
  expect(marks(citing('[Flow](flow.md) §1.2'))).toEqual([
    'SKILL.md:5:17-5:21 There is no section `§1.2` in `skills/tea/flow.md`',
  ]);
});
