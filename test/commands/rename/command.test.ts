import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planRename } from '../../../src/commands/rename/run.js';
import { openProject } from '../../../src/project/project.js';
import { config, type Files, filesIn, map, problems, treeOf } from '../../support/memory.js';
import { runs } from '../../support/property.js';
import { repository, scratchFolder } from '../../support/repository.js';

/** @param from The skill's folder, or its file if it is flat. */
function rename(files: Files, from: string, to: string) {
  const cwd = scratchFolder();
  const project = openProject({ cwd }).withTree(treeOf(files), []);
  const skill = project
    .workspace()
    .skills.find(({ dir, path, flat }) => (flat ? path : dir) === from);
  const { draft, leftovers } = planRename(skill, to, project);
  return { after: filesIn(draft.tree), left: leftovers.map(({ file, line }) => `${file}:${line}`) };
}

/** A project with the name in every place marked `§`. Renaming must give the same with another name. */
const withName = (files: Record<string, string>, name: string) =>
  Object.fromEntries(
    Object.entries(files).map((entry) => entry.map((text) => text.replaceAll('§', name))),
  );

function expectRenamed(
  files: Record<string, string>,
  home = 'skills/§',
  [from, to] = ['pdf', 'docs-kit'],
) {
  const { after } = rename(withName(files, from), home.replace('§', from), to);
  expect(after).toEqual(withName(files, to));
  return after;
}

const own = (body = 'Go.') => map('§', { description: 'Use when asked.', body });
const BASE = { 'skills/§/SKILL.md': own(), 'skills/§/forms.md': 'Forms.\n' };

const IN_A_NEIGHBOUR = [
  'A pdf of [the pdf](../§/SKILL.md#top "pdf").',
  '[a](../§) ![b](<../§/forms.md>) <a href="../§/forms.md">pdf</a>',
  '[used][u]\n\n[u]: ../§/forms.md\n[unused]: ../§/forms.md',
  'See ../§/forms.md, skills/§/forms.md and skills/§.',
  '**skills/§** and _skills/§_ and `§/SKILL.md`',
  '```sh\ncd skills/§ && cat "${CLAUDE_SKILL_DIR}/../§/forms.md" $ROOT/skills/pdf/forms.md\n```',
  'cp -r skills/§ ~/.claude/skills/pdf; cat .agents/skills/§/forms.md',
  'type skills\\§\\forms.md',
  '参见skills/§/forms.md文件',
  '[gone](../§/gone.md) and skills/§/*.md',
  'Call load_skill("§") or load_skill( name = \'§\' ).',
  'A pdf, a PDF, pdf/docx, docx/pdf, application/pdf, a.pdf, pdf.md, ./pdf, out/pdf/a.txt, /pdf',
  'skills/pdfs/x.md skills/pdf-tools/x.md skills/my-pdf skills/pdf.old skills/pdf_2',
  'https://example.com/skills/pdf/forms.md load_skill("pdfs") reload_skill("pdf")',
];

describe('references follow, and words stay', () => {
  test.each(IN_A_NEIGHBOUR)('%s', (body) => {
    expectRenamed({ ...BASE, 'skills/b/SKILL.md': map('b', { body }) });
  });

  test('in guides, other pages and the scripts of skills', () => {
    expectRenamed({
      ...BASE,
      'AGENTS.md': 'Read `skills/§/SKILL.md` for a pdf.\n',
      'CLAUDE.md': '-> AGENTS.md',
      'web/CLAUDE.md': '@../skills/§/SKILL.md and [it](/skills/§/)\n',
      'skills/README.md': '[pdf](§), `pdf/`, ./§ and pdf/docx\n',
      'skills/§/run.py': 'import pdf\nopen("skills/§/forms.md")\n',
      '.github/CODEOWNERS': '/skills/§/ @docs\n',
      'CHANGELOG.md': 'Added skills/pdf: [it](skills/§/SKILL.md).\n',
    });
  });

  test('a folder of the same name elsewhere is another folder', () => {
    expectRenamed({
      ...BASE,
      'skills/§/SKILL.md': own('Read pdf/forms.md and [it](pdf/forms.md), not ../§/forms.md.'),
      'skills/§/pdf/forms.md': '',
      'other/skills/pdf/SKILL.md': map('pdf', {
        body: 'Read skills/pdf/SKILL.md or ~/.claude/skills/pdf/SKILL.md.',
      }),
      'README.md': 'skills/§ and other/skills/pdf\n',
    });
  });

  test('code, and the bare name, are listed and left', () => {
    const files = {
      ...withName(BASE, 'pdf'),
      'package.json': '{\n"a": "sh skills/pdf/run.sh"}',
      'AGENTS.md': 'A pdf.\nUse the `pdf` skill.\nType /pdf now.\n',
    };
    const { after, left } = rename(files, 'skills/pdf', 'kit');
    expect(left.sort()).toEqual(['AGENTS.md:2', 'AGENTS.md:3', 'package.json:2']);
    expect([after['package.json'], after['AGENTS.md']]).toEqual([
      files['package.json'],
      files['AGENTS.md'],
    ]);
  });
});

