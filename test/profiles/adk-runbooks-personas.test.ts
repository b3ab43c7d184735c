import { expect, test } from 'vitest';
import { findings, map, open } from '../support/memory.js';
import { repository } from '../support/repository.js';

const AGENT = 'agents/night/agent.py';
const CALL = 'load_persona_with_skills_catalog';
const project = (...lines: string[]) => ({
  'skills/registry.py': '',
  'skills/triage/sort-alerts/SKILL.md': map('sort-alerts'),
  'skills/triage/close-case/SKILL.md': map('close-case'),
  'personas/night.md': 'Work nights.\n',
  [AGENT]: [`from tools import ${CALL}`, ...lines].join('\n'),
});
const personaOf = (...lines: string[]) =>
  open(project(...lines)).workspace.audiences.find(({ name }) => name === 'agents/night');
const seenBy = (...lines: string[]) =>
  personaOf(...lines)?.members.map(({ listing }) => listing.name);

test.each([
  [['skills = [', '  "sort_alerts",  # "close-case"', ']', `${CALL}(path, skill_names=skills)`]],
  [["own: list[str] = ['sort-alerts']", `${CALL}(`, '  str(path),', '  own,', ')']],
  [[`${CALL}(path, skill_names=("sort-alerts",))`]],
  [
    [
      '"{3}',
      'skills = ["close-case"]',
      '"{3}',
      'skills = ["sort-alerts"]',
      `${CALL}(p, skills)`,
    ].map((line) => line.replace('"{3}', '"'.repeat(3))),
  ],
  [['skills = ["sort-alerts"]\r', `${CALL}(p, skills)\r`]],
])('a literal list is read: %j', (lines) => {
  expect(seenBy(...lines)).toEqual(['sort-alerts']);
});

test.each([`${CALL}(path)`, `${CALL}(path, skill_names=None)`])('%s sees every skill', (call) => {
  expect(seenBy(call)).toEqual(['close-case', 'sort-alerts']);
});

test.each([
  'skills = common + ["a"]',
  'skills = ["a"] + ["b"]',
  'skills = [f"{a}"]',
  'skills = [name for name in names]',
  'skills = ["a"]\nskills.append("b")',
  'skills = ["a"]\nif late:\n  skills += ["b"]',
  'from shared import skills',
])('a computed list gives no audience: %j', (code) => {
  expect(personaOf(code, `${CALL}(path, skill_names=skills)`)).toBeUndefined();
});

test('a call in a comment gives none', () => {
  expect(personaOf(`# ${CALL}(path)`)).toBeUndefined();
});

test('the persona file is its prompt, if it is there', () => {
  const prompt = (name: string) =>
    personaOf(`path = (BASE_DIR / "../../personas/${name}.md").resolve()`, `${CALL}(str(path))`)
      .brief?.path;
  expect([prompt('night'), prompt('day')]).toEqual(['personas/night.md', undefined]);
});

test('an unknown name is reported on its line', () => {
  const found = findings(project('skills = [', '"sort-alert",', ']', `${CALL}(p, skills)`));
  expect(found.filter(({ rule }) => rule === 'skill-unknown')).toMatchObject([
    { file: AGENT, line: 3, severity: 'error', help: 'Change it to `sort-alerts`' },
  ]);
});

test('rename follows a list, and remove is stopped by one', async () => {
  const repo = repository(project("skills = ['sort_alerts']", `${CALL}(p, skills)`));
  repo.commit();
  expect(await repo.run(['remove', 'sort-alerts'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(AGENT),
  });
  expect((await repo.run(['rename', 'sort-alerts', 'rank-alerts'])).status).toBe(0);
  expect(repo.read(AGENT)).toContain("skills = ['rank_alerts']");
});
