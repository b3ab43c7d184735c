// The harnesses that differ from the specification in a few facts each.
import { describe, expect, test } from 'vitest';
import { repository } from '../support/repository.js';
import { open } from '../support/memory.js';
import { bare, config, crlf, lints, map, names, registry } from './support.js';

/** The skill `demo` in one root, and the findings that can stand on it. */
function inRoot(root: string) {
  const path = `${root}/demo/SKILL.md`;
  return {
    path,
    file: (text: string) => ({ [path]: text }),
    demo: (parts = {}) => ({ [path]: map('demo', parts) }),
    at: (finding: string, line = 1) => [`${finding} ${path}:${line}`],
  };
}

describe('agentskills', () => {
  const { demo, file, at } = inRoot('skills');
  for (const name of ['技能', 'мой-навык'])
    lints(`the name ${name}`, { [`skills/${name}/SKILL.md`]: map(name) }, []);
  for (const name of ['НАВЫК', 'a_b', 'a--b', 'a'.repeat(65)])
    lints(`not the name ${name}`, { [`skills/${name}/SKILL.md`]: map(name) }, [
      `error name-format skills/${name}/SKILL.md:2`,
    ]);
  lints(
    "not its validator's quirks",
    demo({ description: 'A --- B', extra: 'metadata: { a: 1 }' }),
    [],
  );
  lints('1,024 code points', demo({ description: '😀'.repeat(1024) }), []);
  lints('1,025', demo({ description: 'x'.repeat(1025) }), at('error description-length', 3));
  lints(
    'a long `compatibility`',
    demo({ extra: `compatibility: ${'x'.repeat(501)}` }),
    at('error frontmatter-schema', 4),
  );
  lints('a BOM', file(`\ufeff${map('demo')}`), at('warning file-encoding'));

  test('the catalog escapes its text', () => {
    expect(
      registry(demo({ description: `A & <b> "c" 'd'` }))
        .catalog()
        .split('\n'),
    ).toEqual([
      '<available_skills>',
      '<skill>',
      '<name>',
      'demo',
      '</name>',
      '<description>',
      'A &amp; &lt;b&gt; &quot;c&quot; &#x27;d&#x27;',
      '</description>',
      '<location>',
      'skills/demo/SKILL.md',
      '</location>',
      '</skill>',
      '</available_skills>',
    ]);
  });

  test("the project's skill beats the user's", () => {
    const rows = registry(
      { ...demo(), '~/.agents/skills/demo/SKILL.md': map('demo') },
      { user: true },
    ).list();
    expect(rows).toMatchObject([
      { layer: 'project', shadows: ['../home/.agents/skills/demo/SKILL.md'] },
    ]);
  });
});

describe('claude-api', () => {
  const { demo, at } = inRoot('skills');
  const asked = { profiles: ['claude-api'] };
  lints(
    'the six keys',
    demo({
      description: 'When a < b',
      extra: 'license: MIT\ncompatibility: Node\nmetadata: {}\nallowed-tools: Read',
    }),
    [],
    asked,
  );
  lints(
    "even the team's own key",
    { ...demo({ extra: 'owner: me' }), ...config({ frontmatter: { required: ['owner'] } }) },
    at('error frontmatter-unknown-key', 4),
    asked,
  );
  lints(
    'an XML tag',
    demo({ description: 'Reads <file> tags' }),
    at('error frontmatter-schema', 3),
    asked,
  );
  for (const name of ['claude-tools', 'by-anthropic', '技能'])
    lints(
      `the name ${name}`,
      { [`skills/${name}/SKILL.md`]: map(name) },
      [`error name-format skills/${name}/SKILL.md:2`],
      asked,
    );
  const files = (amount: number) =>
    Object.fromEntries(
      Array.from({ length: amount - 1 }, (_, index) => [`skills/demo/${index}.txt`, '']),
    );
  lints('200 files', { ...demo(), ...files(200) }, [], asked);
  for (const [more, says] of [
    [files(201), /201 files/],
    [{ 'skills/demo/a.zip': '' }, /no other zip/],
    [{ 'skills/demo/café.txt': '' }, /holds `é`/],
    [{ 'skills/demo/sub/SKILL.md': map('sub') }, /only one `SKILL.md`/],
  ] as const)
    lints(`not ${says.source}`, { ...demo(), ...more }, at('error skill-not-loaded'), {
      ...asked,
      says,
    });
  lints(
    '30 MB',
    { ...demo(), 'skills/demo/a.bin': new Uint8Array(30_000_000) },
    at('error skill-not-loaded'),
    asked,
  );
});

