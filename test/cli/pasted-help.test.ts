import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { config, map } from '../support/memory.js';
import { BIN, repository } from '../support/repository.js';

const table = `| Code | Cause |\n|---|---|\n${'| 1 | The file is locked |\n'.repeat(40)}`;
const small = config({ rules: { 'map-holds-atlas': ['warning', { bytes: 500 }] } });

/** Runs the command in a rule's first help line, and counts that rule's findings before and after. */
async function paste(files: Record<string, string>, id: string, cwd = '') {
  const repo = repository({ ...files, ...small });
  const found = async () => (await repo.json('lint')).findings.filter(({ rule }) => rule === id);
  const before = await found();
  const [, command] = /`skills (.*)`/.exec(before[0].help);
  const { stderr } = spawnSync('sh', ['-c', `"$0" "$1" ${command}`, process.execPath, BIN], {
    cwd: repo.at(cwd),
    env: repo.env,
    encoding: 'utf8',
  });
  return [stderr, before.length - (await found()).length];
}

test.each(['The "$HOME" codes', "Won't pay $5!", '--flags', 'C:\\codes', 'Codes '.repeat(60)])(
  'the help splits the section %s',
  async (title) => {
    const files = { 'skills/tea/SKILL.md': map('tea', { body: `## ${title}\n\n${table}` }) };
    expect(await paste(files, 'map-holds-atlas')).toEqual(['', 1]);
  },
);

test('the help splits one of two sections with the same title', async () => {
  const body = `## Codes\n\nFew.\n\n## Codes\n\n${table}`;
  expect(await paste({ 'skills/tea/SKILL.md': map('tea', { body }) }, 'map-holds-atlas')).toEqual([
    '',
    1,
  ]);
});

test.each(['', 'b/skills'])('the help splits one of two namesakes, from `%s`', async (cwd) => {
  const text = map('tea', { body: `## Codes\n\n${table}` });
  const files = { 'a b/skills/tea/SKILL.md': text, 'b/skills/tea/SKILL.md': text };
  expect(await paste(files, 'map-holds-atlas', cwd)).toEqual(['', 1]);
});

test.each(['Green_Tea', 'My $tea', '-tea'])('the help renames the skill %s', async (name) => {
  expect(await paste({ [`skills/${name}/SKILL.md`]: map(name) }, 'name-format')).toEqual(['', 1]);
});
