import { describe, expect, test } from 'vitest';
import { json, machine, skill } from '../machine.js';

const SETTINGS = '~/.copilot/settings.json';

test('`disabledSkills` turns a skill off, in a file with comments', async () => {
  const repo = machine('copilot', {
    [SETTINGS]: '// Winter.\n{ "disabledSkills": ["sow"] }',
    ...skill('.github/skills', 'sow'),
    ...skill('.github/skills', 'sow-rye'),
  });
  expect(await repo.statuses()).toEqual({ sow: 'hidden', 'sow-rye': 'listed' });
});

test('`skillDirectories` adds roots', async () => {
  const repo = machine('copilot', { ...skill('~/barn', 'sow'), ...skill('~/shed', 'reap') });
  repo.write(json(SETTINGS, { skillDirectories: [repo.at('~/barn')] }));
  expect(await repo.statuses()).toEqual({ sow: 'listed' });
});

test('`COPILOT_HOME` moves the settings', async () => {
  const repo = machine('copilot', {
    ...json(SETTINGS, { disabledSkills: ['sow'] }),
    ...json('~/moved/settings.json', { disabledSkills: ['reap'] }),
    ...skill('.github/skills', 'sow'),
    ...skill('.github/skills', 'reap'),
  });
  const env = { COPILOT_HOME: repo.at('~/moved') };
  const { stdout } = await repo.run(['catalog', '--user', '--profile=copilot'], { env });
  expect(stdout.match(/(?<=<name>)\w+/g)).toEqual(['sow']);
});

describe('a plugin of a marketplace that is a local folder', () => {
  function withMarket(enabledPlugins: object, files = {}, folder = '.claude-plugin') {
    const plugins = ['dairy', 'farm'].map((name) => ({ name, source: `./${name}` }));
    const repo = machine('copilot', {
      ...json(`~/market/${folder}/marketplace.json`, { name: 'acme', plugins }),
      ...skill('~/market/farm/skills', 'sow'),
      ...skill('~/market/dairy/skills', 'milk'),
      ...files,
    });
    const source = { source: 'directory', path: repo.at('~/market') };
    repo.write(json(SETTINGS, { enabledPlugins, extraKnownMarketplaces: { acme: { source } } }));
    return repo;
  }
  const ON = { 'farm@acme': true };

  test.each(['.claude-plugin', '.github/plugin'])('is read in place, by %s', async (folder) => {
    expect(await withMarket(ON, {}, folder).paths()).toEqual(['~/market/farm/skills/sow/SKILL.md']);
  });

  test.each([{}, { 'farm@acme': false }, { 'farm@other': true }, { 'mill@acme': true }])(
    'is not read with %j',
    async (enabled) => {
      expect(await withMarket(enabled).paths()).toEqual([]);
    },
  );

  test('has the skills that its manifest names', async () => {
    const repo = withMarket(ON, {
      ...json('~/market/farm/.claude-plugin/plugin.json', { name: 'farm', skills: ['./more'] }),
      ...skill('~/market/farm/more', 'reap'),
    });
    expect(await repo.paths()).toContain('~/market/farm/more/reap/SKILL.md');
  });

  test.each(['.github/skills', '~/.agents/skills'])('yields to %s', async (root) => {
    const repo = withMarket(ON, skill(root, 'sow'));
    expect(await repo.paths()).toEqual([`${root}/sow/SKILL.md`]);
    expect(await repo.paths('shadowed')).toEqual(['~/market/farm/skills/sow/SKILL.md']);
  });
});

test('an installed plugin is read from its copy while it is enabled', async () => {
  const store = '~/.copilot/installed-plugins/acme';
  const repo = machine('copilot', {
    ...skill(`${store}/farm/skills`, 'sow'),
    ...skill(`${store}/dairy/skills`, 'milk'),
  });
  const installedPlugins = [
    { name: 'farm', enabled: true, cache_path: repo.at(`${store}/farm`) },
    { name: 'dairy', enabled: false, cache_path: repo.at(`${store}/dairy`) },
  ];
  repo.write(json('~/.copilot/config.json', { installedPlugins }));
  expect(await repo.paths()).toEqual([`${store}/farm/skills/sow/SKILL.md`]);
});
