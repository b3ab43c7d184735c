import { expect, test } from 'vitest';
import { config, map } from '../support/memory.js';
import { oneRule } from '../support/one-rule.js';

const { marks } = oneRule('capability-grant');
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
