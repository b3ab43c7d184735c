import { describe, expect, test } from 'vitest';
import { findings, open } from '../support/memory.js';
import { repository } from '../support/repository.js';
import { bare, crlf, lints, map, names, notes, registry, without } from './support.js';

const TONE = 'skills/tone/SKILL.md';
const READ = 'flows/main/01-read';
const ROUTE = 'flows/main/02-route';
/** With no keys, the body is on line 3. */
const page = (body = 'Go.', keys = '') => `---\n${keys && `${keys}\n`}---\n${body}\n`;
const assembly = (more = {}) => ({
  'ASSEMBLY.md': page(),
  [TONE]: bare('House voice.'),
  'flows/main/FLOW.md': page(),
  [`${READ}/STAGE.md`]: page(),
  [`${ROUTE}/CHOOSE.md`]: page(),
  [`${ROUTE}/urgent/STAGE.md`]: page(),
  [`${ROUTE}/routine/01-reply.md`]: page(),
  ...more,
});
const reading = (body: string, more = {}) =>
  assembly({ [`${READ}/STAGE.md`]: page(body), ...more });

describe('a skill', () => {
  lints(
    'needs only a description',
    assembly({ [TONE]: crlf('---\ndescription: Voice.\nowner: me\n---\n') }),
    [],
  );
  lints('has any name', assembly({ 'skills/My_Skill/SKILL.md': bare('Mine.') }), []);
  lints('with another name', assembly({ [TONE]: map('voice') }), [
    `warning name-matches-directory ${TONE}:2`,
  ]);
  lints('with a description of two lines', assembly({ [TONE]: bare('|\n  One.\n  Two.') }), [
    `warning frontmatter-schema ${TONE}:2`,
  ]);
  lints(
    'with a path behind a slot',
    assembly({
      'ASSEMBLY.md': page('Go.', 'slots: { docs: a }'),
      [TONE]: bare('Voice.', 'Read `$DOCS/references/a.md` and `$INPUT/references/b.md`.'),
    }),
    [],
  );
  lints(
    'with a sample Map in it',
    assembly({ 'skills/tone/samples/a/SKILL.md': bare('Sample.') }),
    [],
  );
  lints(
    'beside dot-entries',
    assembly({
      'skills/.old/SKILL.md': 'Broken',
      'skills/.keep': '',
      'skills/tone/.link': '-> SKILL.md',
    }),
    [],
  );
});

describe('refusals', () => {
  for (const [title, text, rule, line] of [
    ['no description', '---\nowner: me\n---\n', 'frontmatter-schema', 1],
    ['an empty description', bare('""'), 'frontmatter-schema', 2],
    ['a number', bare('7'), 'frontmatter-schema', 2],
    ['no fence', 'Voice.\n', 'frontmatter-missing', 1],
    ['an open fence', '---\ndescription: A\n', 'frontmatter-missing', 1],
    ['a BOM', `\ufeff${bare('A.')}`, 'file-encoding', 1],
    ['bad UTF-8', Buffer.from(bare('Café.'), 'latin1'), 'file-encoding', 1],
    ['a duplicate key', bare('A.\ndescription: B.'), 'frontmatter-syntax', 3],
    ['a list', '---\n- a\n---\n', 'frontmatter-syntax', 2],
  ] as const)
    lints(
      `${title}, said once although a stage cites the skill`,
      reading('Use $SKILLS/tone/SKILL.md.', { [TONE]: text }),
      [`error ${rule} ${TONE}:${line}`],
    );

  for (const [code, files, at] of [
    ['skill-invalid', { 'skills/a/notes.md': 'A.\n' }, 'skills/a:1'],
    ['skill-invalid', { 'skills/team/a/SKILL.md': bare('A.') }, 'skills/team/a/SKILL.md:1'],
    ['entry-unknown', { 'skills/README.md': 'Hi.\n' }, 'skills/README.md:1'],
    ['entry-unknown', { [`${READ}/skills`]: 'A file.' }, `${READ}/skills:1`],
    ['entry-unknown', { 'skills/tone/ASSEMBLY.md': page() }, 'skills/tone/ASSEMBLY.md:1'],
    [
      'entry-unknown',
      {
        'flows/main/03-each/FANOUT.md': page(),
        'flows/main/03-each/skills/a/SKILL.md': bare('A.'),
      },
      'flows/main/03-each/skills:1',
    ],
    [
      'entry-unknown',
      { [`${ROUTE}/routine/skills/a/SKILL.md`]: bare('A.') },
      `${ROUTE}/routine/skills:1`,
    ],
    ['entry-unknown', { 'flows/skills/a/SKILL.md': bare('A.') }, 'flows/skills:1'],
    ['folder-empty', { [`${READ}/skills/.keep`]: '' }, `${READ}/skills:1`],
    ['symlink', { [`${READ}/skills/tone`]: '-> ../../../../skills/tone' }, `${READ}/skills/tone:1`],
    ['symlink', { 'skills/tone/dead.md': '-> gone.md' }, 'skills/tone/dead.md:1'],
    ['symlink', { 'skills/dead': '-> gone' }, 'skills/dead:1'],
    ['symlink', { 'flows/main/03-again': '-> 01-read' }, 'flows/main/03-again:1'],
    [
      'value-invalid',
      { 'flows/main/FLOW.md': page('Go.', 'local-context: yes') },
      'flows/main/FLOW.md:2',
    ],
    ['slot-reserved', { 'ASSEMBLY.md': page('Go.', 'slots: { input: a }') }, 'ASSEMBLY.md:2'],
    ['slot-reserved', { 'ASSEMBLY.md': page('Go.', 'slots: { a-b: a }') }, 'ASSEMBLY.md:2'],
    [
      'slot-reserved',
      { 'ASSEMBLY.md': page('Go.', 'slots:\n  docs: a\n  DOCS: b') },
      'ASSEMBLY.md:4',
    ],
  ] as const)
    lints(`${code} at ${at}`, assembly(files), [`error skill-not-loaded ${at}`], {
      says: new RegExp(code),
    });

  test('empty the catalog', () => {
    expect(names(assembly({ 'skills/README.md': 'Hi.\n' }), { audience: READ })).toEqual([]);
  });
});

