import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planNew } from '../../../src/commands/new/plan.js';
import type { NewRequest } from '../../../src/commands/new/request.js';
import { profiles as allProfiles } from '../../../src/profiles/index.js';
import { builtInRules } from '../../../src/project/rules.js';
import { quote } from '../../../src/util/index.js';
import { buildWorkspace } from '../../../src/workspace/workspace.js';
import { config, type Files, filesIn, findings, map, open } from '../../support/memory.js';
import { runs } from '../../support/property.js';
import { repository, TOP } from '../../support/repository.js';

const IDS = allProfiles.map(({ id }) => id);
const FILE_ARG = [{ name: 'file', help: 'What to read: "a" #1' }];

type Request = Partial<NewRequest> & { profiles?: string[] };

function make(files: Files, { profiles, ...request }: Request = {}) {
  const { tree, config } = open(files, { profiles });
  const defaults = { name: 'fresh', description: 'Use when notes pile up.', here: '', args: [] };
  const category = profiles?.includes('adk-runbooks') ? 'triage' : undefined;
  const { draft, skill } = planNew(
    { ...defaults, category, flat: false, now: new Date(0), ...request },
    {
      tree,
      config,
      display: (path) => path,
      quoted: quote,
      workspace: (files, instead) => buildWorkspace({ tree: files, config, ...instead }),
    },
    builtInRules,
  );
  const after = filesIn(draft.tree);
  return {
    skill,
    after,
    map: after[skill.path],
    added: Object.keys(after)
      .filter((path) => !(path in files))
      .sort(),
    faults: () =>
      findings(draft.tree, { profiles })
        .filter(({ severity, rule }) => severity !== 'info' && rule !== 'scaffold-unfilled')
        .map(({ rule, message }) => `${rule}: ${message}`),
  };
}

const skillsAt = (...dirs: string[]) =>
  Object.fromEntries(dirs.map((dir) => [`${dir}/SKILL.md`, map(dir.split('/').at(-1))]));

describe('a fresh scaffold has no fault', () => {
  test.each(IDS)('%s, alone and with an argument', (id) => {
    expect(make({}, { profiles: [id] }).faults()).toEqual([]);
    const withArgument = make({}, { profiles: [id], args: FILE_ARG });
    expect(withArgument.faults()).toEqual([]);
    expect(withArgument.skill.map.body).toMatch(/\$file|`file`/);
  });

  // Category folders are too deep for most loaders, and three refuse the link that neomjs demands.
  const refuseLinks = ['neo', 'botassembly', 'openclaw'];
  const reconcilable = IDS.filter((id) => id !== 'adk-runbooks');
  test.each(reconcilable)('%s, with each other profile', (id) => {
    const pairs = reconcilable
      .filter((other) => other !== id)
      .map((other) => [id, other])
      .filter(
        (pair) => !(pair.includes('neomjs') && pair.some((each) => refuseLinks.includes(each))),
      );
    const faults = pairs.flatMap((profiles) =>
      make({}, { profiles })
        .faults()
        .map((fault) => `${profiles}: ${fault}`),
    );
    expect(faults).toEqual([]);
  });
});

