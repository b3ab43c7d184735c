import { describe, expect, test } from 'vitest';
import { map, problems } from '../support/memory.js';
import { repository } from '../support/repository.js';
import { editor, GUIDE, MAP, tea } from './support.js';

const open = (files, options?) => editor(repository(files), options);
const titles = (actions) => actions.map(({ title }) => title);
const labels = (items) => items.map(({ label }) => label);

describe('code actions', () => {
  test('a quick fix edits the unsaved text', async () => {
    const ide = await open(tea());
    await ide.type(MAP, tea('Read [it](references/Guide.md).')[MAP]);
    const [fix] = await ide.ask('codeAction', MAP, '[it]');
    expect(fix).toMatchObject({ kind: 'quickfix', isPreferred: true });
    expect(ide.after(fix.edit)).toEqual({ [MAP]: tea('Read [it](references/guide.md).')[MAP] });
  });

  test('an edit names the version that it fits, for a client that can refuse a stale one', async () => {
    const capabilities = { workspace: { workspaceEdit: { documentChanges: true } } };
    const ide = await open(tea('Read [it](references/Guide.md).'), { capabilities });
    const [{ edit }] = await ide.ask('codeAction', MAP, '[it]');
    expect(edit.documentChanges).toMatchObject([
      { textDocument: { uri: ide.uri(MAP), version: 1 } },
    ]);
  });

  test('only the kinds that are asked for are offered', async () => {
    const ide = await open({
      [MAP]: map('tea', { body: '## Steps\n\nBrew.\n\n## Codes\n\n[x](no.md)' }),
    });
    await ide.type(MAP);
    const kindsFor = async (kind) => {
      const actions = await ide.client.sendRequest('textDocument/codeAction', {
        textDocument: { uri: ide.uri(MAP) },
        range: { start: { line: 8, character: 0 }, end: { line: 10, character: 0 } },
        context: { diagnostics: [], only: [kind] },
      });
      return actions.map((action) => action.kind);
    };
    expect(await kindsFor('refactor')).toEqual(['refactor.extract']);
    expect(await kindsFor('quickfix')).toEqual(['quickfix', 'quickfix']);
    expect(await kindsFor('source')).toEqual([]);
  });

  const lone = (parts) => map('tea', parts);
  test.each([
    ['prose', lone({ body: 'One\ntwo [x](no.md).' }), '[x]', 2],
    ['a quote', lone({ body: '> One\n> [x](no.md)' }), '[x]', 2],
    [
      'a list, with CRLF',
      lone({ body: '- One\n  - [x](no.md)' }).replaceAll('\n', '\r\n'),
      '[x]',
      2,
    ],
    ['the frontmatter', lone({ extra: 'descripton: x' }), 'descripton', 2],
    ['a table', lone({ body: '| a |\n|---|\n| [x](no.md) |' }), '[x]', 1],
    ['a code block', lone({ body: '```sh\ncat references/no.md\n```' }), 'cat ', 1],
    ['a whole file', lone({ body: 'Step.\n'.repeat(600) }), '', 1],
  ])('each way to disable a finding in %s works', async (_, text, marker, ways) => {
    expect(problems({ [MAP]: text })).toHaveLength(1);
    const ide = await open({ [MAP]: text });
    const actions = (await ide.ask('codeAction', MAP, marker)).filter(({ title }) =>
      /^Disable/.test(title),
    );
    expect(actions).toHaveLength(ways);
    for (const { edit } of actions) {
      expect(problems(ide.after(edit))).toEqual([]);
      expect(ide.after(edit)[MAP].replace(/^.*skills-disable.*\r?\n/m, '')).toBe(text);
    }
  });

  const SECTIONED = {
    [MAP]: map('tea', { body: '## Steps\n\nBrew.\n\n## Error codes\n\nE1 means cold.' }),
  };
  test('a section moves to the Atlas', async () => {
    const ide = await open(SECTIONED);
    const [move, ...others] = await ide.ask('codeAction', MAP, '## Error');
    expect([move.title, move.kind, others]).toEqual([
      'Move `Error codes` to the Atlas',
      'refactor.extract',
      [],
    ]);
    expect(move.edit.documentChanges[0].kind).toBe('create');
    const after = ide.after(move.edit);
    expect(after['skills/tea/references/error-codes.md']).toContain('E1 means cold.');
    expect(after[MAP]).not.toContain('E1');
    expect(problems(after)).toEqual([]);
    expect(titles(await ide.ask('codeAction', MAP, 'Brew'))).toEqual([]);
  });

  test('not for a client that cannot make a file', async () => {
    const ide = await open(SECTIONED, { capabilities: {} });
    expect(await ide.ask('codeAction', MAP, '## Error')).toEqual([]);
  });
});

