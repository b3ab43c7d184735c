import { expect, test } from 'vitest';
import { committed, findings, fixed, map } from '../support/memory.js';
import { tea } from '../support/one-rule.js';
import { repository } from '../support/repository.js';

const [SH, PY] = ['#!/bin/sh\nsort\n', '#!/usr/bin/env python3\nprint()\n'];
const shell = (line: string) => `\`\`\`sh\n${line}\n\`\`\``;
const faults = (source) =>
  findings(source).flatMap(({ rule, subject }) => (rule === 'script-not-runnable' ? subject : []));

test.each([
  'Run `./scripts/brew.sh`.',
  'Run `scripts/brew.sh green`.',
  'Status: !`${CLAUDE_SKILL_DIR}/scripts/brew.sh`',
  shell('scripts/brew.sh --hot'),
  shell('cd scripts && ./brew.sh'),
  shell('TEA=1 "${CLAUDE_SKILL_DIR}/scripts/brew.sh"'),
  shell('if ./scripts/brew.sh; then :; fi'),
  shell('timeout 30 ./scripts/brew.sh'),
  shell('out=$(./scripts/brew.sh)'),
])('%j needs the run bit', (body) => {
  expect(faults(committed(tea(body, { 'scripts/brew.sh': SH })))).toEqual(['mode']);
});

test.each([
  'Run `scripts/brew.sh`.',
  'See `./scripts/brew.sh`.',
  shell('bash scripts/brew.sh'),
  shell('bash \\\n  ./scripts/brew.sh'),
  shell('chmod +x scripts/brew.sh\n./scripts/brew.sh'),
  '```\nscripts/brew.sh   # Brews\n```',
  '```\n<plugin>/skills/tea/scripts/brew.sh\n```',
  shell('chmod -R +x scripts\n./scripts/brew.sh'),
  '```js\n./scripts/brew.sh\n```',
])('%j does not', (body) => {
  expect(faults(committed(tea(body, { 'scripts/brew.sh': SH })))).toEqual([]);
});

test.each([
  ['./scripts/a.py', 'print()\n', 'shebang'],
  ['./scripts/a.py', `# Licence\n${PY}`, 'shebang'],
  ['./scripts/a.py', `\ufeff${PY}`, 'bom'],
  ['./scripts/a.py', PY.replaceAll('\n', '\r\n'), 'crlf'],
  ['./scripts/a', '#!/Users/kmori/venv/bin/python\n', 'local-program'],
  ['./scripts/a.py', '#!/usr/bin/env uv run\n', 'env-arguments'],
  ['bash scripts/a.sh', 'sort\r\n', 'crlf'],
  ['sh scripts/a.sh', '#!/bin/bash\nif [[ -f a ]]; then :; fi\n', 'bash-only'],
  ['sh scripts/a.sh', '#!/bin/sh\ncat <<END\nsource ~/.profile\nEND\n', undefined],
  ['bash scripts/a.py', PY, 'language'],
  ['python scripts/a.py', 'print()\r\n', undefined],
  ['uv run scripts/a.py', PY, undefined],
  ['./scripts/a.sh', 'sort\n', undefined],
])('%s with %j has the fault %s', (command, text, fault) => {
  const name = /scripts\S+/.exec(command)![0];
  expect(faults(tea(shell(command), { [name]: text }))).toEqual(fault ? [fault] : []);
});

test('mends the first line', () => {
  const files = (text: string) => tea(shell('./scripts/a.py'), { 'scripts/a.py': text });
  expect(fixed(files('print()\n'), { unsafe: true })).toEqual(files(PY));
  expect(fixed(files(`\ufeff${PY}`))).toEqual(files(PY));
  expect(fixed(files('#!/usr/bin/env uv run\n'))).toEqual(files('#!/usr/bin/env -S uv run\n'));
});

test("judges what git ships, not this checkout's line endings", async () => {
  const script = 'skills/tea/scripts/brew.sh';
  const repo = repository(tea(shell('sh scripts/brew.sh'), { 'scripts/brew.sh': SH }));
  repo.commit();
  repo.write({ [script]: SH.replaceAll('\n', '\r\n') });
  repo.git('config', 'core.autocrlf', 'true');
  expect(await repo.problems()).toEqual([]);
  repo.git('config', 'core.autocrlf', 'false');
  repo.commit();
  repo.git('config', 'core.autocrlf', 'true');
  expect(await repo.problems()).toEqual([`warning script-not-runnable ${script}:1`]);
});

test.each([
  ['"${CLAUDE_PROJECT_DIR}/.claude/skills/tea/scripts/brew.sh"', ['mode']],
  [`'"$CLAUDE_PROJECT_DIR"/.claude/skills/tea/scripts/brew.sh --hot'`, ['mode']],
  ['bash ./scripts/brew.sh', []],
  ['./scripts/pour.sh', []],
])('a hook that runs %s has the faults %j', (command, expected) => {
  const extra = `hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}`;
  const files = {
    '.claude/skills/tea/SKILL.md': map('tea', { extra }),
    '.claude/skills/tea/scripts/brew.sh': SH,
  };
  expect(faults(committed(files))).toEqual(expected);
});

test('a template is run from where it is copied to', () => {
  expect(faults(committed(tea(shell('./brew.sh'), { 'templates/brew.sh': SH })))).toEqual([]);
});

test.each(['\n', '\r\n', '\r'])('names the line of the call where lines end in %j', (ending) => {
  const page = ['# Steps', '', 'Run `./scripts/a.py`.'].join(ending);
  const files = tea('Read `steps.md`.', { 'steps.md': page, 'scripts/a.py': 'print()\n' });
  expect(findings(files)).toMatchObject([{ message: expect.stringContaining('`steps.md:3`') }]);
});
