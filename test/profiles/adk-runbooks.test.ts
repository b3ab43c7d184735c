import { describe, expect, test } from 'vitest';
import { map } from '../support/memory.js';
import { config, lints, registry } from './support.js';

const MAP = 'skills/triage/sort-alerts/SKILL.md';

/** The keys are on lines 2 to 8 in this order, and `body` starts on line 12. */
function runbook(path: string, keys = {}, body = 'Go.') {
  const [category, name] = path.split('/');
  const fields = Object.entries({
    name,
    description: `Use when asked for ${name}.`,
    category,
    version: '1.0.0',
    type: 'Skill',
    title: '"Skill: A"',
    generated: '{ by: me, at: 2025-12-20T22:04:42-05:00 }',
    ...keys,
  }).filter(([, value]) => value !== undefined);
  const frontmatter = fields.map(([key, value]) => `${key}: ${value}\n`).join('');
  return {
    'skills/registry.py': '',
    [`skills/${path}/SKILL.md`]: `---\n${frontmatter}---\n# Steps\n\n${body}\n`,
  };
}
const alerts = (keys = {}, body = 'Go.') => ({
  ...runbook('common/close_case'),
  ...runbook('triage/sort-alerts', keys, body),
});
const clean = alerts()[MAP];
const persona = (skills?: string[]) => ({
  ...config({ audiences: { tier1: { skills, prompt: 'tier1.md' } } }),
  'tier1.md': 'You triage.\n',
});

describe('frontmatter', () => {
  const schema = (line: number) => [`error frontmatter-schema ${MAP}:${line}`];
  lints(
    'clean, with no version',
    alerts({ version: undefined, metadata: '{ adk_additional_tools: [a] }' }),
    [],
  );
  lints('a wrapped description', alerts({ description: 'Use when alerts\n  pile up.' }), []);
  lints('250 characters', alerts({ description: `Use when ${'x'.repeat(241)}` }), []);
  lints('251 characters', alerts({ description: `Use when ${'x'.repeat(242)}` }), [
    `error description-length ${MAP}:3`,
  ]);
  lints('a trigger that is not first', alerts({ description: 'Sorts. Use when busy.' }), [
    `error description-trigger ${MAP}:3`,
  ]);
  lints('another name', alerts({ name: 'sort_alerts' }), [`error name-matches-directory ${MAP}:2`]);
  lints('another category', alerts({ category: 'hunting' }), schema(4), { says: /`triage`/ });
  lints('another type', alerts({ type: 'Runbook' }), schema(6));
  lints('another title', alerts({ title: 'Sorting' }), schema(7));
  lints('no time of generation', alerts({ generated: '{ by: me }' }), schema(8));
  for (const key of ['name', 'description', 'category', 'type', 'title', 'generated'])
    lints(`no ${key}`, alerts({ [key]: undefined }), schema(1));
  lints('no heading', { ...alerts(), [MAP]: clean.replace('# ', '') }, schema(1));
  lints('bad YAML', alerts({ title: 'Skill: A' }), [`error frontmatter-syntax ${MAP}:7`]);
  lints(
    'no line break after the fence',
    {
      ...alerts(),
      [MAP]: clean.replace(/(?<=\n---)\n.*/s, '').replace('Skill: A', 'Skill: #1'),
    },
    [`error frontmatter-missing ${MAP}:9`],
  );
  lints(
    'no category folder',
    { 'skills/registry.py': '', 'skills/sort-alerts/SKILL.md': clean },
    ['error frontmatter-schema skills/sort-alerts/SKILL.md:4'],
    { says: /belongs in `skills\/triage`/ },
  );
  lints('kebab and snake clash', { ...alerts(), ...runbook('triage/close-case') }, [
    'error name-duplicate skills/triage/close-case/SKILL.md:2',
  ]);
});

