import { describe, expect, test } from 'vitest';
import { json, machine, skill } from '../machine.js';

const SETTINGS = '~/.openclaw/openclaw.json';
const ELSEWHERE = process.platform === 'linux' ? 'darwin' : 'linux';
const ABSENT = 'no-such-plough';

const needing = (needs: object, key = 'openclaw') =>
  skill('skills', 'sow', { extra: `metadata: ${JSON.stringify({ [key]: needs })}` });
const entry = (value: object, key = 'sow') => ({ skills: { entries: { [key]: value } } });

describe('what a skill needs', () => {
  const row = async (needs: object, settings: object, env = {}) => {
    const files = { ...needing(needs), ...json(SETTINGS, settings) };
    return (await machine('openclaw', files, env).doctor()).skills[0];
  };

  test.each([
    [{ os: [ELSEWHERE] }, {}, ELSEWHERE],
    [{ requires: { bins: ['git', ABSENT] } }, {}, ABSENT],
    [{ requires: { anyBins: [ABSENT, 'no-such-hoe'] } }, {}, ABSENT],
    [{ requires: { env: ['FIELD'] } }, {}, 'FIELD'],
    [{ requires: { env: ['FIELD'] } }, entry({ apiKey: 'north' }), 'FIELD'],
    [{ requires: { env: ['FIELD'] } }, entry({ env: { FIELD: 'north' } }, 'reap'), 'FIELD'],
    [{ requires: { config: ['farm.open'] } }, {}, 'farm.open'],
    [{ requires: { config: ['farm.open'] } }, { farm: { open: false } }, 'farm.open'],
  ])('%j is unmet with the settings %j', async (needs, settings, lack) => {
    expect(await row(needs, settings)).toMatchObject({
      status: 'hidden',
      reason: expect.stringContaining(`\`${lack}\``),
    });
  });

  test.each([
    [{ os: [ELSEWHERE, process.platform] }, {}],
    [{ requires: { bins: ['git'] } }, {}],
    [{ requires: { anyBins: [ABSENT, 'git'] } }, {}],
    [{ requires: { env: ['FIELD'] } }, entry({ env: { FIELD: 'north' } })],
    [{ requires: { env: ['FIELD'] }, primaryEnv: 'FIELD' }, entry({ apiKey: 'north' })],
    [{ requires: { config: ['farm.open'] } }, { farm: { open: true } }],
    [{ requires: { bins: [ABSENT] }, always: true }, {}],
  ])('%j is met with the settings %j', async (needs, settings) => {
    expect(await row(needs, settings)).toMatchObject({ status: 'listed' });
  });

  test('a variable may come from the environment', async () => {
    const needs = { requires: { env: ['FIELD'] } };
    expect(await row(needs, {}, { FIELD: 'north' })).toMatchObject({ status: 'listed' });
  });

  test("is tested with no settings file, and under the program's earlier name", async () => {
    const files = needing({ os: [ELSEWHERE] }, 'clawdbot');
    expect(await machine('openclaw', files).statuses()).toEqual({ sow: 'hidden' });
  });

  test('is tested by `list` only with `--user`', async () => {
    const repo = machine('openclaw', needing({ requires: { bins: [ABSENT] } }));
    const hidden = async (...args: string[]) =>
      (await repo.json('list', '--profile=openclaw', ...args)).skills.map((each) => !!each.hidden);
    expect([await hidden(), await hidden('--user')]).toEqual([[false], [true]]);
  });
});

describe('the settings', () => {
  const two = { ...skill('skills', 'sow'), ...skill('skills', 'reap') };

  test('turn a skill off under `skills.entries`, and may have comments', async () => {
    const text = `// Winter.
{ skills: { entries: { sow: { enabled: false }, reap: { enabled: true }, } } }`;
    expect(await machine('openclaw', { ...two, [SETTINGS]: text }).statuses()).toEqual({
      sow: 'hidden',
      reap: 'listed',
    });
  });

  test('are reported if they do not parse', async () => {
    const files = { ...two, [SETTINGS]: '{\n  skills: {},\n  = \n}' };
    expect((await machine('openclaw', files).doctor()).faults).toMatchObject([
      { remedy: expect.stringContaining(`${SETTINGS}:3`) },
    ]);
  });

  test('add roots, which yield to the usual ones', async () => {
    const repo = machine('openclaw', {
      ...json(SETTINGS, { skills: { load: { extraDirs: ['~/barn'] } } }),
      ...skill('~/barn', 'sow'),
      ...skill('~/barn', 'reap'),
      ...skill('~/.openclaw/skills', 'sow'),
    });
    expect(await repo.paths()).toEqual(['~/.openclaw/skills/sow/SKILL.md', '~/barn/reap/SKILL.md']);
  });

  test.each([
    ['~/farm', { agents: { defaults: { workspace: '~/farm' } } }],
    ['~/.openclaw/workspace', {}],
  ])('with the workspace in %s, the working folder is not read', async (workspace, settings) => {
    const files = { ...two, ...json(SETTINGS, settings), ...skill(`${workspace}/skills`, 'till') };
    expect(await machine('openclaw', files).names()).toEqual(['till']);
  });
});