describe('codex', () => {
  const { path, demo, file, at } = inRoot('.codex/skills');
  const deep = (levels: number) => `.codex/skills/${'a/'.repeat(levels - 1)}demo/SKILL.md`;
  lints('six folders down', { [deep(6)]: map('demo') }, []);
  lints('seven', { [deep(7)]: map('demo') }, [`error skill-not-loaded ${deep(7)}:1`]);
  lints('a hidden folder', { '.codex/skills/.a/demo/SKILL.md': map('demo') }, [
    'error skill-not-loaded .codex/skills/.a/demo/SKILL.md:1',
  ]);
  lints(
    'a linked folder',
    { 'lib/demo/SKILL.md': map('demo'), '.codex/skills/demo': '-> ../../lib/demo' },
    [],
  );
  lints(
    'a linked Map',
    { 'lib/demo/SKILL.md': map('demo'), [path]: '-> ../../../lib/demo/SKILL.md' },
    at('error skill-not-loaded'),
  );
  lints('CRLF, and a space after the fence', file(crlf(map('demo').replace('---', '--- '))), []);
  lints('a BOM', file(`\ufeff${map('demo')}`), at('error file-encoding'));
  lints('no name', file(bare('Use often.')), at('warning frontmatter-schema'));
  lints('a number is text', demo({ description: '2024' }), []);
  for (const description of ['Use: often', '@team work', '[a] and b'])
    lints(`${description} is repaired`, demo({ description }), at('warning frontmatter-syntax', 3));
  lints(
    'a long description is only cut',
    demo({ description: 'x'.repeat(1025) }),
    at('warning description-length', 3),
  );
  lints(
    '`disable-model-invocation` is not read',
    demo({ extra: 'disable-model-invocation: true' }),
    at('warning frontmatter-unknown-key', 4),
  );

  test.each([
    ['no frontmatter', 'Go.\n'],
    ['bad YAML', bare('"Open')],
    ['a list for a name', map('[a]', { description: 'A.' })],
    ['a long name', map('a'.repeat(65))],
    ['text for metadata', map('demo', { extra: 'metadata: a' })],
    ['a blank description', bare('" "')],
  ])('rejects %s', (_, text) => {
    expect(names(file(text))).toEqual([]);
  });

  test('the catalog: the repository first, namesakes and nested skills included', () => {
    const files = {
      '.codex/skills/z/SKILL.md': bare('|\n  Two\n  lines.'),
      '.codex/skills/z/sample/SKILL.md': bare('x'.repeat(1025)),
      '.codex/skills/lower/skill.md': map('lower'),
      '.codex/skills/quiet/SKILL.md': map('quiet'),
      '.codex/skills/quiet/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
      '~/.agents/skills/z/SKILL.md': bare('Mine.'),
      '~/codex/skills/a/SKILL.md': bare('Old.'),
    };
    const skills = registry(files, { user: true }, { CODEX_HOME: '~/codex' });
    expect(skills.catalog().split('\n')).toEqual([
      `- sample: ${'x'.repeat(1021)}... (file: .codex/skills/z/sample/SKILL.md)`,
      '- z: Two lines. (file: .codex/skills/z/SKILL.md)',
      '- a: Old. (file: ../home/codex/skills/a/SKILL.md)',
      '- z: Mine. (file: ../home/.agents/skills/z/SKILL.md)',
    ]);
    expect(() => skills.load('z')).toThrow(/several skills/);
    expect(skills.load('quiet')).toBe(map('quiet').trim());
  });

  test('a line costs a quarter of its bytes, against 2% of the window', () => {
    const { budget } = open(demo({ description: 'é'.repeat(10) })).workspace.audiences[0].catalog;
    expect(budget).toMatchObject({ unit: 'tokens', limit: 4000, used: 432 + 14, builtIn: 432 });
  });
});

describe('gemini', () => {
  const { demo, file, at } = inRoot('.gemini/skills');
  lints('two folders down', { '.gemini/skills/a/b/SKILL.md': map('b') }, [
    'error skill-not-loaded .gemini/skills/a/b/SKILL.md:1',
  ]);
  lints('no name', file(bare('A.')), at('error frontmatter-schema'));
  lints('a space after the fence', file(map('demo').replace('---', '--- ')), []);
  lints('CRLF, and any length', file(crlf(map('demo', { description: 'x'.repeat(2000) }))), []);
  lints(
    'bad YAML falls back to lines',
    demo({ extra: 'other: "Open' }),
    at('warning frontmatter-syntax', 4),
  );

  test('the catalog is not escaped, and names are tamed', () => {
    expect(
      registry({
        ...file(map('a:b', { description: 'A & <b>' })),
        '.gemini/skills/c/SKILL.md': bare('No name.'),
      }).catalog(),
    ).toBe(
      '<available_skills>\n  <skill>\n    <name>a-b</name>\n    <description>A & <b></description>\n    <location>.gemini/skills/demo/SKILL.md</location>\n  </skill>\n</available_skills>',
    );
  });

  test('the last layer wins', () => {
    const files = {
      ...demo(),
      '~/.gemini/skills/demo/SKILL.md': map('demo'),
      '~/.agents/skills/demo/SKILL.md': map('demo'),
    };
    expect(registry(files, { user: true }).list()).toMatchObject([
      {
        layer: 'project',
        shadows: ['../home/.agents/skills/demo/SKILL.md', '../home/.gemini/skills/demo/SKILL.md'],
      },
    ]);
  });
});

