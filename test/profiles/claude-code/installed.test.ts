import { describe, expect, test } from 'vitest';
import { json, machine, skill } from '../machine.js';

const STORE = '~/.claude/plugins';
const SETTINGS = '~/.claude/settings.json';
const ID = 'farm@acme';

const copy = (version: string) => `${STORE}/cache/acme/farm/${version}`;
const manifest = (dir: string, keys = {}) =>
  json(`${dir}/.claude-plugin/plugin.json`, { name: 'farm', ...keys });
const switched = (isOn: boolean, file = SETTINGS) => json(file, { enabledPlugins: { [ID]: isOn } });
const ledger = (...installs: object[]) =>
  json(`${STORE}/installed_plugins.json`, { version: 2, plugins: { [ID]: installs } });

function installed(files: object) {
  const repo = machine('claude-code', {
    ...manifest(copy('1.0.0')),
    ...skill(`${copy('1.0.0')}/skills`, 'sow'),
    ...files,
  });
  repo.write(ledger({ scope: 'user', installPath: repo.at(copy('1.0.0')) }));
  return repo;
}

describe('an installed plugin', () => {
  test.each([
    ['no settings name it', {}, []],
    ['the user enables it', switched(true), ['farm:sow']],
    ['the user turns it off', switched(false), []],
    ['the project enables it', switched(true, '.claude/settings.json'), ['farm:sow']],
    [
      'local settings overrule the user',
      { ...switched(true), ...switched(false, '.claude/settings.local.json') },
      [],
    ],
  ])('loads by `enabledPlugins`: %s', async (_title, files, names) => {
    expect(await installed(files).names()).toEqual(names);
  });

  test("has the skills of `skills/` and of its manifest's `skills`", async () => {
    const repo = installed({
      ...switched(true),
      ...manifest(copy('1.0.0'), { skills: ['./more'] }),
      ...skill(`${copy('1.0.0')}/more`, 'reap'),
    });
    expect(await repo.names()).toEqual(['farm:reap', 'farm:sow']);
  });

  test.each([
    [{ name: undefined }, 'not-loaded'],
    [{ name: 'my farm' }, 'not-loaded'],
    [{ skills: ['skills'] }, 'not-loaded'],
    [{ version: 1 }, 'not-loaded'],
    [{ author: 'Ada' }, 'listed'],
  ])('with %o in its manifest is %s', async (keys, status) => {
    const repo = installed({ ...switched(true), ...manifest(copy('1.0.0'), keys) });
    expect(Object.values(await repo.statuses())).toEqual([status]);
  });

  test('is out of reach of `skillOverrides`', async () => {
    const skillOverrides = { sow: 'off', 'farm:sow': 'off' };
    const repo = installed(json(SETTINGS, { enabledPlugins: { [ID]: true }, skillOverrides }));
    expect(await repo.statuses()).toEqual({ 'farm:sow': 'listed' });
  });

  test.each([
    ['', 'farm:reap'],
    ['~/other', 'farm:sow'],
  ])('that is installed again for the project in %j gives %s', async (project, name) => {
    const repo = installed({
      ...switched(true),
      ...skill(`${copy('2.0.0')}/skills`, 'reap'),
      '~/other/README.md': '',
    });
    repo.write(
      ledger(
        { scope: 'user', installPath: repo.at(copy('1.0.0')) },
        { scope: 'project', projectPath: repo.at(project), installPath: repo.at(copy('2.0.0')) },
      ),
    );
    expect(await repo.names()).toEqual([name]);
  });
});

describe("a marketplace's source", () => {
  function withMarket(kind: string, entry = {}) {
    const plugins = [{ name: 'farm', source: './farm', ...entry }];
    const market = { name: 'acme', owner: { name: 'Ada' }, plugins };
    const repo = installed({
      ...switched(true),
      ...json('~/market/.claude-plugin/marketplace.json', market),
      ...manifest('~/market/farm'),
      ...skill('~/market/farm/skills', 'reap'),
    });
    const acme = { source: { source: kind }, installLocation: repo.at('~/market') };
    repo.write(json(`${STORE}/known_marketplaces.json`, { acme }));
    return repo;
  }

  test('is read in place if the marketplace is a local folder', async () => {
    expect(await withMarket('directory').paths()).toEqual(['~/market/farm/skills/reap/SKILL.md']);
  });

  test('yields to the installed copy if it is not', async () => {
    expect(await withMarket('github').names()).toEqual(['farm:sow']);
  });

  test.each(['skills', 'gone'])(
    'loads nothing if its entry has `%s` without `./`',
    async (path) => {
      const repo = withMarket('directory', { skills: [path] });
      expect(await repo.statuses()).toEqual({ 'farm:reap': 'not-loaded' });
    },
  );
});

test.each([
  [{}, ['farm:sow']],
  [{ 'farm@skills-dir': false }, []],
])('a plugin among the personal skills, with %j, gives %j', async (enabledPlugins, names) => {
  const repo = machine('claude-code', {
    ...json(SETTINGS, { enabledPlugins }),
    ...manifest('~/.claude/skills/farm'),
    ...skill('~/.claude/skills/farm/skills', 'sow'),
  });
  expect(await repo.names()).toEqual(names);
});
