import { expect, test } from 'vitest';
import { ignoreOffers } from '../../../src/commands/init/ignores.js';
import { map, open } from '../../support/memory.js';
import { repository } from '../../support/repository.js';

test.each([
  ['vendor/acme/skills/pdf', ['vendor/**']],
  ['third_party/old/pdf', ['third_party/**']],
  ['skills/_archive/pdf', ['skills/_archive/**']],
  ['deprecated-skills/pdf', ['deprecated-skills/**']],
  ['test/fixtures/pdf', ['test/fixtures/**']],
  ['skills/backup', []],
  ['skills/vendor-risk/pdf', []],
])('a skill in %s is offered %j', (dir, globs) => {
  const { workspace } = open({ [`${dir}/SKILL.md`]: map('pdf') });
  expect(ignoreOffers(workspace).map(({ glob }) => glob)).toEqual(globs);
});

test('an offer ignores nothing until it is taken', async () => {
  const repo = repository({
    'skills/pdf/SKILL.md': map('pdf'),
    'a [1]/vendor/csv/SKILL.md': map('csv'),
  });
  expect((await repo.run(['init'])).stdout).toContain('looks vendored');
  expect((await repo.json('lint')).skills).toHaveLength(2);
  repo.write({ '.skillsrc.json': repo.read('.skillsrc.json').replace('// ', '') });
  expect((await repo.json('lint')).skills).toHaveLength(1);
});