describe('$SKILLS', () => {
  const unknown = (severity: string) => [`${severity} skill-unknown ${READ}/STAGE.md:3`];
  const gone = 'Use $SKILLS/gone/SKILL.md.';
  const context = (value: string) => page('Go.', `local-context: ${value}`);
  lints('with punctuation after it', reading('Use $SKILLS/tone/SKILL.md, or ($SKILLS/tone).'), []);
  lints('an unknown skill', reading(gone), unknown('error'));
  lints('a missing file', reading('Use $SKILLS/tone/gone.md.'), unknown('error'), {
    says: /no file `gone.md`/,
  });
  lints('in comments', reading(`Go. <!-- ${gone} -->\n\n<!--\n${gone}\n\n${gone}\n-->`), []);
  lints('in a lone stage', assembly({ [`${ROUTE}/routine/01-reply.md`]: page(gone) }), [
    `error skill-unknown ${ROUTE}/routine/01-reply.md:3`,
  ]);
  lints(
    'the workspace may supply it',
    reading(gone, { 'ASSEMBLY.md': context('use') }),
    unknown('warning'),
  );
  lints(
    'not if it is only announced',
    reading(gone, { 'ASSEMBLY.md': context('announce') }),
    unknown('error'),
  );
  lints(
    'the inner setting wins',
    reading(gone, { 'ASSEMBLY.md': context('use'), 'flows/main/FLOW.md': context('ignore') }),
    unknown('error'),
  );
  lints('a folder with no Map is one finding', reading(gone, { 'skills/gone/a.md': 'A.\n' }), [
    'error skill-not-loaded skills/gone:1',
  ]);
  lints('a misnamed Map is one finding', reading(gone, { 'skills/gone/skill.md': bare('A.') }), [
    'error entry-filename skills/gone/skill.md:1',
  ]);
  lints('a dead link is one finding', reading(gone, { 'skills/gone': '-> nowhere' }), [
    'error skill-not-loaded skills/gone:1',
  ]);
});