describe('layouts', () => {
  test('mirrors of every kind', () => {
    expectRenamed({
      ...BASE,
      '.gitignore': '.cursor/\n',
      '.claude/skills/§': '-> ../../skills/§',
      '.gemini/skills/§': '-> ../../.claude/skills/§/',
      '.cursor/skills/§': '-> ../../skills/§',
      '.codex/skills/alias': '-> ../../skills/§',
      '.github/skills/§/SKILL.md': '-> ../../../skills/§/SKILL.md',
      '.agents/skills': '-> ../skills',
      'skills/§/again.md': '-> ../§/forms.md',
      'AGENTS.md': '.claude/skills/§/forms.md .agents/skills/§ .codex/skills/alias\n',
    });
  });

  test('a manifest with rows', () => {
    const after = expectRenamed(
      {
        '.agents/skills/§/SKILL.md': own('Read `.agents/skills/§/references/a.md`.'),
        '.agents/skills/§/references/a.md': 'A.\n',
        '.agents/skills/skills.manifest.json': `{ "schemaVersion": 1, "sourceOfTruth": "pdf",
          "defaults": { "descriptionBudget": 220, "routerByteBudget": 12, "payloadBudget": 99, "claudeSymlinkRequired": true,
            "oversizedWorkflowMaps": [".agents/skills/§/references/a.md"], "rareTriggerPatterns": ["pdf"] },
          "skills": { "§": { "name": "§", "description": "Use when asked.", "relationships": { "pdf": ["§"] } } } }`,
        '.claude/skills/§': '-> ../../.agents/skills/§',
      },
      '.agents/skills/§',
    );
    expect(problems(after)).toEqual([]);
  });

  test('plugins, and a namesake in another', () => {
    const body = (name: string) => `Read \${CLAUDE_PLUGIN_ROOT}/skills/${name}/SKILL.md.`;
    expectRenamed(
      {
        '.claude-plugin/marketplace.json':
          '{"plugins":[{"name":"pdf","source":"./a","skills":["./skills/§/SKILL.md"]},{"name":"b","source":"./b","skills":["./skills/pdf"]}]}',
        'a/.claude-plugin/plugin.json': '{"name":"pdf","skills":["./skills/§"]}',
        'a/skills/§/SKILL.md': own(),
        'a/commands/go.md': `${body('§')} Run /pdf:§, not b:pdf or pdf:pdfs.`,
        'b/skills/pdf/SKILL.md': map('pdf', { body: body('pdf') }),
      },
      'a/skills/§',
    );
    expectRenamed(
      { '.claude-plugin/plugin.json': '{"name":"pdf","skills":["§", "./§"]}', '§/SKILL.md': own() },
      '§',
    );
  });

  test('`$SKILLS` in the stages that see this skill, and not in those that see another', () => {
    expectRenamed({
      ...BASE,
      'ASSEMBLY.md': '',
      'flows/f/FLOW.md': '',
      'flows/f/1-a.md':
        'Read $SKILLS/§/SKILL.md, ${SKILLS}/§ and "$SKILLS"/pdf. Write $OUTPUT/pdf.\n',
      'flows/f/2-b/STAGE.md': 'Read $SKILLS/pdf/SKILL.md.\n',
      'flows/f/2-b/skills/pdf/SKILL.md': map('pdf'),
    });
  });

  test('`load_skill` and audiences keep their spelling', () => {
    const files = (name: string, other = name.replaceAll('-', '_')) => ({
      'skills/registry.py': '',
      [`skills/triage/${name}/SKILL.md`]: map(name, { description: 'Use when asked.' }),
      'persona.txt': `load_skill("${name}") load_skill('${other}') skills/triage/${name}/SKILL.md`,
      ...config({ audiences: { a: { skills: [other], prompt: 'persona.txt' } } }),
    });
    expect(rename(files('a-b'), 'skills/triage/a-b', 'c-d').after).toEqual(files('c-d'));
  });

  test('a flat skill', () => {
    expectRenamed(
      {
        '.visvoai/skills/§.md': '---\ndescription: A pdf\n---\nGo.\n',
        '.visvoai/skills/b.md': 'See [it](§.md) for a pdf.\n',
        'AGENTS.md': '.visvoai/skills/§.md, not pdf.md\n',
      },
      '.visvoai/skills/§.md',
    );
  });

  test('a skill that holds others, and one that is held', () => {
    expectRenamed({
      ...BASE,
      'skills/§/sub/SKILL.md': map('sub', { body: '[up](../../§/forms.md)' }),
    });
    expectRenamed(
      { 'skills/a/SKILL.md': map('a', { body: '[in](§/SKILL.md)' }), 'skills/a/§/SKILL.md': own() },
      'skills/a/§',
    );
  });

  test('a project that is one skill keeps its folder', () => {
    expectRenamed({ 'SKILL.md': own() }, '');
  });
});

