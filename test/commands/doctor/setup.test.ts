import { expect, test } from 'vitest';
import { json, machine, skill } from '../../profiles/machine.js';

/** The plugin `farm`, installed from an earlier state of a plugin in this project. */
function withSource(installed: string, source: object, files = {}) {
  const copy = `~/.claude/plugins/cache/acme/farm/${installed}`;
  const repo = machine('claude-code', {
    ...json('~/.claude/settings.json', { enabledPlugins: { 'farm@acme': true } }),
    ...json(`${copy}/.claude-plugin/plugin.json`, { name: 'farm', version: installed }),
    ...skill(`${copy}/skills`, 'sow'),
    ...json('farm/.claude-plugin/plugin.json', { name: 'farm', ...source }),
    ...skill('farm/skills', 'sow'),
    ...files,
  });
  const plugins = { 'farm@acme': [{ installPath: repo.at(copy) }] };
  repo.write(json('~/.claude/plugins/installed_plugins.json', { plugins }));
  return repo;
}

test.each([
  ['1.0.0', '1.0.1'],
  ['1.9.0', '1.10.0'],
])('a plugin that is installed as %s is outdated by %s', async (installed, version) => {
  const repo = withSource(installed, { version });
  expect((await repo.doctor()).faults).toMatchObject([
    {
      reason: expect.stringMatching(`\`farm\`.*\`${installed}\`.*\`${version}\``),
      remedy: expect.stringMatching(/update/i),
    },
  ]);
  expect(await repo.run(['doctor'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^ {2}setup +The plugin `farm`/m),
  });
});

test.each([{ version: '1.10.0' }, { version: '1.9.0' }, {}, { name: 'dairy', version: '2.0.0' }])(
  'one that is installed as 1.10.0 is not by %j',
  async (source) => {
    const { faults, skills } = await withSource('1.10.0', source).doctor();
    expect([faults, skills]).toMatchObject([undefined, [{ name: 'farm:sow', status: 'listed' }]]);
  },
);

test('a skill that only the source has is not loaded, since the copy is older', async () => {
  const repo = withSource('1.0.0', { version: '1.0.0' }, skill('farm/skills', 'reap'));
  expect((await repo.doctor('reap')).skills).toMatchObject([
    {
      status: 'not-loaded',
      reason: expect.stringMatching(/`farm` is older/),
      remedy: expect.stringMatching(/version.*update/),
    },
  ]);
});