describe('scopes', () => {
  const LOOP = 'flows/main/03-polish';
  const files = assembly({
    'flows/main/skills/tone/SKILL.md': bare('Flow voice.'),
    [`${ROUTE}/skills/Page/SKILL.md`]: bare('Pages someone.'),
    [`${LOOP}/LOOP.md`]: page(),
    [`${LOOP}/skills/tone/SKILL.md`]: bare('Loop voice.'),
    [`${LOOP}/01-cut/STAGE.md`]: page(),
    [`${LOOP}/01-cut/skills/tone/SKILL.md`]: bare('Stage voice.'),
    [`${LOOP}/02-check.md`]: page(),
    [`${LOOP}/01-cut/subflows/dig/DESCEND.md`]: page(),
    [`${LOOP}/01-cut/subflows/dig/skills/cite/SKILL.md`]: bare('Cites sources.'),
    [`${LOOP}/01-cut/subflows/dig/01-ask.md`]: page(),
  });

  lints('an override is no fault', files, []);
  test.each([
    [READ, ['flow tone']],
    [ROUTE, ['flow tone']],
    [`${ROUTE}/urgent/`, ['container Page', 'flow tone']],
    [`${ROUTE}/routine/01-reply.md`, ['container Page', 'flow tone']],
    [`${LOOP}/01-cut`, ['stage tone']],
    [`${LOOP}/02-check`, ['container tone']],
    [`${LOOP}/01-cut/subflows/dig/01-ask`, ['flow cite', 'assembly tone']],
  ])('%s sees %j', (audience, seen) => {
    expect(
      registry(files, { audience })
        .list()
        .map(({ layer, name }) => `${layer} ${name}`),
    ).toEqual(seen);
  });

  test('the catalog is sorted by bytes, and absent when empty', () => {
    expect(registry(files, { audience: `${ROUTE}/urgent` }).catalog()).toBe(
      '# Skills\n\n- `Page` — Pages someone. Read `$SKILLS/Page/SKILL.md` when useful.\n- `tone` — Flow voice. Read `$SKILLS/tone/SKILL.md` when useful.',
    );
    expect(registry(without(assembly(), TONE), { audience: READ }).catalog()).toBe('');
  });

  test('a name that means several skills needs an audience', () => {
    expect(() => registry(files).load('tone')).toThrow(/--for/);
    expect(registry(files).load('cite')).toContain('Cites sources.');
    expect(notes(files, 'name-shadowed')).toHaveLength(3);
  });
});

describe('scope-too-wide', () => {
  const use = page('Use $SKILLS/tone/SKILL.md.');
  const advice = (more: object) =>
    notes(assembly(more), 'scope-too-wide').map((note) => note.split('Move it to ')[1]);

  test('names the narrowest folder that would do', () => {
    expect(advice({ [`${READ}/STAGE.md`]: use })).toEqual([`\`${READ}/skills\``]);
    expect(
      advice({ [`${ROUTE}/urgent/STAGE.md`]: use, [`${ROUTE}/routine/01-reply.md`]: use }),
    ).toEqual([`\`${ROUTE}/skills\``]);
  });

  test.each([
    ['no stage mentions it', {}],
    ['the chooser needs it', { [`${ROUTE}/CHOOSE.md`]: use }],
    ['the mention is a comment', { [`${READ}/STAGE.md`]: page('<!-- $SKILLS/tone -->') }],
    [
      'another stage names it in words',
      { [`${READ}/STAGE.md`]: use, [`${ROUTE}/urgent/STAGE.md`]: page('Use the tone skill.') },
    ],
    [
      'a wider skill needs it',
      { [`${READ}/STAGE.md`]: use, 'skills/reply/SKILL.md': bare('Replies.', 'Use `tone`.') },
    ],
  ])('is quiet when %s', (_, more) => {
    expect(advice(more)).toEqual([]);
  });
});

const STAGE = `${READ}/STAGE.md`;
const refused = (file: string, line = 1) => [`error skill-not-loaded ${file}:${line}`];
const latin1 = (text: string) => Buffer.from(text, 'latin1');

describe('one reader serves every file', () => {
  lints('a space after a skill opens', assembly({ [TONE]: `--- ${bare('A.').slice(3)}` }), [
    `error frontmatter-missing ${TONE}:1`,
  ]);
  lints(
    'a space after it closes',
    assembly({ [TONE]: '---\ndescription: A.\n--- \nGo.\n' }),
    refused(TONE, 3),
  );
  lints('a bad byte in its body', assembly({ [TONE]: latin1(bare('A.', 'Café.')) }), [
    `warning file-encoding ${TONE}:1`,
  ]);
  lints('a bad byte in its frontmatter', assembly({ [TONE]: latin1(bare('Café.')) }), [
    `error file-encoding ${TONE}:1`,
  ]);

  const faults: [string, string | Buffer, number][] = [
    ['no frontmatter', 'Go.\n', 1],
    ['an open fence', '---\nGo.\n', 1],
    ['a BOM', `\ufeff${page()}`, 1],
    ['a space after a fence', '---\n--- \nGo.\n', 2],
    ['a key given twice', page('Go.', 'a: 1\na: 2'), 3],
    ['a bad byte in the frontmatter', latin1(page('Go.', 'a: é')), 1],
  ];
  for (const file of ['ASSEMBLY.md', 'flows/main/FLOW.md', STAGE, `${ROUTE}/routine/01-reply.md`])
    for (const [title, text, line] of faults)
      lints(`${title} in ${file}`, assembly({ [file]: text }), refused(file, line));
  lints(
    'CRLF, or a bad byte in the body, is fine',
    assembly({ [STAGE]: latin1(crlf(page('Café.'))) }),
    [],
  );
});

