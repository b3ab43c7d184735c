import { describe, expect, test } from 'vitest';
import { json, machine, skill } from '../machine.js';

const [PROJECT, PERSONAL] = ['.pi/settings.json', '~/.pi/agent/settings.json'];
const three = (root: string) => ({
  ...skill(root, 'reap'),
  ...skill(root, 'sow-oats'),
  ...skill(root, 'sow-rye'),
});

describe('`skills`', () => {
  test.each([
    [PROJECT, '../barn', 'barn'],
    [PROJECT, '~/barn', '~/barn'],
    [PERSONAL, 'barn', '~/.pi/agent/barn'],
  ])('in %s adds %s, which is %s', async (file, written, root) => {
    const repo = machine('pi', { ...json(file, { skills: [written] }), ...skill(root, 'sow') });
    expect(await repo.paths()).toEqual([`${root}/sow/SKILL.md`]);
  });

  test.each([
    [[], []],
    [['!reap'], ['reap']],
    [['!sow-*'], ['sow-oats', 'sow-rye']],
    [['!skills/sow-*/SKILL.md'], ['sow-oats', 'sow-rye']],
    [['!sow-*', '+skills/sow-rye'], ['sow-oats']],
    [['+skills/sow-rye/SKILL.md', '!sow-*'], ['sow-oats']],
    [['-skills/reap'], ['reap']],
    [['-skills/sow-*'], []],
    [['-skills/reap', '+skills/reap'], ['reap']],
  ])('with %j turns off %j', async (skills, off) => {
    const repo = machine('pi', { ...json(PROJECT, { skills }), ...three('.pi/skills') });
    const status = (name: string) => [name, off.includes(name) ? 'hidden' : 'listed'];
    expect(await repo.statuses()).toEqual(
      Object.fromEntries(['reap', 'sow-oats', 'sow-rye'].map(status)),
    );
  });

  test("of the user turns off the user's skills", async () => {
    const files = { ...json(PERSONAL, { skills: ['!sow-*'] }), ...three('~/.pi/agent/skills') };
    expect(await machine('pi', files).names()).toEqual(['reap']);
  });
});

describe('`packages`', () => {
  test.each([
    ['../farm', 'farm'],
    [{ source: '../farm' }, 'farm'],
    ['npm:farm', '.pi/npm/node_modules/farm'],
    ['npm:@acme/farm@1.2.0', '.pi/npm/node_modules/@acme/farm'],
    ['git:example.test/acme/farm@v1', '.pi/git/example.test/acme/farm'],
    ['git:git@example.test:acme/farm.git', '.pi/git/example.test/acme/farm'],
    ['https://example.test/acme/farm', '.pi/git/example.test/acme/farm'],
  ])('finds %j in %s', async (source, dir) => {
    const files = { ...json(PROJECT, { packages: [source] }), ...skill(`${dir}/skills`, 'sow') };
    expect(await machine('pi', files).paths()).toEqual([`${dir}/skills/sow/SKILL.md`]);
  });

  test.each([
    [undefined, ['usual']],
    [{ skills: ['./more'] }, ['named']],
    [{ skills: ['./more/*', './skills'] }, ['named', 'usual']],
    [{ extensions: ['./index.js'] }, []],
  ])('with %j under `pi` in `package.json` loads %j', async (pi, names) => {
    const repo = machine('pi', {
      ...json(PERSONAL, { packages: ['~/farm'] }),
      ...json('~/farm/package.json', { name: 'farm', pi }),
      ...skill('~/farm/skills', 'usual'),
      ...skill('~/farm/more', 'named'),
    });
    expect(await repo.names()).toEqual(names);
  });

  test.each([
    [undefined, ['reap', 'sow-oats', 'sow-rye']],
    [[], []],
    [['skills/sow-*'], ['sow-oats', 'sow-rye']],
    [['!sow-*'], ['reap']],
    [['sow-*', '!sow-rye'], ['sow-oats']],
    [
      ['reap', '+skills/sow-rye'],
      ['reap', 'sow-rye'],
    ],
    [['-skills/reap'], ['sow-oats', 'sow-rye']],
  ])('filtered by %j loads %j', async (skills, names) => {
    const packages = [{ source: '~/farm', skills }];
    const repo = machine('pi', { ...json(PERSONAL, { packages }), ...three('~/farm/skills') });
    expect(await repo.names()).toEqual(names);
  });
});

test.each(['.gitignore', '.ignore', '.fdignore'])('%s in the root stops a skill', async (file) => {
  const repo = machine('pi', { ...three('.pi/skills'), [`.pi/skills/${file}`]: 'sow-*/\n' });
  expect(await repo.names()).toEqual(['reap']);
});

test("the project's `.gitignore` stops none", async () => {
  const repo = machine('pi', { ...three('.pi/skills'), '.gitignore': 'sow-*/\n' });
  expect(await repo.names()).toEqual(['reap', 'sow-oats', 'sow-rye']);
});
