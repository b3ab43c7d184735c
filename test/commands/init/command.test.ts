import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { planInit } from '../../../src/commands/init/run.js';
import { builtInRules } from '../../../src/project/rules.js';
import { filesIn, map, open, problems } from '../../support/memory.js';
import { repository } from '../../support/repository.js';

const [CONFIG, HOOK, WORKFLOW] = [
  '.skillsrc.json',
  '.pre-commit-config.yaml',
  '.github/workflows/skills.yml',
];
const COMMIT = 'a1'.repeat(20);
const skill = { 'skills/pdf/SKILL.md': map('pdf') };

function init(files, choices = {}) {
  const { workspace } = open(files);
  const plan = planInit(workspace, { hook: true, workflow: true, ...choices });
  const made = filesIn(plan.draft.tree);
  return {
    config: JSON.parse(made[CONFIG]),
    hook: parse(made[HOOK]).repos[0],
    steps: parse(made[WORKFLOW]).jobs.skills.steps.slice(1),
    advice: plan.written.flatMap(({ advice }) => advice).join('\n'),
  };
}
const installedFrom = (spec: string, resolved?: string) => ({
  'package.json': JSON.stringify({ devDependencies: { skillsrc: spec } }),
  'package-lock.json': JSON.stringify({ packages: { 'node_modules/skillsrc': { resolved } } }),
});

describe('the config', () => {
  test.each([
    [['.claude/skills/pdf'], ['claude-code']],
    [['.agents/skills/pdf'], ['agentskills', 'codex']],
    [['.claude/skills/pdf', '.codex/skills/ocr'], undefined],
    [['skills/pdf'], undefined],
    [[], undefined],
  ])('for %j has the profiles %j', (dirs, profiles) => {
    const files = Object.fromEntries(dirs.map((dir) => [`${dir}/SKILL.md`, map(dir.slice(-3))]));
    expect(init(files).config.profiles).toEqual(profiles);
  });

  const unconfigured = builtInRules.filter(({ docs }) => docs.bad && !(CONFIG in docs.bad));
  test.each(unconfigured)('changes no finding in the example of $id', ({ docs }) => {
    const { workspace } = open(docs.bad);
    expect(problems(planInit(workspace, {}).draft.tree)).toEqual(problems(docs.bad));
  });

  test('names the schema only where it is installed', () => {
    const schema = 'node_modules/skillsrc/dist/schema.json';
    expect(init({ [schema]: '{}' }).config.$schema).toBe(`./${schema}`);
    expect(init({}).config).toEqual({ rules: {} });
  });
});

describe('where the tool comes from', () => {
  test.each([
    ['github:acme/tool', 'https://github.com/acme/tool'],
    ['acme/tool#semver:^1', 'https://github.com/acme/tool'],
    ['git+https://token@github.com/acme/tool.git#main', 'https://github.com/acme/tool.git'],
    ['git+ssh://git@github.com/acme/tool.git', 'ssh://git@github.com/acme/tool.git'],
  ])('%s is pinned to the locked commit', (spec, repo) => {
    const { hook, steps } = init(installedFrom(spec, `git+ssh://anywhere#${COMMIT}`));
    expect(hook).toEqual({ repo, rev: COMMIT, hooks: [{ id: 'skills-lint' }] });
    expect(steps).toEqual([{ uses: `acme/tool@${COMMIT}` }]);
  });

  test('--from comes first, and another host is cloned', () => {
    const from = 'https://git.example/tool.git#1.10';
    const { hook, steps } = init(installedFrom('github:acme/tool#v1'), { from });
    expect(hook).toMatchObject({ repo: 'https://git.example/tool.git', rev: '1.10' });
    expect(steps).toEqual([
      {
        run: "git clone 'https://git.example/tool.git' node_modules/skillsrc\ngit -C node_modules/skillsrc checkout 1.10\n",
      },
      { uses: './node_modules/skillsrc' },
    ]);
  });

  test.each(['file:../skillsrc-0.1.0.tgz', '../tool', 'https://files.example/a.tgz#v1', '^0.1.0'])(
    'a dependency on %s is run from node_modules',
    (spec) => {
      const { hook, steps, advice } = init(installedFrom(spec));
      expect(hook.hooks[0].entry).toBe(
        'node node_modules/skillsrc/bin/skills.js lint --pre-commit',
      );
      expect(steps).toEqual([{ run: 'npm ci' }, { uses: './node_modules/skillsrc' }]);
      expect(advice).not.toContain('--from');
    },
  );

  test('with no source, both files are local and say what they need', () => {
    const { hook, steps, advice } = init({});
    expect(hook).toMatchObject({ repo: 'local', hooks: [{ entry: 'skillsrc lint --pre-commit' }] });
    expect(steps.at(-1)).toEqual({ uses: './node_modules/skillsrc' });
    expect(advice.match(/needs.*--from/g)).toHaveLength(2);
  });

  test.each(['https://git.example/tool', 'skillsrc#v1', "https://git.example/a'b#v1", 'a/b#-x'])(
    '--from %s is refused',
    (from) => expect(() => init({}, { from })).toThrow('a tag or commit'),
  );
});

describe('the command', () => {
  test('adds what is missing, keeps what is there, and says what that lacks', async () => {
    const repo = repository({ ...skill, [HOOK]: 'repos: []\n' });
    expect((await repo.run(['init', '--dry-run'])).stdout).toContain('+  "rules"');
    expect(repo.exists(CONFIG)).toBe(false);

    const { status, stdout } = await repo.run([
      'init',
      '--hook',
      '--workflow',
      '--from',
      'acme/tool#v1',
    ]);
    expect(status).toBe(0);
    expect(stdout).toContain(
      `Kept ${HOOK}. Add this to it:\n  - repo: "https://github.com/acme/tool"`,
    );
    expect(repo.read(HOOK)).toBe('repos: []\n');
    expect(repo.read(WORKFLOW)).toContain('acme/tool@v1');
    expect(await repo.problems()).toEqual([]);
  });

  test('with nothing to write it exits with 2', async () => {
    const repo = repository({ [CONFIG]: '// Ours.\n{}' });
    expect((await repo.run(['init'])).status).toBe(2);
    expect(repo.read(CONFIG)).toBe('// Ours.\n{}');
  });

  test('--profile is recorded, even before the first skill', async () => {
    const repo = repository();
    await repo.run(['init', '--profile', 'codex,claude-code']);
    expect(JSON.parse(repo.read(CONFIG)).profiles).toEqual(['claude-code', 'codex']);
  });

  test('puts no workflow where GitHub would not see it', async () => {
    const repo = repository({ [`agent/${CONFIG}`]: '{}' });
    expect((await repo.run(['init', '--workflow'], { cwd: 'agent' })).stderr).toContain('`agent`');
    expect(repo.exists(`agent/${WORKFLOW}`)).toBe(false);
  });
});
