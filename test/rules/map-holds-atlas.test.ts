import { expect, test } from 'vitest';
import { oneRule, tea } from '../support/one-rule.js';

const { helps, marks } = oneRule('map-holds-atlas');
const times = (count, line) => `${line}\n`.repeat(count);
const rows = times(200, '| Sencha | 70 degrees | 1 min |');
const prose = times(150, 'Warm the pot before the leaves go in.');
const commands = times(60, `Then:\n\n\`\`\`sh\n${times(3, 'kettle --heat 70 --hold 60')}\`\`\``);

test('marks the heading of a large table, and says what moving it saves', () => {
  const files = tea(`## Steeping times\n\n${rows}\n## Serve\n\n${prose}`);
  expect(marks(files)).toEqual([
    'SKILL.md:5:1-5:18 Section `Steeping times` is 6,420 bytes of tables and code; moving it saves 52% of the Map on every use',
  ]);
  expect(helps(files)).toEqual(['Run `skills split tea --section "Steeping times"`']);
});

test.each([
  ['Troubleshooting', prose, 'look-up material'],
  ['Step 4: quick reference', prose, 'look-up material'],
  ['Recipes', commands, 'tables and code'],
  ['Step 4: print the menu', `Fill this in:\n\n~~~html\n${prose}~~~`, 'tables and code'],
])('reports %j', (title, content, kind) => {
  expect(marks(tea(`## ${title}\n\n${content}`))).toEqual([
    expect.stringContaining(`bytes of ${kind}`),
  ]);
});

test.each([
  ['the form of the result', `## Output format\n\n${rows}`],
  ['prose', `## Brewing\n\n${prose}`],
  ['a small table', `## Steeping times\n\n${rows.slice(0, 4900)}`],
  ['the commands of a procedure', `## Workflow\n\n${commands}`],
  ['a list of pointers', `## References\n\n${times(200, '- [Green](references/green.md)')}`],
  ['an aside in the heading', `## Basics (no reference needed)\n\n${prose}`],
  ['a heading inside a fence', `\`\`\`md\n## Examples\n\n${prose}\`\`\``],
])('is quiet on %s', (_, body) => {
  expect(marks(tea(body))).toEqual([]);
});
