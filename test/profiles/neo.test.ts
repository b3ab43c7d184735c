import { describe, expect, test } from 'vitest';
import { bare, crlf, lints, map, names, notes, registry } from './support.js';

const MAP = '.neo/skills/audit/SKILL.md';
const BUILT_INS = ['design', 'plan', 'build', 'review'];
const audit = { [MAP]: bare('Audits.', 'Inspect it.') };

describe('lint', () => {
  lints('a name is optional', audit, []);
  lints('a name may differ from the folder and have capitals', { [MAP]: map('Check_Up') }, []);
  lints('no frontmatter', { [MAP]: 'Inspect it.\n' }, [`warning frontmatter-missing ${MAP}:1`]);
  lints('no description', { [MAP]: '---\nname: audit\n---\nGo.\n' }, [
    `warning frontmatter-schema ${MAP}:1`,
  ]);
  lints('no limit on a description', { [MAP]: bare('word '.repeat(400).trim()) }, []);
  lints('CRLF', { [MAP]: crlf(audit[MAP]) }, [`error file-encoding ${MAP}:1`]);
  lints('a BOM', { [MAP]: `\ufeff${audit[MAP]}` }, [`error file-encoding ${MAP}:1`]);
  lints('a space after the fence', { [MAP]: audit[MAP].replace('---', '--- ') }, [
    `error frontmatter-missing ${MAP}:1`,
  ]);
  lints('no closing fence', { [MAP]: '---\ndescription: A\nGo.\n' }, [
    `error frontmatter-missing ${MAP}:1`,
  ]);
  lints('bad YAML', { [MAP]: bare('Use: often') }, [`error frontmatter-syntax ${MAP}:2`], {
    says: /every skill/,
  });
  lints('a list for a description', { [MAP]: bare('[a]') }, [`error frontmatter-schema ${MAP}:2`], {
    says: /every skill/,
  });
  lints('a name that `$name` cannot match', { [MAP]: map('a.b') }, [
    `warning name-format ${MAP}:2`,
  ]);
  for (const name of ['help', 'clear', 'model', 'quit', 'exit'])
    lints(`the command ${name}`, { [MAP]: map(name) }, [`warning name-format ${MAP}:2`]);
  lints('namesakes after lower-casing', { ...audit, '.neo/skills/b/SKILL.md': map('Audit') }, [
    'error name-duplicate .neo/skills/b/SKILL.md:2',
  ]);
  test('overriding a built-in is a note', () => {
    expect(notes({ '.neo/skills/plan/SKILL.md': bare('Plans.') }, 'name-shadowed')).toEqual([
      expect.stringContaining('overrides a built-in'),
    ]);
  });
});

describe('entries that are skipped', () => {
  const skipped = (path: string) => [`error skill-not-loaded .neo/skills/${path}:1`];
  lints(
    'a flat file',
    { ...audit, '.neo/skills/b.md': 'Go.\n', '.neo/skills/README.md': 'Hi.\n' },
    skipped('b.md'),
  );
  lints(
    'a folder with no Map',
    { ...audit, '.neo/skills/b/b.md': 'Go.\n', '.neo/skills/_shared/a.md': 'A.\n' },
    skipped('b'),
  );
  lints('a blank body', { [MAP]: bare('Audits.', ' ') }, skipped('audit/SKILL.md'));
  lints('two levels down', { '.neo/skills/a/b/SKILL.md': bare('B.') }, skipped('a/b/SKILL.md'));
  lints('a Map in the root itself', { '.neo/skills/SKILL.md': bare('B.') }, skipped('SKILL.md'));
  lints(
    'a linked folder',
    { 'skills/b/SKILL.md': map('b'), '.neo/skills/b': '-> ../../skills/b' },
    skipped('b'),
  );
  lints(
    'but not a linked root',
    { 'skills/b/SKILL.md': map('b'), '.neo/skills': '-> ../skills' },
    [],
  );
  lints(
    'nor a linked Map',
    { 'base/b.md': map('b'), '.neo/skills/b/SKILL.md': '-> ../../../base/b.md' },
    [],
  );
});

