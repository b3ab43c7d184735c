import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { config, type Files, map } from '../../support/memory.js';
import { repository } from '../../support/repository.js';

const MAP = 'skills/pdf/SKILL.md';

function library(more: Files = {}) {
  const repo = repository({
    [MAP]: map('pdf'),
    'skills/pdf/run.sh': 'true\n',
    'skills/b/SKILL.md': map('b'),
    ...more,
  });
  repo.commit();
  return repo;
}

describe('refuses, and --force goes on', () => {
  test.each<[string, Files]>([
    ['skills/b/SKILL.md:5', { 'skills/b/SKILL.md': map('b', { body: '[a](../pdf/SKILL.md)' }) }],
    ['AGENTS.md:2', { 'AGENTS.md': 'First.\nCall load_skill("pdf").\n' }],
    ['Makefile:2', { Makefile: 'all:\n\tsh skills/pdf/run.sh\n' }],
    [
      'README.md:1',
      {
        '.claude/skills/pdf': '-> ../../skills/pdf',
        'README.md': '[a](.claude/skills/pdf/run.sh)\n',
      },
    ],
    ['skills/b/run.sh (a symbolic link)', { 'skills/b/run.sh': '-> ../pdf/run.sh' }],
    ['.skillsrc.json:1', config({ audiences: { a: { prompt: MAP } } })],
    ['skills/pdf/sub/SKILL.md', { 'skills/pdf/sub/SKILL.md': map('sub') }],
    ['skills/pdf/.env', { '.gitignore': '.env\n', 'skills/pdf/.env': 'KEY=1\n' }],
  ])('%s', async (reason, files) => {
    const repo = library(files);
    const { status, stderr } = await repo.run(['remove', 'pdf']);
    expect([status, stderr, repo.exists(MAP)]).toEqual([
      2,
      expect.stringContaining(`  ${reason}\n`),
      true,
    ]);
    expect((await repo.run(['remove', 'pdf', '--force'])).status).toBe(0);
    expect(repo.exists('skills/pdf')).toBe(false);
  });
});

test('a changelog, a pattern, a bare word and a cache do not stop it', async () => {
  const repo = library({
    'CHANGELOG.md': 'Added [it](skills/pdf/SKILL.md).\n',
    CODEOWNERS: '/skills/pdf/ @docs\n',
    'README.md': 'Try `pdf`.\n',
    ...config({ overrides: [{ files: ['skills/pdf/**'], rules: {} }] }),
  });
  repo.write({ 'skills/pdf/__pycache__/a.pyc': 'x' });
  await repo.run(['remove', 'pdf', '--dry-run']);
  expect(repo.exists(MAP)).toBe(true);
  expect((await repo.run(['remove', 'pdf'])).stdout).toBe(`Removed \`pdf\`:
  deleted  skills/pdf
Check 3 lines left unchanged that may mean the skill:
  .skillsrc.json:1
  CODEOWNERS:1
  README.md:1
`);
});

test('its mirrors and entries go with it', async () => {
  const audiences = (...lines: string[]) =>
    `{ "audiences": { "a": { "skills": [\n${lines.join('\n')}\n] } } }\n`;
  const marketplace = (...plugins: object[]) =>
    JSON.stringify({ name: 'm', owner: { name: 'o' }, plugins }, null, 2);
  const both = { name: 'all', source: './', skills: ['./skills/b', './skills/pdf'] };
  const repo = library({
    [MAP]: map('pdf', { body: '[a](gone.md)' }),
    '.gitignore': '.cursor/\n',
    '.claude/skills/pdf': '-> ../../skills/pdf',
    '.cursor/skills/pdf': '-> ../../skills/pdf',
    '.github/skills/pdf/SKILL.md': '-> ../../../skills/pdf/SKILL.md',
    '.skillsrc.json': audiences('"b", // Ours', '"pdf"'),
    '.claude-plugin/marketplace.json': marketplace({ name: 'one', source: './skills/pdf' }, both, {
      name: 'only',
      source: './',
      skills: ['./skills/pdf'],
    }),
  });
  await repo.run(['lint', '--update-baseline']);
  await repo.run(['approve']);
  expect((await repo.run(['remove', 'pdf'])).stderr).toBe('');

  expect(
    ['.claude', '.cursor', '.github'].flatMap((dir) => fs.readdirSync(repo.at(`${dir}/skills`))),
  ).toEqual([]);
  expect(repo.read('.skillsrc.json')).toBe(audiences('"b" // Ours'));
  expect(repo.read('.claude-plugin/marketplace.json')).toBe(
    marketplace({ ...both, skills: ['./skills/b'] }),
  );
  expect(repo.read('.skills-baseline.json') + repo.read('.skills-approved.json')).not.toContain(
    'pdf',
  );
  expect(await repo.problems()).toEqual([]);
});

test('so does a listed folder that it leaves empty, in a manifest as Windows saves it', async () => {
  const manifest = (rest: string) => `\ufeff{\r\n  "name": "p"${rest}\r\n}\r\n`;
  const FILE = 'p/.claude-plugin/plugin.json';
  const repo = library({
    [FILE]: manifest(',\r\n  "skills": "./skills"'),
    'p/skills/x/SKILL.md': map('x'),
  });
  expect((await repo.run(['remove', 'x'])).stderr).toBe('');
  expect(repo.read(FILE)).toBe(manifest(''));
});

test('a row in a manifest goes too', async () => {
  const repo = repository();
  for (const name of ['pdf', 'b'])
    await repo.run(['new', name, '--profile', 'neomjs', '--description', `Use when ${name}.`]);
  repo.commit();
  expect((await repo.run(['remove', 'pdf'])).stderr).toBe('');
  expect(Object.keys(JSON.parse(repo.read('.agents/skills/skills.manifest.json')).skills)).toEqual([
    'b',
  ]);
});

test.each(['.claude/skills/pdf', 'skills/pdf/run.sh'])(
  '%s does not stand for the whole skill',
  async (path) => {
    const repo = library({ '.claude/skills/pdf': '-> ../../skills/pdf' });
    expect((await repo.run(['remove', path, '--force'])).stderr).toContain('give `skills/pdf`');
    expect(repo.exists(MAP)).toBe(true);
  },
);

test('outside a repository nothing can be brought back', async () => {
  const repo = library();
  repo.remove('.git');
  expect((await repo.run(['remove', 'pdf'])).stderr).toContain(`  ${MAP}`);
});