describe('references', () => {
  const dead = (line: number) => [`error path-dangling ${MAP}:${line}`];
  lints('a live path', alerts({}, 'Run `skills/common/close_case/SKILL.md`.'), []);
  lints('a dead path', alerts({}, 'Run `skills/common/gone/SKILL.md`.'), dead(12));
  lints(
    'a dead path after a verb of making',
    alerts({}, 'Generate a report using `skills/common/gone/SKILL.md`.'),
    dead(12),
  );
  lints(
    'a dead path in a diagram',
    alerts({}, '```mermaid\nA->>B: Execute skills/common/gone/SKILL.md\n```'),
    dead(13),
  );
  lints('a dead page of the rules bank', alerts({}, 'See `rules-bank/gone.md#top`.'), dead(12));
  for (const path of ['common_steps/enrich.md', 'rb_enrich.md'])
    lints(`the retired ${path}`, alerts({}, `Run \`${path}\`.`), [
      `warning path-dangling ${MAP}:12`,
    ]);
  lints('a variable is prose', alerts({}, 'Take ${CASE_ID} and $1.00.'), []);
  lints(
    'either spelling loads',
    alerts({}, `load_skill("close-case"), load_skill(' sort_alerts')`),
    [],
  );
  lints('a stand-in', alerts({}, 'load_skill("<name>") or load_skill("skill_name")'), []);
  for (const call of ['load_skill("Close-Case")', 'load_skill(skill_name="find-by-name")'])
    lints(call, alerts({}, call), [`error skill-unknown ${MAP}:12`]);
});

describe('`load_skill` under another profile', () => {
  const tea = (body: string) => ({ 'skills/tea/SKILL.md': map('tea', { body }) });
  lints('an instruction', tea('Call `load_skill("milk")`, not `load_skill("tea")`.'), [
    'error skill-unknown skills/tea/SKILL.md:5',
  ]);
  lints('a listing', tea('```python\nload_skill("milk")\n```'), []);
});

describe('personas', () => {
  lints(
    'an unknown name',
    { ...alerts(), ...persona(['sort-alert']) },
    ['error skill-unknown .skillsrc.json:1'],
    { says: /Change it to `sort-alerts`/ },
  );
  lints(
    'a misnamed skill is one finding',
    { ...alerts({ name: 'sort' }), ...persona(['sort-alerts']) },
    [`error name-matches-directory ${MAP}:2`],
  );
  lints(
    'a broken skill is one finding',
    { ...alerts({ title: 'Skill: A' }), ...persona(['sort-alerts']) },
    [`error frontmatter-syntax ${MAP}:7`],
  );
  lints(
    'a prompt may load beyond its list, but not nothing',
    {
      ...alerts(),
      ...persona(['sort-alerts']),
      'tier1.md': 'load_skill("close-case")\nload_skill("gone")\n',
    },
    ['error skill-unknown tier1.md:2'],
  );

  test('a list limits the catalog, and not loading', () => {
    const skills = registry(
      { ...alerts(), ...persona(['sort_alerts', 'gone']) },
      { audience: 'tier1' },
    );
    expect(skills.catalog({ prompt: true })).toBe(
      'You triage.\n\n### Available Skills (Progressive Disclosure)\n\n- **`sort-alerts`**: Use when asked for sort-alerts.',
    );
    expect(skills.load('close-case')).toContain('name: close_case');
  });

  test('no list means all, and an empty one no catalog', () => {
    expect(registry({ ...alerts(), ...persona() }, { audience: 'tier1' }).list()).toHaveLength(2);
    expect(registry({ ...alerts(), ...persona([]) }, { audience: 'tier1' }).catalog()).toBe('');
  });
});

test("the loader's defaults, in order of category and then name", () => {
  const skills = registry({
    ...alerts(),
    'skills/atomic/zip/SKILL.md': '# Zip\n',
    'skills/triage/a/SKILL.md': '---\nname: other\ndescription: "Open\n---\n# A\n',
    'skills/triage/b/SKILL.md': '---\nname: 7\n---\n# B\n',
    'skills/x/y/deep/SKILL.md': '---\ndescription: Deep.\n---\n# Deep\n',
  });
  expect(
    skills.list().map(({ category, name, description }) => [category, name, description]),
  ).toEqual([
    ['atomic', 'zip', 'Skill for zip'],
    ['common', 'close_case', 'Use when asked for close_case.'],
    ['triage', 'a', ''],
    ['triage', 'sort-alerts', 'Use when asked for sort-alerts.'],
    ['y', 'deep', 'Deep.'],
  ]);
});

test('loading gives the whole file, untemplated', () => {
  const files = alerts({}, 'Take ${CASE_ID} and $ARGUMENTS.');
  expect(registry(files).load('sort_alerts', { args: ['a'] })).toBe(files[MAP].trim());
});
