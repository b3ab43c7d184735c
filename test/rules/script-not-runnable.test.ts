import { expect, test } from 'vitest';
import { committed, findings, fixed } from '../support/memory.js';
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