describe('copilot', () => {
  const { demo, file, at } = inRoot('.github/skills');
  lints('its keys', demo({ extra: 'argument-hint: a\nuser-invocable: false\ncontext: fork' }), []);
  lints('another name', file(map('other')), at('warning name-matches-directory', 2));
  lints('a folder name that fails in silence', { '.github/skills/a_b/SKILL.md': map('a_b') }, [
    'error name-format .github/skills/a_b/SKILL.md:2',
  ]);

  for (const extra of [
    'argument-hint: [file]',
    'disable-model-invocation: yes',
    'allowed-tools: { a: 1 }',
  ])
    lints(`the CLI refuses ${extra}`, demo({ extra }), at('error frontmatter-schema', 4), {
      says: /Copilot CLI/,
    });
  lints(
    'and a long description',
    demo({ description: 'x'.repeat(1025) }),
    at('error description-length', 3),
    { says: /Copilot CLI refuses/ },
  );
  lints(
    'a category folder loads only in the CLI',
    { '.github/skills/a/b/SKILL.md': map('b') },
    ['warning skill-not-loaded .github/skills/a/b/SKILL.md:1'],
    { says: /VS Code/ },
  );

  test('nothing below a Map loads', () => {
    expect(names({ ...demo(), '.github/skills/demo/b/SKILL.md': map('b') })).toEqual(['demo']);
  });

  test('the catalog is escaped, and has no paths', () => {
    expect(registry(file(map('other', { description: 'A <b>B</b>' }))).catalog()).toContain(
      '<skill>\n  <name>other</name>\n  <description>A &lt;b&gt;B&lt;/b&gt;</description>\n  <location>project</location>\n</skill>',
    );
  });

  test('entries stop at 15,000 characters', () => {
    const files = Object.fromEntries(
      [...'abcdefghijklmn'].map((name) => [
        `.github/skills/${name}/SKILL.md`,
        bare('x'.repeat(1000)),
      ]),
    );
    expect(open(files).workspace.audiences[0].catalog.budget.cut).toEqual(['n']);
  });
});

describe('cursor', () => {
  const { demo, file, at } = inRoot('.cursor/skills');
  lints(
    'its keys, at any depth',
    {
      'pkg/.cursor/skills/a/b/SKILL.md': map('b', { extra: 'paths: "*.ts"\nglobs: [a]\nicon: a' }),
    },
    [],
  );
  lints('another name', file(map('other')), at('error name-matches-directory', 2));
  test('a skill may stay out of the catalog', () => {
    expect(registry(demo({ extra: 'disable-model-invocation: true' })).catalog()).toBe('');
  });
});

describe('opencode', () => {
  const { file, at } = inRoot('.opencode/skill');
  lints(
    'any name and length, at any depth',
    { '.opencode/skills/a/My_B/SKILL.md': map('My_B', { description: 'x'.repeat(2000) }) },
    [],
  );
  lints('no name', file(bare('A.')), at('error frontmatter-schema'));
  lints('no description', file('---\nname: demo\n---\nGo.\n'), at('warning frontmatter-schema'));
  lints(
    'an empty description',
    file('---\nname: demo\ndescription:\n---\nGo.\n'),
    at('error frontmatter-schema', 3),
  );

  test.each([
    ['$1 and $2', ['a', 'b', 'c'], 'a and b c'],
    ['$1.00', ['a'], 'a.00'],
    ['Go.', ['a', 'b'], 'Go.\n\na b'],
    ['$1 $ARGUMENTS', [], '$1 $ARGUMENTS'],
  ])('%s with %j', (body, args, expected) => {
    expect(registry(file(map('demo', { body }))).load('demo', { args })).toBe(expected);
  });

  test('the model gets whole lines, up to 50 KiB', () => {
    const body = `${'x'.repeat(1023)}\n`.repeat(60);
    expect(
      registry(file(map('demo', { body })))
        .load('demo')
        .split('\n'),
    ).toHaveLength(49);
  });

  test('a skill with no description loads unlisted', () => {
    const skills = registry({
      ...file('---\nname: demo\n---\nGo.\n'),
      '.opencode/skill/b/SKILL.md': map('b', { description: '7' }),
    });
    expect([skills.catalog(), skills.load('demo')]).toEqual(['', 'Go.']);
    expect(() => skills.load('b')).toThrow(/opencode does not load/);
  });
});

test("the uploader refuses a plugin's manifest, which pack leaves out", async () => {
  const repo = repository({
    'tea/SKILL.md': map('tea'),
    'tea/.claude-plugin/plugin.json': '{ "name": "tea" }',
  });
  expect(await repo.problems('--profile', 'claude-api')).toEqual([
    'error skill-not-loaded tea/SKILL.md:1',
  ]);
  expect(await repo.run(['pack', 'tea', '--output', 'out'])).toMatchObject({ status: 0 });
  expect(repo.read('out/tea.zip')).not.toContain('plugin.json');
});