describe('settings', () => {
  test('the config keeps its comments, and its globs their reach', () => {
    expectRenamed({
      ...BASE,
      'skills/§/prompt.md': '',
      '.skillsrc.json': `{ // pdf is ours
        "extends": "./team/base.json",
        "ignore": ["skills/§/out/**", "**/*.pdf", "pdf/**"],
        "audiences": { "pdf": { "skills": [ "§", /* pdf */ ], "prompt": "skills/§/prompt.md" } },
        "overrides": [{ "files": ["skills/§", "**/§/**", "skills/{a,§}/*.md", "!./skills/§/forms.md"], "rules": {} }] }`,
      'team/base.json': '{ "audiences": { "b": { "skills": ["§"] } } }',
    });
  });

  test('a glob that cannot follow is listed', () => {
    const files = {
      ...withName(BASE, 'pdf'),
      ...config({ overrides: [{ files: ['skills/p*'], rules: {} }] }),
    };
    expect(rename(files, 'skills/pdf', 'kit').left).toEqual(['.skillsrc.json:1']);
  });

  test('the baseline goes on accepting what it did', async () => {
    const repo = repository({
      'skills/pdf/SKILL.md': map('pdf', { body: '[a](gone.md)' }),
      'skills/pdf/references/lost.md': 'Lost.\n',
      'skills/b/SKILL.md': map('b', { body: '[a](../pdf/gone.md)' }),
    });
    expect(await repo.problems()).toHaveLength(3);
    await repo.run(['lint', '--update-baseline']);
    expect((await repo.run(['rename', 'pdf', 'kit'])).status).toBe(0);
    expect(await repo.problems()).toEqual([]);
  });
});