describe('navigation', () => {
  const POT = 'skills/pot/SKILL.md';
  const files = {
    ...tea('Read [it](references/guide.md#set-up).\n\nSee `references/guide.md`.'),
    [POT]: map('pot', {
      body: 'Call `load_skill("tea")`.\n\nRead [more](../tea/references/guide.md#guide).',
    }),
  };

  test.each([
    [MAP, '[i', [`${GUIDE}:3`]],
    [MAP, '`refer', [`${GUIDE}:1`]],
    [POT, '"te', [`${MAP}:1`]],
    [POT, 'Ca', []],
  ])('the definition in %s at %s', async (file, marker, places) => {
    const ide = await open(files);
    expect(ide.places(await ide.ask('definition', file, marker))).toEqual(places);
  });

  test.each([
    [GUIDE, '## Se', [`${MAP}:5`]],
    [GUIDE, '# Guide\n', [`${POT}:7`, `${MAP}:5`, `${MAP}:7`]],
    [POT, '[mo', [`${POT}:7`]],
    [MAP, 'name: t', [`${POT}:5`]],
  ])('the references from %s at %j', async (file, marker, places) => {
    const ide = await open(files);
    expect(ide.places(await ide.ask('references', file, marker))).toEqual(places);
  });

  test.each([
    ['a link in the wrong case', '[x](references/GUIDE.md)', `${GUIDE}:1`],
    ['an HTML id', '[x](references/guide.md#Old)', `${GUIDE}:5`],
    ['an HTML id with spaces at its `=`', '[x](references/guide.md#wide)', `${GUIDE}:9`],
    ['an encoded anchor', '[x](references/guide.md#th%C3%A9)', `${GUIDE}:7`],
    ["a plugin's skill", 'Run `/kitchen:pot` for [x].', `kitchen/${POT}:1`],
  ])('the definition of %s', async (_, body, place) => {
    const ide = await open({
      ...tea(body),
      [GUIDE]: '# Guide\n\n`<a id="Old">`\n\n<a id="Old"></a>\n\n## Thé\n\n<a id = "wide"></a>\n',
      'kitchen/.claude-plugin/plugin.json': '{"name":"kitchen"}',
      [`kitchen/${POT}`]: map('pot'),
    });
    const marker = body.startsWith('[') ? '[x' : '/kitchen:p';
    expect(ide.places(await ide.ask('definition', MAP, marker))).toEqual([place]);
  });

  test("moving a skill's folder rewrites the links into it and out of it", async () => {
    const out = tea('See [the pot](../pot/SKILL.md) and [it](references/guide.md).');
    const ide = await open({ ...files, ...out });
    const edit = await ide.client.sendRequest('workspace/willRenameFiles', {
      files: [{ oldUri: ide.uri('skills/tea'), newUri: ide.uri('skills/hot/tea') }],
    });
    expect(ide.after(edit)).toEqual({
      [MAP]: out[MAP].replace('../pot', '../../pot'),
      [POT]: files[POT].replace('../tea', '../hot/tea'),
    });
  });

  test('renaming a file rewrites what points to it, unsaved text included', async () => {
    const ide = await open({ ...files, 'README.md': '[a](notes.md)\n', 'notes.md': '' });
    const rename = (from, to) =>
      ide.client.sendRequest('workspace/willRenameFiles', {
        files: [{ oldUri: ide.uri(from), newUri: ide.uri(to) }],
      });
    await ide.type(MAP, `${files[MAP]}\n[Again](./references/guide.md)\n`);
    const moved = (text) => text.replaceAll('references/guide.md', 'docs/manual.md');
    expect(ide.after(await rename(GUIDE, moved(GUIDE)))).toEqual({
      [MAP]: moved(`${files[MAP]}\n[Again](./references/guide.md)\n`),
      [POT]: moved(files[POT]),
    });
    expect(await rename('notes.md', 'other.md')).toBeNull();
  });
});

