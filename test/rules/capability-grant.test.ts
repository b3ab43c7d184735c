import { describe, expect, test } from 'vitest';
import { config, map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { found, marks } = oneRule('capability-grant');
const FILE = '.claude/skills/tea/SKILL.md';
const skill = (parts, allow = []) => ({
  [FILE]: map('tea', parts),
  ...config({ rules: { 'capability-grant': ['warning', { allow }] } }),
});

test('marks unrestricted Bash', () => {
  expect(marks(skill({ extra: 'allowed-tools: Read Bash' }))).toEqual([
    `${FILE}:4:16-4:25 \`allowed-tools\` lets the agent run any shell command without asking`,
  ]);
});

test.each(['Read,Bash', '[Read, Bash]', '\n  - Bash(*)', 'Bash(ls:*) Bash', '"*"'])(
  '%j is unrestricted',
  (tools) => {
    expect(marks(skill({ extra: `allowed-tools: ${tools}` }))).toHaveLength(1);
    expect(marks(skill({ extra: `allowed-tools: ${tools}` }, ['Bash']))).toEqual([]);
  },
);

test.each(['Read Grep', 'Bash(git add *)', 'Bash(ls:*), BashOutput', 'Read(*)'])(
  '%j is narrow',
  (tools) => {
    expect(marks(skill({ extra: `allowed-tools: ${tools}` }))).toEqual([]);
  },
);

test('marks hooks', () => {
  const extra = 'hooks:\n  Stop: [{ command: rinse }]';
  expect(marks(skill({ extra }))).toEqual([
    `${FILE}:4:1-4:6 \`hooks\` runs commands without asking while the skill is active`,
  ]);
  expect(marks(skill({ extra }, ['hooks']))).toEqual([]);
});

test('marks a command that runs on load, where the harness runs it', () => {
  const body = 'Today: !`date -u`';
  expect(marks(skill({ body }))).toEqual([
    `${FILE}:5:8-5:18 \`date -u\` runs as soon as the skill loads`,
  ]);
  expect(marks({ 'skills/tea/SKILL.md': map('tea', { body }) })).toEqual([]);
});

test('allowing a command does not allow what is chained to it', () => {
  const body = '!`date -u`\n!`date -u; ls`\n!`dated`';
  expect(marks(skill({ body }, ['date']))).toEqual([
    expect.stringContaining(':6:1-6:15 `date -u; ls`'),
    expect.stringContaining(':7:1-7:9 `dated`'),
  ]);
  expect(marks(skill({ body }, ['commands']))).toEqual([]);
});

test('every line of a fence that runs on load must be allowed', () => {
  const body = '```!\n# Context\ndate -u\ncurl example.invalid\n```\n\nls';
  expect(found(skill({ body }, ['date']))).toMatchObject([
    { message: '`curl example.invalid` runs as soon as the skill loads', subject: '# Context' },
  ]);
  expect(marks(skill({ body }, ['date', 'curl']))).toEqual([]);
});

const granting = (tools: string, body = 'Brew.') => ({
  [FILE]: map('tea', { extra: `allowed-tools: ${JSON.stringify(tools)}`, body }),
});
const severities = (files) => found(files).map(({ severity }) => severity);

test.each([
  ...['bash', 'Shell', 'PowerShell(*)', 'run_shell_command', 'Bash(**)', 'Bash(* *)', 'Bash( :* )'],
  ...['Bash(sh:*)', 'Bash(bash -lc *)', 'Bash(/bin/zsh *)', 'Bash(sh -c "*")', 'Bash(ba*)'],
  ...['Bash(env:*)', 'Bash(/usr/bin/env bash *)', 'Bash(sudo -n *)', 'Bash(timeout 30 *)'],
  ...['Bash(xargs:*)', 'Bash(eval *)', 'Bash(CI=1 sh *)', 'Bash(cmd.exe /c *)'],
  ...['Bash(pwsh -Command *)', 'Bash(python3 -c:*)', 'Bash(node -e *)'],
])('%s is a shell', (grant) => {
  expect(found(granting(`Read ${grant}`))).toMatchObject([
    { severity: 'warning', subject: 'Bash', message: expect.stringContaining(`\`${grant}\``) },
  ]);
});

test.each([
  ...['Bash(sh scripts/brew.sh:*)', 'Bash(bash *tea/scripts/*)', 'Bash(bash -n:*)', 'Bash(env)'],
  ...['Bash(shellcheck:*)', 'Bash(shasum *)', 'Bash(sudo apt update:*)', 'Bash(command -v *)'],
  ...['Bash(python3 -m pytest *)', 'Bash(node --version:*)', 'Bash(* --help *)', 'Bash(./sh *)'],
  ...['Bash(git commit -m "a, Bash (b)")', 'Skill(bash)', 'mcp__shell__list'],
])('%s is no shell', (grant) => {
  expect(found(granting(grant))).toEqual([]);
});

test('an interpreter is a note', () => {
  expect(severities(granting('Bash(python3:*) Bash(git:*)'))).toEqual(['info']);
});

describe('Bash for a skill with a script', () => {
  const script = { '.claude/skills/tea/scripts/brew.py': 'print(1)\n' };
  const running = { ...granting('Bash', 'Run `python scripts/brew.py`.'), ...script };

  test('is a note, unless the config sets the rule', () => {
    expect(severities(running)).toEqual(['info']);
    const set = config({ rules: { 'capability-grant': 'warning' } });
    expect(severities({ ...running, ...set })).toEqual(['warning']);
  });

  test('is a warning if the skill never runs it, or grants every tool', () => {
    expect(severities({ ...granting('Bash'), ...script })).toEqual(['warning']);
    expect(severities({ ...granting('*', 'Run `scripts/brew.py`.'), ...script })).toEqual([
      'warning',
    ]);
  });
});

describe('the allow-list', () => {
  const under = (tools: string[], grants: string, allow = []) => ({
    ...granting(grants),
    ...config({ rules: { 'capability-grant': ['error', { tools, allow }] } }),
  });

  test.each([
    ['Read', 'Read(src/**)'],
    ['Bash', 'Bash(sh:*)'],
    ['*', 'WebFetch'],
    ['Bash(git *)', 'Bash(git status:*)'],
    ['Bash(git:*)', 'Bash(git *)'],
    ['Bash(git:*)', 'Bash(git)'],
    ['Bash(npm run * --dry)', 'Bash(npm run build --dry)'],
    ['Bash(node:*)', 'Bash(node *)'],
    ['Edit(docs/**)', 'Edit(./docs/api/*.md)'],
    ['Read(**/*.md)', 'Read(README.md)'],
    ['WebFetch(domain:*.example.com)', 'WebFetch(domain:docs.example.com)'],
    ['mcp__docs', 'mcp__docs__search'],
    ['mcp__docs__*', 'mcp__docs__search'],
  ])('%s covers %s', (pattern, grant) => {
    expect(marks(under([pattern], grant))).toEqual([]);
  });

  test.each([
    ['Read', 'ReadMcpResource'],
    ['Read(src/**)', 'Read'],
    ['Bash(git *)', 'Bash'],
    ['Bash(git *)', 'Bash(git*)'],
    ['Bash(git *)', 'Bash(gitk:*)'],
    ['Bash(git status)', 'Bash(git status:*)'],
    ['Bash(git status:*)', 'Bash(git:*)'],
    ['Bash(git *)', 'Bash(git status && curl *)'],
    ['Edit(docs/*)', 'Edit(docs/**)'],
    ['Edit(docs/**)', 'Edit(docs/../.env)'],
    ['Read(**)', 'Read(~/.ssh/*)'],
    ['mcp__docs', 'mcp__docs2__search'],
    ['mcp__docs__search', 'mcp__docs'],
  ])('%s does not cover %s', (pattern, grant) => {
    expect(severities(under([pattern], grant))).toEqual(['error']);
  });

  test('marks each grant outside it, and an empty one allows none', () => {
    expect(marks(under([], 'WebFetch(domain:a.example), WebFetch'))).toEqual([
      expect.stringContaining(':4:17-4:43 `allowed-tools` grants `WebFetch(domain:a.example)`'),
      expect.stringContaining(':4:45-4:53 `allowed-tools` grants `WebFetch`'),
    ]);
  });

  test('is not widened by `allow`', () => {
    expect(severities(under(['Read'], 'Bash', ['Bash']))).toEqual(['error']);
  });
});

test.each(['allowed-tools: Bash', 'hooks:\n  Stop: [{ command: rinse }]'])(
  'the line that accepts %j keeps the severity that the config sets',
  (extra) => {
    const rules = { 'capability-grant': ['error', { allow: ['date'] }] };
    expect(found({ [FILE]: map('tea', { extra }), ...config({ rules }) })).toMatchObject([
      { causeHelp: expect.stringContaining('["error", { "allow": ["date", ') },
    ]);
  },
);
