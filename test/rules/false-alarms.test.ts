// Shapes that real skills have, and that a rule once misjudged or gave poor advice on.
import { expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { MAP, oneRule, tea } from '../support/one-rule.js';

const plugin = { '.claude-plugin/plugin.json': '{ "name": "cafe" }' };

test("a sub-skill's name may add a prefix to its folder's", () => {
  const { marks } = oneRule('name-matches-directory');
  expect(marks(tea('Brew.', { 'iced/SKILL.md': map('tea-iced') }))).toEqual([]);
  expect(marks(tea('Brew.', { 'iced/SKILL.md': map('cold') }))).toHaveLength(1);
  expect(marks({ 'skills/iced/SKILL.md': map('tea-iced') })).toHaveLength(1);
});

test('a sample skill inside another need not load', () => {
  const { marks } = oneRule('skill-not-loaded');
  const holding = (dir) => ({ ...plugin, ...tea('Brew.', { [`${dir}/SKILL.md`]: map('pot') }) });
  expect(marks(holding('examples/pot'))).toEqual([]);
  expect(marks(holding('more/pot'))).toHaveLength(1);
});

test('namesakes in two places name the root that links to both', () => {
  const files = {
    'a/skills/pot/SKILL.md': map('pot'),
    'b/skills/pot/SKILL.md': map('pot'),
    '.codex/skills/one': '-> ../../a/skills/pot',
    '.codex/skills/two': '-> ../../b/skills/pot',
  };
  expect(oneRule('name-duplicate').marks(files)).toEqual([
    expect.stringContaining('and `.codex/skills` loads both'),
  ]);
});

test('a link to a skill that moved is told where', () => {
  const files = { ...tea('Brew.'), '.gemini/skills/tea/SKILL.md': '-> ../../../tea/SKILL.md' };
  expect(oneRule('symlink-broken').helps(files)).toEqual([
    'Point it at `../../../skills/tea/SKILL.md`, or delete it',
  ]);
});

test.each(['agents: [one, two]', 'Name: Tea', 'version: 1.0.0'])(
  '%j is sent to `metadata`',
  (extra) => {
    const files = { [MAP]: map('tea', { extra }) };
    expect(oneRule('frontmatter-unknown-key').helps(files)).toEqual([
      expect.stringMatching(/^Remove it, move it under `metadata`/),
    ]);
  },
);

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