describe('completion', () => {
  test("offers the keys of the skill's harnesses that it lacks, while the YAML is unfinished", async () => {
    const claude = '.claude/skills/pot/SKILL.md';
    const ide = await open({
      ...tea(undefined, { extra: 'lic' }),
      [claude]: map('pot', { extra: 'arg' }),
    });
    const portable = labels(await ide.ask('completion', MAP, '\nlic'));
    expect(portable).toContain('license');
    for (const key of ['name', 'argument-hint']) expect(portable).not.toContain(key);
    expect(labels(await ide.ask('completion', claude, '\narg'))).toContain('argument-hint');
    expect(await ide.ask('completion', MAP, 'name: t')).toEqual([]);
  });

  test('offers keys in a frontmatter that is not closed yet, and none on its fence', async () => {
    const ide = await open({ [MAP]: '---\nname: tea\ndesc' });
    const keys = labels(await ide.ask('completion', MAP, 'desc'));
    expect([keys.includes('description'), keys.includes('name')]).toEqual([true, false]);
    await ide.type(MAP, '---\nname: tea\n\n# Tea\n\nBrew');
    expect(await ide.ask('completion', MAP, 'Brew')).toEqual([]);
    await ide.type(MAP, map('tea'));
    expect(await ide.ask('completion', MAP, '\n---')).toEqual([]);
  });

  test.each([
    [MAP, 'See [it](ref', ['references/a%20b.md', 'references/guide.md'], 9],
    [MAP, '[it]: ./', ['./references/a%20b.md', './references/guide.md'], 6],
    [MAP, 'Read `', ['references/a b.md', 'references/guide.md'], 6],
    [MAP, 'cat references/', ['references/a b.md', 'references/guide.md'], 4],
    [MAP, 'See [it](references/guide.md#s', ['guide', 'set-up'], 29],
    [GUIDE, 'See [it](', ['../SKILL.md', 'a%20b.md'], 9],
    [GUIDE, 'See [it](#', ['guide', 'set-up'], 10],
    [MAP, 'Read `x`', [], undefined],
    [MAP, 'Open https://example.com/', [], undefined],
  ])('in %s after %s', async (file, typed, choices, start) => {
    const files = { ...tea(), 'skills/tea/references/a b.md': '' };
    const ide = await open({ ...files, [file]: `${files[file]}\n${typed}\n` });
    const items = await ide.ask('completion', file, `\n\n${typed}`);
    expect([labels(items), items[0]?.textEdit.range.start.character]).toEqual([choices, start]);
  });
});

describe('hover', () => {
  test("gives a description's tokens, and its share of the catalog's budget", async () => {
    const file = '.claude/skills/tea/SKILL.md';
    const ide = await open({ [file]: map('tea', { description: 'Use when making tea.' }) });
    const { contents } = await ide.ask('hover', file, 'descr');
    expect(contents.value).toMatch(
      /^This description is 5 tokens, in every prompt.\nIn .claude\/skills \(claude-code\) its entry is 8 tokens: 0.\d% of the budget of [\d,]+ characters.$/,
    );
  });

  test('says that a hidden skill costs nothing, and is silent on a description with no text', async () => {
    const file = '.claude/skills/tea/SKILL.md';
    const ide = await open({ [file]: map('tea', { extra: 'disable-model-invocation: true' }) });
    expect((await ide.ask('hover', file, 'descr')).contents.value).toMatch(/no catalog shows it/);
    await ide.type(file, '---\ndescription:\n---\n');
    expect(await ide.ask('hover', file, 'descr')).toBeNull();
  });

  test("gives a section's tokens, and its share of the budget that the config sets", async () => {
    const ide = await open({
      ...tea('## One\n\nBrew.\n\n## Two\n\nPour.'),
      '.skillsrc.json': '{"rules":{"map-budget":["warning",{"lines":10}]}}',
    });
    await ide.shows(`map-budget ${MAP}:1`, `reference-orphan ${GUIDE}:1`);
    expect((await ide.ask('hover', MAP, '## O')).contents.value).toMatch(
      /^This section is 6 tokens, loaded on every use: \d+% of the Map.\nIt takes 30% of the Map's budget of 10 lines.$/,
    );
    expect((await ide.ask('hover', GUIDE, '## S')).contents.value).toMatch(/loaded on demand/);
    expect(await ide.ask('hover', MAP, 'Bre')).toBeNull();
  });
});

test('the heading that an anchor may mean is a quick fix, which no `--fix` makes', async () => {
  const repo = repository(tea('Read [it](references/guide.md#set-ups).'));
  const ide = await editor(repo);
  const [action] = await ide.ask('codeAction', MAP, '(refer');
  expect(action).toMatchObject({ title: 'Change it to `#set-up`', isPreferred: false });
  expect(ide.after(action.edit)).toEqual({ [MAP]: tea()[MAP] });
  await repo.run(['lint', '--fix-unsafe']);
  expect(repo.read(MAP)).toContain('#set-ups');
});

describe("what a client's request asks for", () => {
  test('references include their target only on request', async () => {
    const ide = await editor(repository(tea()));
    const places = async (withTarget) =>
      ide.places(await ide.ask('references', MAP, '(refer', withTarget));
    expect(await places(false)).toEqual([`${MAP}:5`]);
    expect(await places(true)).toEqual([`${MAP}:5`, `${GUIDE}:3`]);
  });

  test('a client that takes no action with an edit gets a command, which applies the edit', async () => {
    const requests = [];
    const ide = await editor(repository(tea('Read [it](reference/guide.md).')), {
      capabilities: { workspace: { applyEdit: true } },
      answer: (method, params) => requests.push({ method, params }) && { applied: true },
    });
    const [command] = await ide.ask('codeAction', MAP, '(refer');
    expect(Object.keys(command).sort()).toEqual(['arguments', 'command', 'title']);
    await ide.client.sendRequest('workspace/executeCommand', command);
    expect(requests.map(({ method }) => method)).toEqual(['workspace/applyEdit']);
    expect(ide.after(requests[0].params.edit)[MAP]).toContain('(references/guide.md)');
  });
});