describe('the name', () => {
  test.each([
    ['name: "pdf" # keep', 'name: "kit" # keep'],
    ["name:   'pdf'", "name:   'kit'"],
    ['name: >-\n  pdf', 'name: >-\n  kit'],
    ['name:', 'name: kit'],
    ['name: PDF Tools', 'name: kit'],
    ['name: pdf\nbroken: [', 'name: kit\nbroken: ['],
    ['license: MIT', 'license: MIT'],
  ])('%j', (before, after) => {
    const text = (line: string) => `---\n${line}\ndescription: A pdf.\n---\nname: pdf\n`;
    expect(rename({ 'skills/pdf/SKILL.md': text(before) }, 'skills/pdf', 'kit').after).toEqual({
      'skills/kit/SKILL.md': text(after),
    });
  });

  test('a malformed one, however links escape it', () => {
    const links = (...names: string[]) =>
      map('b', { body: names.map((name) => `[a](${name})`).join(' ') });
    const { after } = rename(
      {
        'my skills/Café (v2)/SKILL.md': map('Café (v2)'),
        'my skills/b/SKILL.md': links(
          '../Caf%C3%A9%20%28v2%29/SKILL.md',
          '<../Café (v2)>',
          '../Café%20\\(v2\\)/',
        ),
        'README.md': '`my skills/Café (v2)` [a](my%20skills/Caf%c3%a9%20(v2))',
      },
      'my skills/Café (v2)',
      'cafe',
    );
    expect(after['my skills/b/SKILL.md']).toBe(links('../cafe/SKILL.md', '<../cafe>', '../cafe/'));
    expect(after['README.md']).toBe('`my skills/cafe` [a](my%20skills/cafe)');
  });

  test.each([
    ['pdf', 'already named'],
    ['b', 'taken by `skills/b/SKILL.md`'],
    ['Bad Name', 'Try `bad-name`'],
    ['../up', 'may hold only'],
    ['notes', '`skills/Notes` already exists'],
  ])('%s is refused', (name, message) => {
    const files = {
      ...withName(BASE, 'pdf'),
      'skills/b/SKILL.md': map('b'),
      'skills/Notes/a.txt': '',
    };
    expect(() => rename(files, 'skills/pdf', name)).toThrow(message);
  });
});

test('renaming there and back restores the bytes', () => {
  const names = fc
    .stringMatching(/^[c-z][a-z0-9]{3,6}(-[a-z0-9]{1,4})?$/)
    .filter((name) => !/^(?:null|true|false|com\d|lpt\d|skills)$/.test(name));
  const lines = fc.array(fc.oneof(fc.constantFrom(...IN_A_NEIGHBOUR), fc.string()));
  fc.assert(
    fc.property(
      fc.uniqueArray(names, { minLength: 2, maxLength: 2 }),
      lines,
      lines,
      fc.boolean(),
      ([from, to], inSkill, inGuide, isWindows) => {
        const saved = (text: string) =>
          isWindows ? `\ufeff${text.replaceAll('\n', '\r\n')}` : text;
        const files = withName(
          {
            ...BASE,
            'skills/§/SKILL.md': saved(own(inGuide.join('\n'))),
            'skills/b/SKILL.md': saved(map('b', { body: inSkill.join('\n\n') })),
            'AGENTS.md': saved(inGuide.join(' ')),
            '.claude/skills/§': '-> ../../skills/§',
            '.skillsrc.json': saved('// Ours\n{"audiences": {"a": {"skills": ["§"]}}}'),
          },
          from,
        );
        const there = rename(files, `skills/${from}`, to).after;
        expect(there[`skills/${to}/SKILL.md`]).toContain(`name: ${to}`);
        expect(rename(there, `skills/${to}`, from).after).toEqual(files);
      },
    ),
    { seed: 5, numRuns: runs(38) },
  );
});