describe('what is in effect', () => {
  const layered = {
    ...audit,
    '.neo/skills/review/SKILL.md': 'House rules.\n',
    '~/.neo/skills/audit/SKILL.md': bare('Mine.'),
    '~/.neo/skills/plan/SKILL.md': bare('My plans.'),
  };

  test('the project wins over the user, and the user over built-ins', () => {
    const rows = registry(layered, { user: true }).list();
    expect(rows.map(({ name, layer, shadows }) => [name, layer, ...shadows])).toEqual([
      ['design', 'built-in'],
      ['plan', 'user', 'built-in'],
      ['build', 'built-in'],
      ['review', 'project', 'built-in'],
      ['audit', 'project', '../home/.neo/skills/audit/SKILL.md'],
    ]);
    expect(rows[0].path).toBeNull();
  });

  test('the catalog, which reads nothing of the user unasked', () => {
    expect(registry(layered).catalog()).toBe(
      '# Available skills\n\n- `$design`\n- `$plan`\n- `$build`\n- `$review`\n- `$audit` — Audits.',
    );
  });

  test('the last folder wins within a layer', () => {
    const files = { '.neo/skills/a/SKILL.md': map('x'), '.neo/skills/a-b/SKILL.md': map('x') };
    expect(registry(files).list().at(-1).path).toBe('.neo/skills/a-b/SKILL.md');
  });

  test('a number is a name', () => {
    expect(names({ [MAP]: map('2024') })).toEqual([...BUILT_INS, '2024']);
  });

  test.each(['Use: often', '[a]'])('the description %s discards every skill', (description) => {
    const files = { ...layered, '.neo/skills/bad/SKILL.md': bare(description) };
    expect(names(files, { user: true })).toEqual(BUILT_INS);
  });

  test('behind CRLF, the whole file is body and its YAML does no harm', () => {
    const skills = registry({
      [MAP]: crlf(map('other', { description: 'Use: often', body: 'Go.' })),
    });
    expect(skills.list().at(-1)).toMatchObject({ name: 'audit', description: '' });
    expect(skills.load('audit')).toBe(
      '[skill: audit]\n---\nname: other\ndescription: Use: often\n---\nGo.',
    );
  });
});

describe('invocation', () => {
  const files = { ...audit, '.neo/skills/tidy/SKILL.md': bare('Tidies.', '\nThen $audit $1.\n') };

  test('/name, with and without arguments', () => {
    const skills = registry(files);
    expect(skills.load('Audit')).toBe('[skill: audit]\nInspect it.');
    expect(skills.load('tidy', { args: ['a', 'b'] })).toBe(
      '[skill: tidy]\nThen $audit $1.\n\nArguments:\na b',
    );
    expect(() => skills.load('plan')).toThrow(/built into/);
  });

  test('$name: once each, in the order of mention, and never from a body', () => {
    const skills = registry(files);
    expect(skills.expand('$Tidy, $audit, $tidy, $gone')).toBe(
      '[skill: tidy]\nThen $audit $1.\n\n[skill: audit]\nInspect it.\n\n$Tidy, $audit, $tidy, $gone',
    );
    expect(skills.expand('$tidy')).toBe('[skill: tidy]\nThen $audit $1.\n\n$tidy');
    expect(skills.expand('$gone')).toBe('$gone');
  });
});

describe("Go's YAML library, and Neo's own fences", () => {
  const described = (text: string) =>
    registry({ [MAP]: text })
      .list()
      .find(({ name }) => name === 'audit')?.description;

  lints(
    '`\\/` is no escape',
    { [MAP]: bare('"In \\/ out."') },
    [`error frontmatter-syntax ${MAP}:2`],
    { says: /every skill/ },
  );
  lints('nor in a nested value', { [MAP]: bare('A.\nmetadata:\n  a: "b\\/c"') }, [
    `error frontmatter-syntax ${MAP}:4`,
  ]);
  test.each(['In \\/ out.', "'In \\/ out.'", '"In \\\\/ out."', '|\n  "In \\/ out."'])(
    '%j holds no such escape',
    (value) => {
      expect(described(bare(value))).toContain('In \\/ out.');
    },
  );
  lints("`\\'` loads, but only here", { [MAP]: bare(`"What\\'s new."`) }, [
    `warning frontmatter-syntax ${MAP}:2`,
  ]);
  test("`\\'` is a quote", () => expect(described(bare(`"What\\'s new."`))).toBe("What's new."));

  const dashes = '---\ndescription: Audits.\n----\nInspect it.\n';
  lints('four dashes close', { [MAP]: dashes }, [`warning frontmatter-schema ${MAP}:3`], {
    says: /stray `-`/,
  });
  test('and the fourth starts the body', () => {
    expect(registry({ [MAP]: dashes }).load('audit')).toBe('[skill: audit]\n-\nInspect it.');
  });
  lints(
    'a later rule closes in place of a fence with a space',
    { [MAP]: '---\ndescription: A.\n--- \nLost.\n\n---\nKept.\n' },
    [`error frontmatter-schema ${MAP}:3`],
    { says: /line 6/ },
  );
});

describe('features.skills', () => {
  const off = 'features:\n  skills: false\n';
  lints('off is one finding', { ...audit, 'neo.yaml': off }, [
    'warning skill-not-loaded neo.yaml:2',
  ]);
  test('off leaves the built-ins', () =>
    expect(names({ ...audit, 'neo.yaml': off })).toEqual(BUILT_INS));
  test.each(['features: { skills: true }', 'skills: false', 'features: [skills'])(
    '%j leaves it on',
    (text) => {
      expect(names({ ...audit, 'neo.yaml': text })).toContain('audit');
    },
  );
  test('the home file counts only with --user, and where the project has none', () => {
    const files = { ...audit, '~/.neo/config.yaml': off };
    expect(names(files)).toContain('audit');
    expect(names(files, { user: true })).toEqual(BUILT_INS);
    expect(names({ ...files, 'neo.yaml': 'model: a\n' }, { user: true })).toContain('audit');
  });
});