describe('what is made', () => {
  test.each([
    [{}, ['skills/fresh/SKILL.md', 'skills/fresh/references/guide.md']],
    [{ flat: true }, ['skills/fresh/SKILL.md']],
    [
      { profiles: ['neo'] },
      ['.neo/skills/fresh/SKILL.md', '.neo/skills/fresh/references/guide.md'],
    ],
    [{ profiles: ['visvoai'], flat: true }, ['.visvoai/skills/fresh.md']],
    [{ profiles: ['adk-runbooks'] }, ['skills/triage/fresh/SKILL.md']],
    [
      { profiles: ['codex', 'claude-code'], flat: true },
      ['.agents/skills/fresh/SKILL.md', '.claude/skills/fresh'],
    ],
  ])('%j', (request, added) => expect(make({}, request).added).toEqual(added));

  test('a first manifest has a row for the skills that were there', () => {
    const { after } = make(skillsAt('.agents/skills/old'), { profiles: ['neomjs'] });
    expect(Object.keys(JSON.parse(after['.agents/skills/skills.manifest.json']).skills)).toEqual([
      'fresh',
      'old',
    ]);
    expect(after['.claude/skills/fresh']).toBe('-> ../../.agents/skills/fresh');
  });

  test('a second skill joins the manifest without being told the profile', () => {
    const first = make({}, { profiles: ['neomjs'], name: 'first', description: 'Use when cold.' });
    const second = make(first.after, { description: 'Use when: it\nrains.' });
    expect(second.added).toContain('.claude/skills/fresh');
    expect(second.faults()).toEqual([]);
  });

  test('it is mirrored as its neighbours are', () => {
    const files = { ...skillsAt('skills/a'), '.claude/skills/a': '-> ../../skills/a' };
    expect(make(files).after['.claude/skills/fresh']).toBe('-> ../../skills/fresh');
    const linkedRoot = { ...skillsAt('skills/a'), '.claude/skills': '-> ../skills' };
    expect(make(linkedRoot, { flat: true }).added).toEqual(['skills/fresh/SKILL.md']);
  });

  test.each([
    ['{"name":"p","skills":["./lib/a"]}', '{"name":"p","skills":["./lib/a", "./lib/fresh"]}'],
    [
      '{"name":"p","skills":[\r\n  "./lib/a/"\r\n]}',
      '{"name":"p","skills":[\r\n  "./lib/a/",\r\n  "./lib/fresh/"\r\n]}',
    ],
    ['{"name":"p","skills":"./lib/a"}', '{"name":"p","skills":["./lib/a", "./lib/fresh"]}'],
    ['{"name":"p","skills":"./lib"}', '{"name":"p","skills":"./lib"}'],
  ])('a plugin that lists its skills lists this one: %s', (before, after) => {
    const made = make({ ...skillsAt('lib/a'), '.claude-plugin/plugin.json': before });
    expect([made.skill.dir, made.after['.claude-plugin/plugin.json']]).toEqual([
      'lib/fresh',
      after,
    ]);
    expect(made.faults()).toEqual([]);
  });

  describe('in a marketplace', () => {
    const FILE = '.claude-plugin/marketplace.json';
    const marketplace = (...plugins: object[]) =>
      JSON.stringify({ name: 'm', owner: { name: 'o' }, plugins }, null, 2);
    const listing = (name: string, ...skills: string[]) => ({ name, source: './', skills });

    test('it joins the one entry that lists its neighbours', () => {
      const made = make(
        { ...skillsAt('skills/a'), [FILE]: marketplace(listing('all', './skills/a')) },
        { category: 'docs' },
      );
      expect(made.after[FILE]).toBe(
        marketplace(listing('all', './skills/a', './skills/docs/fresh')),
      );
    });

    test('it gets an entry where each skill has one', () => {
      const entry = (name: string, description: string) => ({
        name,
        source: `./skills/${name}`,
        description,
        strict: false,
      });
      const entries = [entry('a', 'A.'), entry('b', 'B.')];
      const made = make({ ...skillsAt('skills/a', 'skills/b'), [FILE]: marketplace(...entries) });
      expect(made.after[FILE]).toBe(
        marketplace(...entries, entry('fresh', 'Use when notes pile up.')),
      );
    });

    test('it is not guessed which of several plugins it belongs to', async () => {
      const text = marketplace(listing('x', './skills/a'), listing('y', './skills/b'));
      const repo = repository({ ...skillsAt('skills/a', 'skills/b'), [FILE]: text });
      const { stdout } = await repo.run(['new', 'fresh', '--description', 'Use when asked.']);
      expect([stdout, repo.read(FILE)]).toEqual([
        expect.stringContaining('add it to `x` or `y`'),
        text,
      ]);
    });
  });

  test("the team's required keys are there to be filled in", () => {
    const properties = { tier: { const: 1 }, metadata: { type: 'object', required: ['team'] } };
    const made = make(
      config({ frontmatter: { required: ['owner', 'tier', 'metadata'], properties } }),
    );
    expect(made.map).toContain('owner: TODO(skills)\ntier: 1\nmetadata:\n  team: TODO(skills)\n');
    expect(made.faults()).toEqual([]);
  });

  test('a link that the config requires is made', () => {
    const made = make(config({ rules: { 'mirror-missing': 'error' } }));
    expect(made.added).toContain('.claude/skills/fresh');
    expect(made.faults()).toEqual([]);
  });

  test('a root that git ignores can still be used', () => {
    const made = make({ '.gitignore': '.claude/\n' }, { profiles: ['claude-code'] });
    expect(made.skill.dir).toBe('.claude/skills/fresh');
  });
});

