import { expect, test } from 'vitest';
import { skill } from '../../profiles/machine.js';
import { repository } from '../../support/repository.js';

const SOUND = skill('.claude/skills', 'till');

/** The section, unwrapped. */
const elsewhere = (stdout: string) => /^Elsewhere[^]*?\n\n/m.exec(stdout)?.[0].replace(/\s+/g, ' ');

test('skills that no harness reads are told of together, and fail nothing', async () => {
  const repo = repository({ ...SOUND, ...skill('skills', 'reap'), ...skill('skills', 'sow') });
  const { status, stdout } = await repo.run(['doctor']);
  expect(status).toBe(0);
  expect(elsewhere(stdout)).toMatch(/^Elsewhere 2 skills .*reap.*sow.*→ .*`\.claude\/skills`/);
  expect(elsewhere(stdout)?.match(/Claude Code does not look in `skills`/g)).toHaveLength(1);
});

test('there is no such section where each skill has a reader', async () => {
  const repo = repository({ ...SOUND, ...skill('.gemini/skills', 'sow') });
  const { stdout } = await repo.run(['doctor']);
  expect(stdout).toContain('Gemini CLI');
  expect(stdout).not.toContain('Elsewhere');
});

test('of many folders the fullest comes first, and JSON has all', async () => {
  const folders = ['attic', 'barn', 'cellar', 'loft', 'shed'];
  const repo = repository(
    Object.assign(
      { ...SOUND, ...skill('shed', 'sow') },
      ...folders.map((folder) => skill(folder, `tidy-${folder}`)),
    ),
  );
  const text = elsewhere((await repo.run(['doctor'])).stdout) ?? '';
  const shown = text.match(/(?<=look in `)\w+/g) ?? [];
  expect(shown[0]).toBe('shed');
  expect(text).toMatch(`${folders.length - shown.length} more`);
  expect(text).toContain('--format json');
  expect((await repo.json('doctor')).unread).toHaveLength(6);
});

test("a package's root is elsewhere, until the harness starts in that package", async () => {
  const repo = repository({ ...SOUND, ...skill('app/.claude/skills', 'sow') });
  expect((await repo.json('doctor')).unread).toMatchObject([
    { path: 'app/.claude/skills/sow/SKILL.md', reason: expect.stringContaining('`app`') },
  ]);
  const { stdout } = await repo.run(['doctor', '--format', 'json'], { cwd: 'app' });
  expect(JSON.parse(stdout).unread).toEqual([]);
});

test("Cline does not read a package's root even from there", async () => {
  const repo = repository({
    ...skill('.cline/skills', 'till'),
    ...skill('app/.cline/skills', 'sow'),
  });
  const { stdout } = await repo.run(['doctor', '--format', 'json'], { cwd: 'app' });
  expect(JSON.parse(stdout).unread).toMatchObject([
    { name: 'sow', reason: expect.stringMatching(/Cline .*top of the repository/) },
  ]);
});
