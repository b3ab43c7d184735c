import { describe, expect, test } from 'vitest';
import { type Files, findings, map, problems } from '../support/memory.js';
import { skill } from './machine.js';

const $schema = 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json';

/** `name` is on line 3, and the next key on line 4. */
const manifest = (keys: object = {}) => JSON.stringify({ $schema, name: 'farm', ...keys }, null, 2);
const plugin = (keys?: object) => ({
  'farm/plugin.json': manifest(keys),
  ...skill('farm/skills', 'sow'),
});
const places = (files: Files) => problems(files).map((each) => each.replace(/:\d+$/, ''));

describe('the manifest', () => {
  test.each(['a', '7', 'farm-tools', 'farm.tools', 'a'.repeat(64)])('may be named %s', (name) => {
    expect(problems(plugin({ name }))).toEqual([]);
  });

  test.each(['', 'Farm', 'a b', 'a_b', '-a', 'a.', 'a--b', 'a..b', 'a'.repeat(65), 7])(
    'may not be named %j',
    (name) => {
      expect(places(plugin({ name }))).toEqual(['error manifest-drift farm/plugin.json:3']);
    },
  );

  test('needs a name', () => {
    expect(findings(plugin({ name: undefined }))).toMatchObject([
      { severity: 'error', file: 'farm/plugin.json', message: expect.stringContaining('`name`') },
    ]);
  });

  test('may say more of the plugin', () => {
    const author = { name: 'Ada', email: 'ada@example.test', url: 'https://example.test' };
    const keys = { version: '1.0.0', description: 'Farms.', license: 'MIT', keywords: ['soil'] };
    expect(problems(plugin({ author, ...keys }))).toEqual([]);
  });

  test.each([{ version: 1 }, { author: 'Ada' }, { keywords: 'soil' }, { license: false }])(
    'may not have %j',
    (keys) => {
      expect(places(plugin(keys))).toEqual(['error manifest-drift farm/plugin.json:4']);
    },
  );

  test('cannot name other folders of skills, which does not stop the plugin', () => {
    expect(places(plugin({ skills: './more' }))).toEqual([
      'warning manifest-drift farm/plugin.json:4',
    ]);
  });

  test('is reported if it does not parse', () => {
    const files = { ...plugin(), 'farm/plugin.json': manifest().replace('"farm"', 'farm') };
    expect(places(files)).toEqual(['error manifest-drift farm/plugin.json:3']);
  });

  test("is checked at the project's top too", () => {
    const files = { 'plugin.json': manifest({ name: 'Farm' }), ...skill('skills', 'sow') };
    expect(places(files)).toEqual(['error manifest-drift plugin.json:3']);
  });

  test.each([undefined, 'https://example.test/plugin.schema.json'])(
    "is another program's with the schema %s",
    (other) => {
      const files = plugin({ $schema: other, name: 'Not Ours' });
      expect(problems({ ...files, ...skill('farm/skills/crops', 'reap') })).toEqual([]);
    },
  );
});

describe('the skills', () => {
  test('stand directly in `skills/`', () => {
    expect(places({ ...plugin(), ...skill('farm/skills/crops', 'reap') })).toEqual([
      'error skill-not-loaded farm/skills/crops/reap/SKILL.md:1',
    ]);
  });

  test('may hold a sample skill', () => {
    const files = { ...plugin(), 'farm/skills/sow/samples/seed/SKILL.md': map('seed') };
    expect(findings(files).map(({ rule }) => rule)).not.toContain('skill-not-loaded');
  });

  test('need `skills` to be a folder', () => {
    const files = { 'farm/plugin.json': manifest(), 'farm/skills': 'sow\n' };
    expect(places(files)).toEqual(['error manifest-drift farm/plugin.json:1']);
  });

  test.each([
    ['farm/store', '../store/reap', []],
    ['barn', '../../barn/reap', ['error skill-not-loaded farm/skills/reap:1']],
  ])('may be linked only from within the plugin: %s', (store, target, expected) => {
    const files = { ...plugin(), ...skill(store, 'reap'), 'farm/skills/reap': `-> ${target}` };
    expect(places(files)).toEqual(expected);
  });
});
