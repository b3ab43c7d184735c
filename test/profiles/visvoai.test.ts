import { describe, expect, test } from 'vitest';
import { readResource } from '../../src/catalog/resource.js';
import { baseName } from '../../src/util/index.js';
import { open, problems } from '../support/memory.js';
import { bare, crlf, lines, lints, map, names, notes, registry } from './support.js';

const ROOT = '.visvoai/skills';
const CONFIG = '.visvoai/config.toml';
const MAP = `${ROOT}/notes/SKILL.md`;
const FORMAT = `${ROOT}/notes/format.md`;
const extraDirs = (...dirs: string[]) =>
  `project_id = "p1"\n[skills]\nextra_dirs = ${JSON.stringify(dirs)}\n`;
/** With one line of arguments, the body is on line 6. */
const withArgs = (body: string, args = '\n  version: The tag') => ({
  [MAP]: bare(`Draft notes\nargs:${args}`, body),
});
const inRoot = (files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${ROOT}/${name}`, text]));

describe('the trust hash', () => {
  const hashOf = (files, more = {}) => registry({ ...inRoot(files), ...more }).list()[0].trustHash;
  const third = {
    'c/SKILL.md':
      '---\ndescription: "Café"\nargs:\n  z: "last"\n  a: first\n---\nUse $a 😀\nSee x.md\n',
    ...Object.fromEntries(
      ['x.md', 'a/B.TXT', '.h/n.md', 'i.png', 'a/skill.md'].map((name) => [`c/${name}`, 'x']),
    ),
  };

  test.each([
    ['6398394278c819d7', { 'a/SKILL.md': 'Hi.\n' }],
    ['f3bbe68a703404f4', { 'b.md': '---\ndescription: Say hi\n---\nHi.\n' }],
    ['b45286aba66d07a1', third],
  ])("is VisvoAI's own %s", (hash, files) => {
    expect(hashOf(files)).toBe(hash);
  });

  test("is the same with CRLF, a resource's new text, or a resource that git ignores", () => {
    const files = { ...third, 'c/SKILL.md': crlf(third['c/SKILL.md']), 'c/x.md': 'New.' };
    expect(hashOf(files, { '.gitignore': 'B.TXT\n' })).toBe('b45286aba66d07a1');
  });
});

describe('trust', () => {
  const files = (home: string) => ({
    ...inRoot({ 'a/SKILL.md': 'Hi.\n', 'b.md': 'Changed.\n', 'c.md': 'New.\n' }),
    [CONFIG]: extraDirs(),
    [`${home}/skills/c.md`]: 'Mine.\n',
    [`${home}/skills/d.md`]: 'Mine.\n',
    [`${home}/projects/p1/skill_trust.toml`]:
      '[trusted]\na = "6398394278c819d7"\nb = "f3bbe68a703404f4"\n',
  });

  test.each([
    ['~/.visvoai', {}],
    ['~/elsewhere', { VISVOAI_HOME: '~/elsewhere' }],
  ])('is read from %s, and an untrusted skill still displaces its namesake', (home, variables) => {
    const skills = registry(files(home), { user: true }, variables);
    expect(skills.list().map(({ name, trust }) => `${name} ${trust}`)).toEqual([
      'c untrusted',
      'd trusted',
      'a trusted',
      'b changed',
    ]);
    expect(skills.catalog()).toBe("- d: skill 'd'\n- a: skill 'a'");
    expect(() => skills.load('b')).toThrow(/approve/);
  });

  test('is taken for granted without --user', () => {
    const skills = registry(files('~/.visvoai'));
    expect(skills.list().map(({ trust }) => trust)).toEqual([undefined, undefined, undefined]);
    expect(skills.load('b')).toBe('# Skill: b\n\nChanged.');
  });
});

describe('layers', () => {
  test('come in order, an override keeps its place, and a repeated folder loads once', () => {
    const files = {
      '~/.visvoai/config.toml': extraDirs('more', '~/both'),
      '~/.visvoai/skills/z.md': bare('User.'),
      '~/.visvoai/more/y.md': bare('User extra.'),
      '~/both/x.md': bare('Listed twice.'),
      [CONFIG]: extraDirs('team', '~/both'),
      [`${ROOT}/w.md`]: bare('Project.'),
      'team/z/skill.md': bare('Team.'),
      'team/a.md': bare('Team too.'),
    };
    const rows = (user: boolean) =>
      registry(files, { user })
        .list()
        .map(({ name, layer }) => `${name} ${layer}`);
    expect(rows(true)).toEqual(['z project', 'y user', 'x user', 'w project', 'a project']);
    expect(rows(false)).toEqual(['w project', 'a project', 'z project']);
  });

  test('a config that links out of the project is never read, and is no fault', () => {
    const files = {
      '~/elsewhere.toml': extraDirs('team'),
      [CONFIG]: '-> ../../home/elsewhere.toml',
      [`${ROOT}/a.md`]: bare('A.'),
      'team/b.md': bare('B.'),
    };
    expect(names(files)).toEqual(['a']);
    expect(problems(files)).toEqual([]);
  });

  test('an override is a note', () => {
    const files = {
      [CONFIG]: extraDirs('team'),
      [`${ROOT}/a.md`]: bare('A.'),
      'team/a.md': bare('B.'),
    };
    expect(notes(files, 'name-shadowed')).toEqual([expect.stringMatching(/^team\/a\.md/)]);
  });

  test('a flat skill beats its folder, and names keep their case', () => {
    const skills = registry(
      inRoot({
        'a/SKILL.md': bare('Folder.'),
        'a.md': bare('Flat.'),
        'B.md': map('other'),
        '_c.md': 'Bad name.',
        'd.md': bare('Blank.', ''),
      }),
    );
    expect(skills.list().map(({ path }) => path)).toEqual([`${ROOT}/B.md`, `${ROOT}/a.md`]);
    expect(skills.list().map(({ name }) => name)).toEqual(['B', 'a']);
    expect(names({ [`${ROOT}/B.md`]: bare('Up.'), [`${ROOT}/b/SKILL.md`]: bare('Down.') })).toEqual(
      ['B', 'b'],
    );
  });

  test('one file that is not UTF-8 stops them all', () => {
    expect(names({ [MAP]: bare('A.'), [`${ROOT}/b.md`]: Buffer.from('Café', 'latin1') })).toEqual(
      [],
    );
  });

  const notesSkill = { [MAP]: bare('Drafts.') };
  lints('a missing folder', { ...notesSkill, [CONFIG]: extraDirs('~/x', 'gone') }, [
    `warning skill-not-loaded ${CONFIG}:3`,
  ]);
  lints('broken TOML', { ...notesSkill, [CONFIG]: '[skills' }, [
    `error skill-not-loaded ${CONFIG}:1`,
  ]);
  lints('a clash', { ...notesSkill, [`${ROOT}/notes.md`]: bare('Flat.') }, [
    `error name-duplicate ${MAP}:1`,
  ]);
  lints('a README, said once', { ...notesSkill, [`${ROOT}/README.md`]: '# Skills\n' }, [
    `warning skill-not-loaded ${ROOT}/README.md:1`,
  ]);
  lints('a bad name', inRoot({ 'a b.md': bare('A.') }), [`error name-format ${ROOT}/a b.md:1`]);
  lints('no entry file', inRoot({ 'a/a.md': bare('A.') }), [`error skill-not-loaded ${ROOT}/a:1`]);
  lints('the fallback entry file', inRoot({ 'a/skill.md': bare('A.') }), [
    `warning entry-filename ${ROOT}/a/skill.md:1`,
  ]);
  lints('a blank body', { [MAP]: bare('A.', '') }, [`error skill-not-loaded ${MAP}:1`]);
});

describe('frontmatter that is not YAML', () => {
  test.each([
    ['description: Use: often # here', '- notes: Use: often # here'],
    ['DESCRIPTION:   "Quoted"', '- notes: "Quoted"'],
    ['description: >\n  Folded.', '- notes: >'],
    ['description: First\nmeta:\n  description: Last', '- notes: Last'],
    ['# description: No', "- notes: skill 'notes'"],
    [
      'description: A\nargs:\n  description: Help\n  b: More',
      '- notes: A  (args: $description, $b)',
    ],
    ['description: A\nargs:\n  a: Help\n\n  b: Lost', '- notes: A  (args: $a)'],
  ])('%j', (frontmatter, entry) => {
    expect(registry({ [MAP]: `---\n${frontmatter}\n---\nGo.\n` }).catalog()).toBe(entry);
  });

  const misread = (line: number) => [`error frontmatter-misread ${MAP}:${line}`];
  lints('a colon is fine', { [MAP]: bare('Use: often') }, []);
  lints('a hash is fine', { [MAP]: bare('Posts to #news') }, []);
  lints('a YAML tag is fine', { [MAP]: bare('!important Sorts notes') }, []);
  lints('quotes', { [MAP]: bare('"Quoted"') }, misread(2));
  lints('a second line', { [MAP]: bare('One\n  two') }, misread(2));
  lints('a nested description', { [MAP]: bare('A\nmetadata:\n  description: B') }, misread(4));
  lints('arguments in brackets', withArgs('Go.', ' [version]'), misread(3));
  lints('no description', { [MAP]: '---\nname: notes\n---\nGo.\n' }, [
    `warning frontmatter-schema ${MAP}:1`,
  ]);
  lints('a BOM, said once', { [MAP]: `\ufeff${bare('A.')}` }, [`error file-encoding ${MAP}:1`]);
});

describe('arguments', () => {
  test('are filled in the body', () => {
    const skills = registry(withArgs('[$version] [$other] [${version}] [\\$version]\n$ARGUMENTS'));
    expect(skills.load('notes')).toBe('# Skill: notes\n\n[] [$other] [${version}] [\\]\n(none)');
    expect(skills.load('notes', { named: { version: '$&', other: 'x' } })).toBe(
      '# Skill: notes\n\n[$&] [x] [${version}] [\\$&]\nversion: $&\nother: x',
    );
    expect(skills.load('notes', { args: ['v2'] })).toContain('[v2]');
  });

  const warns = (at: string) => [`warning argument-placeholder ${at}`];
  lints('unused', withArgs('Go.'), warns(`${MAP}:4`));
  lints('used through $ARGUMENTS', withArgs('$ARGUMENTS'), []);
  lints('in braces', withArgs('Log ${version}.'), warns(`${MAP}:6`));
  lints('with a hyphen', withArgs('Log $the-tag.', '\n  the-tag: A tag'), warns(`${MAP}:6`));
  lints('undeclared', withArgs('Log $version for $branch.'), warns(`${MAP}:6`));
  lints('shell variables', withArgs('Log $version in $HOME with `echo $x`.'), []);
  lints(
    'in a resource',
    { ...withArgs('Log $version; see format.md.'), [FORMAT]: '```sh\ngit log $version\n```\n' },
    warns(`${FORMAT}:2`),
  );
});

describe('resources', () => {
  const citing = (body: string, more = {}) => ({
    [MAP]: bare('Drafts.', body),
    [FORMAT]: 'Plain.\n',
    ...more,
  });
  const dead = [`error path-dangling ${MAP}:4`];
  lints('cited by bare name', citing('See format.md. Save to OUT.md.'), []);
  lints('missing', citing('See format.md, then read gone.md.'), dead);
  lints('cited with ./', citing('See ./format.md.'), dead);
  lints(
    'cited without its folder',
    citing('See format.md and read deep.md.', { [`${ROOT}/notes/a/deep.md`]: 'A.\n' }),
    dead,
    { says: /`a\/deep\.md`/ },
  );
  lints(
    'of a type that is not served',
    citing('See format.md and read data.csv.', { [`${ROOT}/notes/data.csv`]: 'a\n' }),
    dead,
  );
  lints('not cited', citing('Go.'), [`warning reference-orphan ${FORMAT}:1`]);

  test('are fetched by exact path, verbatim', () => {
    const skills = registry({
      ...withArgs('$version'),
      [FORMAT]: ' $version\r\n',
      [`${ROOT}/notes/a.csv`]: 'a',
      [`${ROOT}/b.md`]: 'B.',
    });
    expect(skills.resource('notes', 'format.md')).toBe(' $version\r\n');
    for (const file of ['./format.md', 'a.csv', 'SKILL.md', '../b.md'])
      expect(() => skills.resource('notes', file)).toThrow(/no resource/);
    expect(() => skills.resource('b', 'format.md')).toThrow(/no resource/);
  });
});

describe('reads stop at 800 lines, header included', () => {
  const long = (count: number, more = {}) => ({
    [MAP]: bare('Drafts.', `See format.md.\n${lines(count - 1)}`),
    [FORMAT]: 'A.\n',
    ...more,
  });
  lints('796 lines and a resource fit', long(796), [`warning map-budget ${MAP}:1`]);
  lints('797 do not', long(797), [`error map-budget ${MAP}:800`]);
  lints('798 fit without one', { [MAP]: bare('Drafts.', lines(798)) }, [
    `warning map-budget ${MAP}:1`,
  ]);
  lints('a long resource', long(1, { [FORMAT]: lines(801) }), [`warning atlas-budget ${FORMAT}:1`]);
  test('and so does load', () => {
    const read = registry(long(900)).load('notes').split('\n');
    expect(read).toHaveLength(801);
    expect(read.at(-1)).toMatch(/^…\[output truncated: showing 800 of 90\d lines\]$/);
  });
  test.each([
    [`${lines(800)}\n`, `${lines(800)}\n`],
    [`${lines(801)}\n`, `${lines(800)}\n…[output truncated: showing 800 of 801 lines]`],
    ['Step.\f'.repeat(900), `${lines(800)}\n…[output truncated: showing 800 of 900 lines]`],
  ])('and a resource, with lines as Python counts them: %#', (text, served) => {
    const { workspace } = open(long(1, { [FORMAT]: text }));
    expect(readResource(workspace.skills[0], baseName(FORMAT), workspace)).toBe(served);
  });
});
