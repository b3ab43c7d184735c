import { expect, test } from 'vitest';
import { fixed, map } from '../support/memory.js';
import { oneRule, tea } from '../support/one-rule.js';

const { found } = oneRule('reference-install-path');
const script = { 'scripts/brew.py': '' };
const runs = (folder: string) => tea(`Run \`python ${folder}scripts/brew.py\`.`, script);
const plugin = { '.claude-plugin/plugin.json': '{ "name": "kit" }' };

test.each([
  '~/.claude/skills/tea/',
  '$HOME/.codex/skills/tea/',
  '$CODEX_HOME/skills/tea/',
  '.github/skills/tea/',
  '.\\.agents\\skills\\tea\\',
  '~/.config/opencode/skill/tea/',
  '~/.claude/plugins/cache/shop/kit/skills/tea/',
  '/mnt/skills/user/tea/',
  '/root/.claude/skills/tea/',
])('replaces %s', (folder) => {
  expect(fixed(runs(folder), { unsafe: true })).toEqual(runs(''));
  expect(fixed({ ...runs(folder), ...plugin }, { unsafe: true })).toEqual({
    ...runs('${CLAUDE_SKILL_DIR}/'),
    ...plugin,
  });
});

test.each([
  [
    'a skill that is used where it stands',
    {
      '.claude/skills/tea/SKILL.md': map('tea', {
        body: 'Run `python .claude/skills/tea/scripts/brew.py`.',
      }),
      '.claude/skills/tea/scripts/brew.py': '',
    },
  ],
  [
    "the project's own mirror",
    { ...runs('.claude/skills/tea/'), '.claude/skills/tea': '-> ../../skills/tea' },
  ],
  ['an alias', tea("alias t='python ~/.claude/skills/tea/scripts/brew.py'", script)],
  ['a cron job', tea('0 9 * * * python ~/.claude/skills/tea/scripts/brew.py', script)],
  ['a folder that is only named', tea('It may be in `~/.claude/skills/tea`.')],
  ['another skill', tea('Run `cd ~/.claude/skills/teapot`.')],
  ['a step that installs it', tea('cp brew.py ~/.claude/skills/tea/scripts/brew.py', script)],
  [
    'a list of places to try',
    tea('- `.claude/skills/tea/scripts/brew.py`\n- `.github/skills/tea/scripts/brew.py`', script),
  ],
  [
    'a README',
    tea('Brew.', { ...script, 'README.md': 'python ~/.claude/skills/tea/scripts/brew.py' }),
  ],
  ['a file that is not bundled', tea('Read `~/.claude/skills/tea/state.json`.')],
])('accepts %s', (_, files) => {
  expect(found(files)).toEqual([]);
});

test('reports a `cd` to its own folder, and fixes it where a variable stands for that', () => {
  const enters = (folder: string) => tea(`Run \`cd ${folder} && make\`.`);
  const files = enters('~/.claude/skills/tea');
  expect(found(files).map(({ fix }) => fix)).toEqual([undefined]);
  expect(fixed({ ...files, ...plugin }, { unsafe: true })).toEqual({
    ...enters('${CLAUDE_SKILL_DIR}'),
    ...plugin,
  });
});
