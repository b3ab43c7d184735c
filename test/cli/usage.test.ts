import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { commandHelp, generalHelp } from '../../src/cli/help.js';
import { COMMAND_GROUPS } from '../../src/commands/command.js';
import { commands as jobs } from '../../src/commands/index.js';
import lsp from '../../src/lsp/command.js';
import { prettyRuleList } from '../../src/commands/rules/output.js';
import { builtInRules } from '../../src/project/rules.js';
import { NO_COLORS } from '../support/colors.js';
import { map } from '../support/memory.js';
import { repository } from '../support/repository.js';

const commands = [...jobs, lsp];
const demo = { 'skills/demo/SKILL.md': map('demo') };

describe('help', () => {
  test('fits a terminal of 80 columns', async () => {
    const pages = [
      await generalHelp(commands),
      prettyRuleList(builtInRules, NO_COLORS, 80),
      ...(await Promise.all(commands.map(commandHelp))),
    ];
    const lines = pages.flatMap((page) => page.split('\n'));
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
  });

  test.each(commands)('of $name says which flags take a value', async (command) => {
    const page = await commandHelp(command);
    const shown = Object.entries(command.options).filter(([, { hidden }]) => !hidden);
    for (const [name, { type }] of shown)
      expect(page).toMatch(
        new RegExp(`^ +--(?:no-)?${name} ${type === 'boolean' ? ' ' : '[A-Z]'}`, 'm'),
      );
  });

  test('is given whatever else the line holds, but not after `--`', async () => {
    const repo = repository(demo);
    expect(await repo.run(['rename', '--nonsense', '-h'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Usage: skills rename <old> <new>'),
    });
    expect((await repo.run(['show', 'demo', '--', '--help'])).stdout).toBe('Follow the steps.\n');
  });

  test('with no command is no pass', async () => {
    const stdout = `${await generalHelp(commands)}\n`;
    expect(await repository().run([])).toMatchObject({ status: 2, stdout });
  });

  test.each(commands)('lists $name under its job', async ({ name, group }) => {
    const sections = (await generalHelp(commands)).split('\n\n');
    const holders = sections.filter((text) => text.includes(`\n  ${name}  `));
    expect(holders[0].split('\n')[0]).toBe(`${COMMAND_GROUPS[group]}:`);
  });
});

test.each([['--version'], ['-v'], ['lint', '--version']])(
  '%s gives the version',
  async (...args) => {
    expect((await repository().run(args)).stdout).toBe(`${manifest.version}\n`);
  },
);

test.each([
  ['validate', 'Did you mean `lint`?'],
  ['fix', 'Did you mean `lint --fix`?'],
  ['skills/demo', 'Did you mean `skills lint skills/demo`?'],
  ['help lnit', 'Did you mean `lint`?'],
  ['--fix', 'Give a command.'],
  ['lint --json', 'Did you mean `--format json`?'],
  ['lint --update', 'Did you mean `--update-baseline`?'],
  ['lint --output', '--output needs a value.'],
  ['list --format', '--format needs a value.'],
  [
    'list --format jsno',
    '--format cannot be "jsno". It takes one of "pretty", "json", "markdown".',
  ],
  ['lint --dry-rn', 'Unknown option `--dry-rn`. Did you mean `--dry-run`?'],
  ['lint -x', 'Unknown option `-x`.'],
  ['init now', 'Unexpected argument `now`.'],
  ['rename demo', 'Usage: skills rename <old> <new>.'],
  ['lint demmo', 'no skill has that name. Did you mean `demo`?'],
  ['rules path-dangle', '`path-dangling`'],
])('`skills %s` is told: %s', async (line, advice) => {
  expect(await repository(demo).run(line.split(' '))).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(advice),
  });
});

test.each([
  ['cost --output out.html', /^<!doctype html>/i],
  ['lint --output out.sarif', /"version": "2.1.0"/],
  ['lint --output out.json', /"version": 1,/],
  ['lint --format pretty --output out.json', /^No problems/],
  ['lint --output out.html', /^No problems/],
])('`skills %s` writes %s', async (line, text) => {
  const [repo, args] = [repository(demo), line.split(' ')];
  await repo.run(args);
  expect(repo.read(args.at(-1))).toMatch(text);
});

test('a dry run with nothing to try says so', async () => {
  const repo = repository(demo);
  expect((await repo.run(['lint', '--dry-run'])).stderr).toContain('without --fix');
  expect((await repo.run(['lint', '--dry-run', '--fix'])).stderr).toBe('');
});

test('`show` offers the audiences in which a shared name means one skill', async () => {
  const repo = repository({
    'a/skills/tea/SKILL.md': map('tea'),
    'b/skills/tea/SKILL.md': map('tea'),
    '.codex/skills/a': '-> ../../a/skills/tea',
    '.codex/skills/b': '-> ../../b/skills/tea',
  });
  expect((await repo.run(['show', 'tea'])).stderr).toContain('--for: `a/skills` or `b/skills`.');
});
