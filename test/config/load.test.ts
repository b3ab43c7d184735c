import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { publishedSchema } from '../../src/project/schemas.js';
import { config, findings, map, open, problems } from '../support/memory.js';
import { repository, TOP } from '../support/repository.js';

const [PDF, OLD] = ['skills/pdf/SKILL.md', 'skills/legacy/old/SKILL.md'];
const broken = {
  [PDF]: map('pdf', { body: '[x](no.md)' }),
  [OLD]: map('old', { body: '[x](no.md)' }),
};
const severities = (files) => findings(files).map(({ severity, file }) => `${severity} ${file}`);
const json = JSON.stringify;
const read = (file: string) => fs.readFileSync(path.join(TOP, file), 'utf8');
const dangling = (severity: string) => ({ rules: { 'link-dangling': severity } });

describe('extends', () => {
  test('later files win, and paths start at the file that names them', () => {
    const files = {
      ...broken,
      ...config({ extends: ['./a.json', 'policy/b.json'] }),
      'a.json': json({ ...dangling('off'), ignore: ['skills/legacy'] }),
      'policy/b.json': json({ extends: './c.json', template: '../templates/skill' }),
      'policy/c.json': json(dangling('warning')),
    };
    expect(severities(files)).toEqual([`warning ${PDF}`]);
    expect(open(files).config.template).toBe('templates/skill');
  });

  test('options are merged one by one, and a severity alone keeps them', () => {
    const files = (rules: object) => ({
      [PDF]: map('pdf', { body: '- Step.\n'.repeat(20) }),
      ...config({ extends: './team.json', rules }),
      'team.json': json({ rules: { 'map-budget': ['warning', { lines: 10 }] } }),
    });
    for (const setting of ['error', ['error', { bytes: 9000 }]])
      expect(severities(files({ 'map-budget': setting }))).toEqual([`error ${PDF}`]);
  });

  test('an installed package is read from disk, even with --staged', async () => {
    const repo = repository({
      ...broken,
      ...config({ extends: '@team/policy' }),
      '.gitignore': 'node_modules\n',
      'node_modules/@team/policy/package.json': json({ main: 'skills.json' }),
      'node_modules/@team/policy/skills.json': json(dangling('off')),
    });
    repo.git('add', '-A');
    expect((await repo.json('lint', '--staged')).summary).toMatchObject({ skills: 2, errors: 0 });
  });

  test('skillsrc:strict finds what the defaults let pass', () => {
    const body = `[x](#nowhere)\n\n${'- Step.\n'.repeat(160)}`;
    const files = { [PDF]: map('pdf', { description: 'A PDF toolkit.', body }) };
    const rules = (found: string[]) => found.map((problem) => problem.replace(/ \S+$/, ''));
    expect(rules(problems(files))).toEqual(['warning link-anchor']);
    expect(rules(problems({ ...files, ...config({ extends: 'skillsrc:strict' }) })).sort()).toEqual(
      [
        'error link-anchor',
        'warning description-trigger',
        'warning map-budget',
        'warning map-without-atlas',
      ],
    );
  });
});

describe('overrides', () => {
  const off = (...files: string[]) => ({ files, ...dangling('off') });

  test.each([['skills/legacy/**'], ['./skills/legacy/'], ['**/old'], ['skills/**', '!skills/pdf']])(
    '%s covers a folder',
    (...globs) => {
      expect(severities({ ...broken, ...config({ overrides: [off(...globs)] }) })).toEqual([
        `error ${PDF}`,
      ]);
    },
  );

  test('an inherited one beats `rules`, and a later one beats that', () => {
    const files = {
      ...broken,
      'team.json': json({ overrides: [off('skills')] }),
      ...config({
        extends: './team.json',
        ...dangling('error'),
        overrides: [{ files: [PDF], ...dangling('warning') }],
      }),
    };
    expect(severities(files)).toEqual([`warning ${PDF}`]);
  });

  test('one Atlas file can have its own options', () => {
    const rules = { 'atlas-budget': ['error', { fileBytes: 5 }] };
    const files = {
      [PDF]: map('pdf', { body: '[a](a.md) [b](b.md)' }),
      'skills/pdf/a.md': 'Some text.\n',
      'skills/pdf/b.md': 'More text.\n',
      ...config({ overrides: [{ files: ['**/b.md'], rules }] }),
    };
    expect(severities(files)).toEqual(['error skills/pdf/b.md']);
  });
});