describe('entries', () => {
  for (const file of [
    'flows/ASSEMBLY.md',
    'flows/notes.txt',
    `${READ}/ASSEMBLY.md`,
    `${ROUTE}/ASSEMBLY.md`,
  ])
    lints(file, assembly({ [file]: page() }), refused(file));
  lints(
    'a link in the root',
    assembly({ 'README.md': 'A.', LICENSE: '-> README.md' }),
    refused('LICENSE'),
  );

  const samples = {
    'samples/draft/SKILL.md': 'No frontmatter.\n',
    'samples/ASSEMBLY.md': 'None.\n',
  };
  for (const keys of ['folders: [samples, latest]', 'strict: false'])
    lints(
      `\`${keys}\` makes entries opaque`,
      assembly({ ...samples, latest: '-> samples', 'ASSEMBLY.md': page('Go.', keys) }),
      [],
    );
  test('an opaque folder is linted when it is named', async () => {
    const repo = repository(
      assembly({
        'samples/draft/SKILL.md': 'None.\n',
        'ASSEMBLY.md': page('Go.', 'strict: false'),
      }),
    );
    expect(await repo.problems('samples/draft')).toEqual([
      expect.stringContaining('frontmatter-missing'),
    ]);
  });
});

describe('slots in a stage', () => {
  const access = (names: string, more = {}) =>
    assembly({ [STAGE]: page('Go.', `access:\n  read: [${names}]`), ...more });
  lints('a misspelt one under access', access('INPUT, SKILS'), refused(STAGE, 3), {
    says: /`SKILLS`/,
  });
  lints('a declared one', access('DOCS', { 'ASSEMBLY.md': page('Go.', 'slots: { docs: a }') }), []);
  lints('SUBFLOWS with none in scope', access('SUBFLOWS'), refused(STAGE, 3));
  lints('SUBFLOWS with one', access('SUBFLOWS', { 'flows/main/subflows/ask/FLOW.md': page() }), []);
  lints(
    'a slot named subflows is a warning',
    assembly({ 'ASSEMBLY.md': page('Go.', 'slots: { subflows: a }') }),
    ['warning skill-not-loaded ASSEMBLY.md:2'],
  );
  for (const body of ['Write $OUPUT.', 'Write ${OUTPTU}/a.', 'Write $output.'])
    lints(body, reading(body), [`warning skill-not-loaded ${STAGE}:3`], { says: /\$OUTPUT/ });
  for (const body of [
    'Use $HOME, $TMPDIR and $API_KEY.',
    '<!-- $OUPUT -->',
    'Run `INPUTS=a; cat $INPUTS`.',
  ])
    lints(body, reading(body), []);
});

describe('`local-context: use` takes the project as the workspace', () => {
  const inBot = (keys: string, body: string) => {
    const own = reading(body, { 'ASSEMBLY.md': page('Go.', keys) });
    return {
      ...Object.fromEntries(Object.entries(own).map(([file, text]) => [`bot/${file}`, text])),
      'skills/house/SKILL.md': map('house'),
      '.claude/skills/house/SKILL.md': map('house'),
      '.claude/skills/tone/SKILL.md': map('tone'),
      '.claude/skills/blank/SKILL.md': '---\nname: blank\n---\nGo.\n',
    };
  };
  const seen = (keys: string) =>
    open(inBot(keys, 'Go.'))
      .workspace.audiences.find(({ name }) => name === `bot/${READ}`)
      .members.map(({ skill }) => skill.path);

  test("its skills yield to the assembly's, and one with no description is only left out", () => {
    expect(seen('local-context: use')).toEqual(['skills/house/SKILL.md', `bot/${TONE}`]);
    expect(seen('')).toEqual([`bot/${TONE}`]);
  });
  test('a miss stays a warning', () => {
    const found = findings(inBot('local-context: use', 'Use $SKILLS/house and $SKILLS/other.'));
    expect(found.filter(({ rule }) => rule === 'skill-unknown')).toMatchObject([
      { severity: 'warning', subject: 'other' },
    ]);
  });
});
