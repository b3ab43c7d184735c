import { describe, expect, test } from 'vitest';
import { problems } from '../../support/memory.js';
import { json, machine, skill } from '../machine.js';

const OWN = '.opencode/skills';
const PERSONAL = '~/.config/opencode/opencode.json';

describe('permissions', () => {
  const three = { ...skill(OWN, 'reap'), ...skill(OWN, 'sow-oats'), ...skill(OWN, 'sow-rye') };
  const rules = (value: unknown) => ({ permission: { skill: value } });
  const listed = (files: object) => machine('opencode', { ...three, ...files }).names();

  test.each([
    [{ reap: 'deny' }, ['sow-oats', 'sow-rye']],
    [{ 'sow-*': 'deny' }, ['reap']],
    [{ 'sow-???': 'deny' }, ['reap', 'sow-oats']],
    [{ sow: 'deny', 'r.ap': 'deny' }, ['reap', 'sow-oats', 'sow-rye']],
    [{ '*': 'ask' }, ['reap', 'sow-oats', 'sow-rye']],
    [{ '*': 'deny', 'sow-rye': 'allow' }, ['sow-rye']],
    [{ 'sow-rye': 'allow', 'sow-*': 'deny' }, ['reap']],
    ['deny', []],
  ])('%j under `permission.skill` leaves %j', async (value, names) => {
    expect(await listed(json('opencode.json', rules(value)))).toEqual(names);
  });

  test("another tool's do not count", async () => {
    expect(await listed(json('opencode.json', { permission: { bash: 'deny' } }))).toHaveLength(3);
  });

  test.each(['opencode.jsonc', '.opencode/opencode.json', PERSONAL])(
    'are read from %s, with comments',
    async (file) => {
      const text = `// Winter.\n${JSON.stringify(rules({ 'sow-*': 'deny' }))}`;
      expect(await listed({ [file]: text })).toEqual(['reap']);
    },
  );

  test("the project's beat the user's", async () => {
    const files = {
      ...json(PERSONAL, rules({ reap: 'deny', 'sow-rye': 'deny' })),
      ...json('opencode.json', rules({ reap: 'allow' })),
    };
    expect(await listed(files)).toEqual(['reap', 'sow-oats']);
  });

  test('a denied skill is hidden, and the rule is pointed at', async () => {
    const text = '{\n"permission": { "skill": {\n"reap": "deny"\n} }\n}';
    const repo = machine('opencode', { ...three, 'opencode.json': text });
    expect((await repo.doctor('reap')).skills).toMatchObject([
      {
        status: 'hidden',
        reason: expect.stringContaining('`permission.skill`'),
        remedy: expect.stringContaining('opencode.json:3'),
      },
    ]);
  });
});

describe('`skills.paths`', () => {
  const adding = (path: string, file = 'opencode.json') =>
    json(file, { skills: { paths: [path] } });

  test.each([
    ['opencode.json', 'barn', 'barn'],
    ['opencode.jsonc', './barn', 'barn'],
    ['opencode.json', '~/barn', '~/barn'],
    [PERSONAL, '~/barn', '~/barn'],
  ])('in %s adds %s', async (file, written, root) => {
    const repo = machine('opencode', {
      ...adding(written, file),
      ...skill(`${root}/crops`, 'sow'),
    });
    expect(await repo.paths()).toEqual([`${root}/crops/sow/SKILL.md`]);
  });

  test("joins the project's catalog, and reaches the home only with `--user`", async () => {
    const repo = machine('opencode', {
      ...json('opencode.json', { skills: { paths: ['barn', '~/shed'] } }),
      ...skill(OWN, 'reap'),
      ...skill('barn', 'sow'),
      ...skill('~/shed', 'hoe'),
    });
    const catalog = async (...args: string[]) =>
      (await repo.run(['catalog', '--for', OWN, ...args])).stdout.match(/(?<=<name>)\w+/g);
    expect(await catalog()).toEqual(['reap', 'sow']);
    expect(await catalog('--user')).toEqual(['hoe', 'reap', 'sow']);
  });

  test("holds the folder's skills to what OpenCode loads", () => {
    const files = { ...skill(OWN, 'reap'), ...skill('barn/.loft', 'sow') };
    expect(problems(files)).toEqual([]);
    expect(problems({ ...files, ...adding('barn') })).toEqual([
      'error skill-not-loaded barn/.loft/sow/SKILL.md:1:1',
    ]);
  });
});
