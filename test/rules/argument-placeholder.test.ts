import { expect, test } from 'vitest';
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
  const files = { ...plugin, ...tea("Run `awk '{print $2}'`.") };
  expect(oneRule('argument-placeholder').helps(files)).toEqual(['Write `$(2)`']);
});
