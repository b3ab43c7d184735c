import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { oneRule, tea } from '../support/one-rule.js';

const plugin = { '.claude-plugin/plugin.json': '{ "name": "cafe" }' };

test("a variable in a hook's settings is replaced, though the page is not", () => {
  const { marks } = oneRule('argument-placeholder');
  const page = (language) => `\`\`\`${language}\n"\${CLAUDE_PLUGIN_ROOT}/rinse.sh"\n\`\`\`\n`;
  const showing = (language) => ({
    ...plugin,
    'rinse.sh': '',
    ...tea('See hooks.md.', { 'hooks.md': page(language) }),
  });
  expect(marks(showing('json'))).toEqual([]);
  expect(marks(showing('sh'))).toHaveLength(1);
});

test("awk's field is rewritten in a way that works in every harness", () => {
  const files = { ...plugin, ...tea("Run `awk '$2 > 3'`.") };
  expect(oneRule('argument-placeholder').helps(files)).toEqual(['Write `$(2)`']);
});

test.each([
  ['Use when brewing tea.', 'Brew $ARGUMENTS.', 1],
  ['Use when writing slash commands.', 'Put $ARGUMENTS first.', 0],
  ['Use when creating a new skill.', 'Put $ARGUMENTS first.', 0],
  ['Use when brewing tea.', 'The $ARGUMENTS placeholder holds what was typed.', 0],
])('in an Atlas file of %j, %j gets %i findings', (description, page, amount) => {
  const files = {
    ...plugin,
    'skills/tea/SKILL.md': map('tea', { description, body: 'See more.md.' }),
    'skills/tea/more.md': page,
  };
  expect(oneRule('argument-placeholder').found(files)).toHaveLength(amount);
});

test.each(['Charge $1.00.', 'Sum `=SUM($F$2:$F$9)`.', "Run `awk '{print $1}'`."])(
  '%s is replaced only by older releases',
  (body) => {
    const found = oneRule('argument-placeholder').found({ ...plugin, ...tea(body) });
    expect(found).toMatchObject([
      { severity: 'info', message: expect.stringMatching(/^Older releases/) },
    ]);
  },
);
