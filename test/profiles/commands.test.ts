// `list`, `catalog` and `show`, as a user runs them.
import { describe, expect, test } from 'vitest';
import { repository } from '../support/repository.js';
import { bare, config, map } from './support.js';

const pdf = {
  'skills/office/pdf/SKILL.md': map('pdf', { description: 'Merges | splits.', body: '\nGo.\n' }),
  'skills/office/pdf/forms.md': '# Forms\n',
};
const twoRoots = { ...pdf, '.claude/skills/pdf/SKILL.md': bare('Other.', 'Take $0 and $1.') };
const refusal = (pattern: RegExp) => ({
  status: 2,
  stdout: '',
  stderr: expect.stringMatching(pattern),
});

describe('list', () => {
  test('gives JSON with paths from the working folder', async () => {
    const { stdout } = await repository(pdf).run(['list', '--format', 'json'], { cwd: 'skills' });
    expect(JSON.parse(stdout)).toEqual({
      version: 1,
      skills: [
        {
          name: 'pdf',
          description: 'Merges | splits.',
          path: 'office/pdf/SKILL.md',
          layer: 'project',
          shadows: [],
          category: 'office',
        },
      ],
    });
  });

  test('gives a table for a README', async () => {
    expect((await repository(pdf).run(['list', '--format', 'markdown'])).stdout).toBe(
      '| Skill | Description | Layer |\n| --- | --- | --- |\n| [pdf](skills/office/pdf/SKILL.md) | Merges \\| splits. | project |\n',
    );
  });

  test('covers every root, and narrows by path, audience or category', async () => {
    const repo = repository(twoRoots);
    const descriptions = async (...args: string[]) =>
      (await repo.json('list', ...args)).skills.map(({ description }) => description);
    expect(await descriptions()).toEqual(['Other.', 'Merges | splits.']);
    expect(await descriptions('.claude')).toEqual(['Other.']);
    expect(await descriptions('--for', './.claude/skills/')).toEqual(['Other.']);
    expect(await descriptions('--category', 'office')).toEqual(['Merges | splits.']);
  });

  test('says what is overridden, and on stderr what is not loaded', async () => {
    const repo = repository({
      '.neo/skills/plan/SKILL.md': bare('Plans.'),
      '.neo/skills/a/SKILL.md': bare('A.', ''),
    });
    const { status, stdout, stderr } = await repo.run(['list']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^plan +project +Plans\.\n {2}shadows built-in$/m);
    expect(stderr).toContain('1 skill is not loaded: `.neo/skills/a/SKILL.md`');
  });

  test('fails where there is no skill', async () => {
    expect(await repository({ 'a.txt': '' }).run(['list'])).toEqual(refusal(/No skill found/));
  });
});

describe('catalog', () => {
  test('asks which audience, and knows the nearest', async () => {
    const repo = repository(twoRoots);
    expect(await repo.run(['catalog'])).toEqual(refusal(/--for: `\.claude\/skills` or `skills`/));
    expect(await repo.run(['catalog', '--for', 'skils'])).toEqual(refusal(/nearest are `skills`/));
    expect((await repo.run(['catalog', '.claude'])).stdout).toBe('- pdf: Other.\n');
  });

  test('counts a persona as an audience', async () => {
    const repo = repository({ ...pdf, ...config({ audiences: { clerk: { skills: ['pdf'] } } }) });
    expect(await repo.run(['catalog'])).toEqual(refusal(/`skills` or `clerk`/));
  });

  test('uses the first profile', async () => {
    expect((await repository(pdf).run(['catalog', '--profile', 'codex,gemini'])).stdout).toBe(
      '- pdf: Merges | splits. (file: skills/office/pdf/SKILL.md)\n',
    );
  });
});

describe('show', () => {
  test('prints the trimmed body or one file, and nothing else', async () => {
    const repo = repository(pdf);
    expect(await repo.run(['show', 'pdf'])).toEqual({ status: 0, stdout: 'Go.\n', stderr: '' });
    expect((await repo.run(['show', 'pdf', '--resource', './forms.md'])).stdout).toBe('# Forms\n');
    expect(await repo.run(['show', 'pfd'])).toEqual(refusal(/nearest is `pdf`/));
  });

  test('asks for an audience only when the name means several skills', async () => {
    const repo = repository(twoRoots);
    expect(await repo.run(['show', 'pdf'])).toEqual(refusal(/--for/));
    expect(
      (await repo.run(['show', 'pdf', '--for', '.claude/skills', '007', '--', '-x'])).stdout,
    ).toBe('Take 007 and -x.\n');
  });

  test('serves no file from outside the skill', async () => {
    const repo = repository({
      ...pdf,
      'notes.md': 'Private.\n',
      'skills/office/pdf/link.md': '-> ../../../notes.md',
    });
    for (const file of ['../../../notes.md', repo.at('notes.md'), 'link.md'])
      expect(await repo.run(['show', 'pdf', '--resource', file])).toEqual(
        refusal(/no resource|out of the skill/),
      );
  });
});
