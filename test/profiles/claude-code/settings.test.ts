import { describe, expect, test } from 'vitest';
import { json, machine, skill } from '../machine.js';

const [LOCAL, SHARED] = ['.claude/settings.local.json', '.claude/settings.json'];
const PERSONAL = '~/.claude/settings.json';

const withSow = (files: object) =>
  machine('claude-code', { ...skill('.claude/skills', 'sow'), ...files });
const override = (file: string, sow: string) => json(file, { skillOverrides: { sow } });

describe('`skillOverrides`', () => {
  test.each([
    ['on', 'listed', true],
    ['name-only', 'cut', true],
    ['user-invocable-only', 'hidden', true],
    ['off', 'hidden', false],
  ])('with %s, a skill is %s', async (value, status, userInvocable) => {
    const { skills } = await withSow(override(SHARED, value)).doctor('sow');
    expect(skills).toMatchObject([{ status, userInvocable }]);
  });

  test('leaves the bare name in the catalog with name-only', async () => {
    const { stdout } = await withSow(override(SHARED, 'name-only')).run(['catalog']);
    expect(stdout).toBe('- sow\n');
  });

  test.each([
    [LOCAL, PERSONAL],
    [LOCAL, SHARED],
    [SHARED, PERSONAL],
  ])('in %s beats %s', async (strong, weak) => {
    const statuses = (first: string, second: string) =>
      withSow({ ...override(strong, first), ...override(weak, second) }).statuses();
    expect(await statuses('on', 'off')).toEqual({ sow: 'listed' });
    expect(await statuses('off', 'on')).toEqual({ sow: 'hidden' });
  });

  test.each([LOCAL, PERSONAL])('in %s is read only with `--user`', async (file) => {
    const repo = withSow(override(file, 'off'));
    expect((await repo.run(['catalog'])).stdout).toContain('- sow: ');
    expect((await repo.json('list', '--user')).skills).toMatchObject([{ hidden: true }]);
  });
});

test.each([
  ['Skill(sow)', 'listed'],
  ['Skill', 'hidden'],
])('with %s denied, a skill is %s', async (rule, status) => {
  const repo = withSow(json(SHARED, { permissions: { deny: ['WebFetch', rule] } }));
  expect(await repo.statuses()).toEqual({ sow: status });
});