describe('where it goes', () => {
  const plugins = {
    'a/.claude-plugin/plugin.json': '{"name":"a"}',
    'b/.claude-plugin/plugin.json': '{"name":"b"}',
    ...skillsAt('a/skills/one'),
  };
  const assembly = {
    'ASSEMBLY.md': '---\n---\n',
    'flows/f/FLOW.md': '',
    'flows/f/1-a/STAGE.md': '',
    'flows/f/2-b/FANOUT.md': '',
  };
  const twoRoots = skillsAt('.claude/skills/a', '.gemini/skills/b');
  const runbooks = { 'skills/registry.py': '', ...skillsAt('skills/hunting/a') };

  test.each([
    [skillsAt('skills/a', 'test/fixtures/skills/b'), {}, 'skills'],
    [skillsAt('skills/a', 'web/.claude/skills/b'), { here: 'web/src' }, 'web/.claude/skills'],
    [skillsAt('a', 'b'), {}, ''],
    [{ 'SKILL.md': map('project') }, {}, 'skills'],
    [skillsAt('skills/docs/a', 'skills/b'), { here: 'skills/docs/a' }, 'skills/docs'],
    [skillsAt('skills/a'), { category: 'docs' }, 'skills/docs'],
    [skillsAt('skills/a'), { profiles: ['claude-code'] }, 'skills'],
    [skillsAt('.claude/skills/a'), { profiles: ['codex'] }, '.agents/skills'],
    [skillsAt('.claude/skills/a'), { profiles: ['claude-api'] }, '.claude/skills'],
    [twoRoots, { here: '.gemini/skills/b' }, '.gemini/skills'],
    [twoRoots, { profiles: ['gemini'] }, '.gemini/skills'],
    [twoRoots, { dir: '.claude' }, '.claude/skills'],
    [skillsAt('web/skills/a'), { dir: 'web' }, 'web/skills'],
    [twoRoots, { dir: 'some/where' }, 'some/where'],
    [plugins, { here: 'b' }, 'b/skills'],
    [plugins, { dir: 'b' }, 'b/skills'],
    [assembly, {}, 'skills'],
    [assembly, { here: 'flows/f/1-a' }, 'flows/f/1-a/skills'],
    [assembly, { dir: 'flows/f' }, 'flows/f/skills'],
    [assembly, { dir: 'flows/f/1-a/skills' }, 'flows/f/1-a/skills'],
    [{ 'bot/ASSEMBLY.md': '' }, {}, 'bot/skills'],
    [runbooks, { dir: 'skills/hunting' }, 'skills/hunting'],
    [runbooks, { here: 'skills/hunting', category: 'triage' }, 'skills/triage'],
    [{ 'ops/skills/registry.py': '' }, { category: 'triage' }, 'ops/skills/triage'],
    [
      {
        '.visvoai/config.toml': '[skills]\nextra_dirs = ["more"]',
        ...skillsAt('more/a', '.visvoai/skills/b'),
      },
      {},
      '.visvoai/skills',
    ],
  ])('layout %#', (files, request, folder) => {
    expect(make(files, request).skill.dir).toBe(folder ? `${folder}/fresh` : 'fresh');
  });

  test.each([
    [twoRoots, {}, 'could go in `.claude/skills` or `.gemini/skills`. Choose with --dir'],
    [plugins, {}, '`a/skills` or `b/skills`'],
    [runbooks, {}, 'Give --category, such as `hunting`'],
    [runbooks, { category: '../up' }, "one folder's name"],
    [assembly, { dir: 'flows/f/2-b' }, 'cannot hold `skills/`'],
    [assembly, { dir: 'flows' }, 'cannot hold `skills/`'],
    [{ 'bots/a/ASSEMBLY.md': '', 'bots/a/flows/f/1-a.md': '' }, { dir: 'bots' }, 'is no scope'],
    [assembly, { dir: 'ASSEMBLY.md' }, 'is not a folder'],
    [twoRoots, { dir: '.gemini/skills', category: 'deep' }, 'gemini would not load'],
    [{}, { profiles: ['adk-runbooks', 'gemini'] }, 'gemini would not load'],
    [twoRoots, { dir: '.claude/skills/a' }, 'is a skill'],
  ])('refusal %#', (files, request, message) => {
    expect(() => make(files, request)).toThrow(message);
  });
});

