import { expect, test } from 'vitest';
import { committed, findings } from '../support/memory.js';
import { tea } from '../support/one-rule.js';

const holding = (...names: string[]) =>
  tea('Brew.', Object.fromEntries(names.map((name) => [name, 'x\n'])));
const messages = (source) =>
  findings(source).flatMap(({ rule, message }) => (rule === 'file-stray' ? message : []));

test.each([
  '.env',
  'scripts/.env.local',
  '.DS_Store',
  'a.md~',
  'node_modules/a/index.js',
  '.venv/pyvenv.cfg',
])('reports %s', (name) => {
  expect(messages(committed(holding(name)))).toHaveLength(1);
});

test('reports a cache once', () => {
  expect(messages(committed(holding('__pycache__/a.pyc', '__pycache__/b.pyc')))).toEqual([
    'Git ships the generated file `__pycache__/a.pyc` and 1 more file like it with the skill',
  ]);
});

test.each([
  '.env.example',
  'templates/app/.env',
  'dev.env.md',
  '.gitkeep',
  'references/venv/setup.md',
  'assets/app/.idea/a.xml',
  'evals/a.py.orig',
])('accepts %s', (name) => {
  expect(messages(committed(holding(name)))).toEqual([]);
});

test('is quiet about what git does not track', () => {
  expect(messages(holding('.env'))).toEqual([]);
  expect(
    messages(
      committed({ ...holding('.env', 'node_modules/a'), '.gitignore': '.env\nnode_modules\n' }),
    ),
  ).toEqual([]);
});
