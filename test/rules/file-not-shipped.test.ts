import { expect, test } from 'vitest';
import { committed, findings, map } from '../support/memory.js';
import { tea } from '../support/one-rule.js';
import { repository } from '../support/repository.js';

const found = (files, pattern: string, file = '.gitignore') =>
  findings(committed({ ...files, [file]: `${pattern}\n` })).filter(
    ({ rule }) => rule === 'file-not-shipped',
  );
const beside = (name: string) => ({ ...tea('Brew.'), [`skills/${name}/SKILL.md`]: map(name) });

test.each([
  [beside('debug'), '[Dd]ebug/', 'skills/debug/SKILL.md'],
  [tea('Read `data/kinds.csv`.', { 'data/kinds.csv': 'x' }), '*.csv', 'skills/tea/data/kinds.csv'],
  [tea('Read [it](lib/a.md).', { 'lib/a.md': 'x' }), 'lib/', 'skills/tea/lib/a.md'],
])('case %#: the line that the help gives takes the file back', async (files, pattern, file) => {
  const repo = repository({ ...files, '.gitignore': `${pattern}\n` });
  repo.commit();
  const { findings: all } = await repo.json('lint');
  expect(all).toMatchObject([{ rule: 'file-not-shipped', file }]);
  repo.write({ '.gitignore': `${pattern}\n${/`(!.*?)`/.exec(all[0].help)![1]}\n` });
  repo.commit();
  expect(repo.git('ls-files')).toContain(file);
});

test.each(['/skills/my-notes/', 'my-notes/', 'my-*'])(
  'takes %s to be meant for the skill',
  (pattern) => {
    expect(found(beside('my-notes'), pattern)).toEqual([]);
  },
);

test("takes a root's own ignore file to be meant", () => {
  expect(found(beside('build'), 'build/', 'skills/.gitignore')).toEqual([]);
});

test.each([
  ['Brew.', 'data/a.csv', '*.csv'],
  ['Save it to `data/a.csv`.', 'data/a.csv', '*.csv'],
  ['Read `config.json`.', 'config.json', 'config.json'],
  ['Read `notes.local.md`.', 'notes.local.md', '*.local.md'],
  ['Run `npm run build`, then `node dist/a.js`.', 'dist/a.js', 'dist/'],
])('accepts %j', (body, name, pattern) => {
  expect(found(tea(body, { [name]: 'x' }), pattern)).toEqual([]);
});