describe('refusals', () => {
  test.each([
    [{}, { name: 'Bad Name' }, 'Try `bad-name`'],
    [{}, { name: 'Bad_Name', profiles: ['claude-code'] }, 'may hold only lower-case'],
    [{}, { name: '../up' }, 'may hold only'],
    [{}, { name: 'x'.repeat(65) }, 'over the limit of 64'],
    [{}, { name: 'nul' }, 'reserved'],
    [{}, { name: 'claude-help', profiles: ['claude-api'] }, 'reserved word'],
    [{}, { name: 'help', profiles: ['neo'] }, 'taken by the command'],
    [{}, { name: 'synced', profiles: ['claude-code'] }, 'reserved'],
    [config({ rules: { 'name-format': ['error', { pattern: '^acme-' }] } }), {}, 'does not match'],
    [{ 'skills/Fresh/notes.txt': '' }, {}, '`skills/Fresh` already exists'],
    [skillsAt('skills/docs/a_b'), { name: 'a-b' }, 'taken by `skills/docs/a_b/SKILL.md`'],
    [{ 'skills/a/SKILL.md': map('fresh') }, {}, 'taken by'],
    [{ '.visvoai/skills/fresh.md': 'Hi.' }, {}, 'taken by'],
    [skillsAt('.claude/skills/fresh'), { profiles: ['codex'] }, 'taken by'],
    [{}, { description: ' \n' }, 'Give --description'],
    [{}, { description: 'x'.repeat(1025) }, 'over the limit of 1,024'],
    [{}, { description: 'Sorts notes.', profiles: ['adk-runbooks'] }, 'start with `Use when`'],
    [{}, { description: 'Use <b>it</b>.', profiles: ['claude-api'] }, 'XML tag'],
    [{}, { args: [...FILE_ARG, ...FILE_ARG] }, 'given twice'],
    [{}, { args: [{ name: 'a b', help: '' }] }, 'cannot be called'],
    [{}, { args: [{ name: 'a-b', help: '' }], profiles: ['visvoai'] }, 'argument called `a-b`'],
    [{}, { template: 'house' }, 'does not exist'],
    [{ 'house/README.md': '' }, { template: 'house' }, 'has no `SKILL.md`'],
    [{ '.agents/skills/skills.manifest.json': '{' }, {}, 'Not valid JSON'],
  ])('refusal %#', (files, request, message) =>
    expect(() => make(files, request)).toThrow(message),
  );
});