describe('the command', () => {
  test('a dry run changes nothing, and a real one keeps modes and byte order marks', async () => {
    const guide = (name: string) => Buffer.from(`\ufeffRead skills/${name}/run.sh\r\n`);
    const repo = repository({
      'skills/pdf/SKILL.md': map('pdf'),
      'skills/pdf/run.sh': 'cd skills/pdf\n',
      'AGENTS.md': guide('pdf'),
    });
    fs.chmodSync(repo.at('skills/pdf/run.sh'), 0o755);
    repo.commit();
    expect((await repo.run(['rename', 'pdf', 'kit', '--dry-run'])).stdout).toContain(
      'rename to skills/kit',
    );
    expect(repo.git('status', '--porcelain')).toBe('');

    expect((await repo.run(['rename', 'pdf', 'kit'])).stdout).toBe(`Renamed \`pdf\` to \`kit\`:
  moved    skills/pdf -> skills/kit
  updated  AGENTS.md
  updated  skills/kit/SKILL.md
  updated  skills/kit/run.sh
`);
    expect(fs.readFileSync(repo.at('AGENTS.md'))).toEqual(guide('kit'));
    expect(fs.statSync(repo.at('skills/kit/run.sh')).mode & 0o777).toBe(0o755);
  });

  test.each([
    ['My Skill', 'My Skill', 'my-skill'],
    ['CI_CD', 'CI/CD', 'ci-cd'],
    ['Pdf', 'Pdf', 'pdf'],
    ['PDF_Tools', 'tools', 'tools'],
  ])('mends the folder %s named %s', async (folder, name, better) => {
    const repo = repository({ [`skills/${folder}/SKILL.md`]: map(name) });
    expect((await repo.run(['rename', name, better])).stderr).toBe('');
    expect(await repo.json('lint')).toMatchObject({
      findings: [],
      skills: [{ path: `skills/${better}/SKILL.md` }],
    });
  });

  test('lists every line that it left', async () => {
    const repo = repository({
      'skills/pdf/SKILL.md': map('pdf'),
      'README.md': '`pdf`\n'.repeat(30),
    });
    expect((await repo.run(['rename', 'pdf', 'kit'])).stdout.match(/README\.md:\d+/g)).toHaveLength(
      30,
    );
  });

  test('copies in harness roots go together, and other namesakes need a path', async () => {
    const at = (...roots: string[]) =>
      Object.fromEntries(roots.map((root) => [`${root}/skills/pdf/SKILL.md`, map('pdf')]));
    const copies = repository(at('.claude', '.agents'));
    await copies.run(['rename', 'pdf', 'kit']);
    expect((await copies.json('lint')).skills.map(({ name }) => name)).toEqual(['kit', 'kit']);

    const namesakes = repository(at('a', 'b'));
    expect((await namesakes.run(['rename', 'pdf', 'kit'])).stderr).toContain(
      'Give the path of one',
    );
    await namesakes.run(['rename', 'b/skills/pdf', 'kit']);
    expect((await namesakes.json('lint')).skills.map(({ name }) => name)).toEqual(['pdf', 'kit']);
  });

  test("a name that the loader or the team's pattern refuses changes nothing", async () => {
    const rules = { 'name-format': ['error', { pattern: '^[a-z]+$' }] };
    const repo = repository({ '.claude/skills/pdf/SKILL.md': map('pdf'), ...config({ rules }) });
    repo.commit();
    expect(
      await Promise.all(
        ['synced', 'kit-2'].map(async (name) => (await repo.run(['rename', 'pdf', name])).status),
      ),
    ).toEqual([2, 2]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

test("rewrites a subagent's skills, and lists a permission that names it", async () => {
  const repo = repository({
    'skills/pdf/SKILL.md': map('pdf'),
    '.claude/agents/a.md': '---\r\nskills:\r\n  - pdf-kit\r\n  - pdf\r\n---\r\n- pdf\r\n',
    '.claude/agents/b.md': '---\nskills: docx, pdf\n---\n',
    '.claude/settings.json': '{ "permissions": { "deny": ["Skill(pdf:*)"] } }',
  });
  expect((await repo.run(['rename', 'pdf', 'kit'])).stdout.split('the skill:\n')[1]).toBe(
    '  .claude/settings.json:1\n',
  );
  expect(repo.read('.claude/agents/a.md')).toContain('  - pdf-kit\r\n  - kit\r\n---\r\n- pdf\r\n');
  expect(repo.read('.claude/agents/b.md')).toContain('skills: docx, kit\n');
});

test('`/plugin:name` is listed and left where a command file has that name too', () => {
  const files = {
    '.claude-plugin/plugin.json': '{ "name": "office" }',
    'skills/pdf/SKILL.md': map('pdf'),
    'commands/pdf.md': 'Load office:pdf.\n',
    'README.md': 'Type "/office:pdf".\n',
  };
  const { after, left } = rename(files, 'skills/pdf', 'kit');
  expect([after['commands/pdf.md'], after['README.md'], left]).toEqual([
    'Load office:kit.\n',
    files['README.md'],
    ['README.md:1'],
  ]);
});