test.each([
  ['{\n  "rule": {} }', '.skillsrc.json:2:3: Unknown key `rule`; did you mean `rules`?'],
  [json({ rules: { 'link-dangeling': 'off' } }), 'did you mean `link-dangling`?'],
  [json({ overrides: [{ files: ['a'], rules: { 'map-budgte': 'off' } }] }), '`map-budget`?'],
  [json({ rules: { 'map-budget': ['error', { line: 3 }] } }), 'did you mean `lines`?'],
  [json({ rules: { 'map-budget': ['error', { lines: -1 }] } }), '`lines` must be >= 0'],
  [json(dangling('warn')), '`warning` or `error`'],
  [json({ profiles: ['codx'] }), 'did you mean `codex`?'],
  [json({ profiles: 'codex' }), /must be a list, but is `codex`$/],
  [json({ extends: 'skillsrc:strickt' }), 'did you mean `skillsrc:strict`?'],
  [json({ extends: 'strict' }), 'a preset (`skillsrc:strict`)'],
  [json({ extends: './skills' }), '.skillsrc.json:1:12: Cannot extend `./skills`'],
  [json({ extends: './.skillsrc.json' }), 'leads back to this file'],
  [json({ frontmatter: { require: ['owner'] } }), 'did you mean `required`?'],
  [json({ frontmatter: { type: 'objekt' } }), 'not a usable JSON Schema'],
  [json({ frontmatter: { $schema: 'https://json-schema.org/draft/2020-12/schema' } }), 'draft-07'],
  ['{ “rules”: {} }', 'curly quote'],
  ['', 'empty'],
])('%s is refused, with its cause', (text, cause) => {
  expect(() => findings({ ...broken, '.skillsrc.json': text })).toThrow(cause);
});

test.each(['utf8', 'utf16le'])(
  'comments, a last comma, CRLF and a BOM are read in %s',
  (encoding) => {
    const text = '\ufeff{\r\n  // Ours.\r\n  "rules": { "link-dangling": "off", },\r\n}\r\n';
    expect(problems({ ...broken, '.skillsrc.json': Buffer.from(text, encoding) })).toEqual([]);
  },
);

describe('the published schema', () => {
  const fits = new Ajv({ strict: false, logger: false }).compile(publishedSchema);

  test.each([
    ['.skillsrc.example.json', read('.skillsrc.example.json')],
    ['the stored sample', read('fixtures/stored/v1/.skillsrc.json')],
    ['the manual', /```jsonc\n([^`]+)/.exec(read('docs/configuration.md'))[1]],
  ])('accepts %s', (_, text) => {
    expect(fits(parse(text)), json(fits.errors)).toBe(true);
  });

  test('knows the rules and their options', () => {
    expect(fits({ rules: { 'house/any': 'off' } })).toBe(true);
    expect(fits({ rules: { 'link-dangeling': 'off' } })).toBe(false);
    expect(fits({ rules: { 'map-budget': ['error', { line: 3 }] } })).toBe(false);
  });

  test('has no key that the manual leaves out', () => {
    for (const key of Object.keys(publishedSchema.properties))
      expect(read('docs/configuration.md')).toContain(`| \`${key}\``);
  });
});

test('the example can be copied into a project as it is', () => {
  const files = { [PDF]: map('pdf', { extra: 'owner: 7' }) };
  expect(problems({ ...files, '.skillsrc.json': read('.skillsrc.example.json') })).toEqual([
    `error frontmatter-schema ${PDF}:4:8`,
  ]);
});