describe('any description survives', () => {
  const pieces = [
    ': ',
    ' #',
    '"',
    "'",
    '\\',
    '\n',
    '\r\n',
    '\t',
    '  ',
    '---',
    '$&',
    '$1',
    '{{name}}',
    '- ',
    '[',
    '{',
    '|',
    '>',
    '%',
    '@',
    '`',
    '*',
    '!',
    'null',
    '1.0',
    '語',
    '😀',
    'é',
    'word',
    ' ',
  ];
  const descriptions = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 4 })), {
      minLength: 1,
      maxLength: 10,
    })
    .map((parts) => parts.join(''))
    .filter((text) => text.trim() !== '');
  const spaced = (text: string) => text.trim().replace(/\s+/g, ' ');
  const options = { seed: 5, numRuns: runs(15) };

  test('exactly, where the loader is YAML', () => {
    fc.assert(
      fc.property(descriptions, (description) => {
        const made = make({}, { description });
        expect(made.skill.listing.description).toBe(description.trim());
        expect(made.faults()).toEqual([]);
      }),
      { ...options, numRuns: runs(38) },
    );
  });

  test.each(IDS.filter((id) => id !== 'claude-api'))('but for line breaks, in %s', (id) => {
    fc.assert(
      fc.property(descriptions, (text) => {
        const description = id === 'adk-runbooks' ? `Use when ${text}` : text;
        const attempt = () => make({}, { description, profiles: [id] });
        // Claude Code ends the frontmatter at any `---`, however it is quoted.
        if (id === 'claude-code' && text.includes('---'))
          return void expect(attempt).toThrow(/ends the frontmatter/);
        const { skill } = attempt();
        expect(spaced(skill.frontmatter.string('description').value)).toBe(spaced(description));
      }),
      options,
    );
  });

  test.each([
    '{{description}}',
    '"{{description}}"',
    "'{{ description }}' # why",
    '>-\n  {{description}}',
    'Old words,\n  on two lines.',
  ])('in a template that has %j', (value) => {
    const files = {
      'house/SKILL.md': `---\nname: "{{name}}"\ndescription: ${value}\nlicense: MIT\n---\nGo.\n`,
    };
    fc.assert(
      fc.property(descriptions, (description) => {
        const { data } = make(files, { description, template: 'house' }).skill.frontmatter;
        expect(data).toEqual({ name: 'fresh', description: description.trim(), license: 'MIT' });
      }),
      options,
    );
  });

  test('where one loader needs quotes that another keeps, no word is lost', () => {
    const made = make({}, { description: 'Use when: cold', profiles: ['visvoai', 'agentskills'] });
    expect(made.faults()).toEqual([expect.stringContaining('frontmatter-misread')]);
    expect(made.map).toContain('description: "Use when: cold"');
  });
});

describe('templates', () => {
  const description = 'Use when: "it\'s" $& {{name}}';
  const house = (files: Files) => ({
    ...config({ template: 'house' }),
    'house/SKILL.md': '---\nname: {{name}}\ndescription: {{description}}\n---\n# {{name}}\n',
    ...files,
  });

  test('each kind of file is filled so that it stays valid', () => {
    const { after } = make(
      house({
        'house/{{name}}/{{name}}.md': '{{description}} {{other}}\r\n',
        'house/agents/openai.yaml': 'a: "{{description}}" # {{name}}\nb: [{{name}}]\n',
        'house/data.json': '{"d": "{{description}}"}',
        'house/notes.md': '-> {{name}}/{{name}}.md',
        'house/.DS_Store': '',
      }),
      { description },
    );
    expect(after['skills/fresh/fresh/fresh.md']).toBe(`${description} {{other}}\r\n`);
    expect(after['skills/fresh/agents/openai.yaml']).toBe(
      `a: ${JSON.stringify(description)} # fresh\nb: ["fresh"]\n`,
    );
    expect(JSON.parse(after['skills/fresh/data.json'])).toEqual({ d: description });
    expect(after['skills/fresh/notes.md']).toBe('-> fresh/fresh.md');
    expect(after).not.toHaveProperty(['skills/fresh/.DS_Store']);
  });

  test.each(IDS)('what %s demands is added, even to a template from Windows', (id) => {
    const text =
      '\ufeff---\r\nname: {{name}}\r\ndescription: {{description}}\r\n---\r\n# A\r\nRead [it](references/a.md).\r\n';
    const files = house({ 'house/SKILL.md': text, 'house/references/a.md': 'A.\n' });
    expect(make(files, { profiles: [id], args: FILE_ARG }).faults()).toEqual([]);
  });

  test('a template in the project is not taken for a root, and a skill can be one', () => {
    const { 'house/SKILL.md': text } = house({});
    expect(make({ 'house/SKILL.md': text }, { template: 'house' }).skill.dir).toBe('skills/fresh');
    expect(make(skillsAt('lib/a'), { template: 'lib/a' }).after['lib/fresh/SKILL.md']).toBe(
      map('fresh', { description: 'Use when notes pile up.' }),
    );
  });
});

describe('the command', () => {
  const args = ['new', 'fresh', '--description', 'Use when notes pile up.'];

  test('prints what it made, the tokens that `cost` counts, and the next step', async () => {
    const repo = repository();
    const { stdout, status } = await repo.run(args);
    expect([status, stdout]).toEqual([
      0,
      `Made \`fresh\` for agentskills:
  created  skills/fresh/SKILL.md
  created  skills/fresh/references/guide.md
It adds ${(await repo.json('cost')).skills[0].catalog} tokens to the catalog, which is in every prompt.
Next: replace each TODO(skills), then run \`skills lint skills/fresh\`.
For advice on writing a good skill, read ${path.join(TOP, 'skills/create-skill/references/writing.md')}
`,
    ]);
  });

  test('takes a name that looks like a number, and a description that looks like a flag', async () => {
    const repo = repository();
    await repo.run(['new', '1e3', '--description', '--fix it, or a=b']);
    expect((await repo.json('list')).skills).toMatchObject([
      { name: '1e3', description: '--fix it, or a=b' },
    ]);
  });

  test('writes nothing on a dry run, or when it cannot ask', async () => {
    const repo = repository();
    expect((await repo.run([...args, '--dry-run'])).stdout).toContain(
      '+++ b/skills/fresh/SKILL.md',
    );
    expect(await repo.run(['new', 'fresh'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--description'),
    });
    expect((await repo.run(['new'])).status).toBe(2);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('copies binary and executable files from a template outside the project', async () => {
    const image = Buffer.from('\0\xff{{name}}', 'latin1');
    const repo = repository({
      '~/t/SKILL.md': 'Go.\n',
      '~/t/run.sh': 'echo {{name}}\n',
      '~/t/a.png': image,
    });
    fs.chmodSync(repo.at('~/t/run.sh'), 0o755);
    expect((await repo.run([...args, '--template', repo.at('~/t')])).status).toBe(0);
    expect(fs.readFileSync(repo.at('skills/fresh/a.png'))).toEqual(image);
    expect(repo.read('skills/fresh/run.sh')).toBe('echo fresh\n');
    expect(fs.statSync(repo.at('skills/fresh/run.sh')).mode & 0o100).toBe(0o100);
  });

  test('--dir is taken from the working folder, and may leave the project', async () => {
    const repo = repository({ 'web/index.js': '' });
    await repo.run([...args, '--dir', '.claude/skills'], { cwd: 'web' });
    await repo.run([...args, '--dir', repo.at('~/.claude/skills')]);
    expect(['web', '~'].map((top) => repo.exists(`${top}/.claude/skills/fresh/SKILL.md`))).toEqual([
      true,
      true,
    ]);
  });
});
