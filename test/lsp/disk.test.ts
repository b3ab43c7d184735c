// What changes under the editor: git, other programs, and files beyond the project.
import fs from 'node:fs';
import fc from 'fast-check';
import { test } from 'vitest';
import { map } from '../support/memory.js';
import { runs } from '../support/property.js';
import { repository } from '../support/repository.js';
import { editor, GUIDE, MAP, tea } from './support.js';

const DEAD = map('tea', { body: '[x](no.md)' });
const WATCHING = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };

test('a tab whose file is deleted stands in for it only if it is edited', async () => {
  const repo = repository(tea());
  const ide = await editor(repo);
  await ide.ask('hover', GUIDE, '# G');
  repo.remove(GUIDE);
  await ide.shows(`link-dangling ${MAP}:5`);
  await ide.type(GUIDE, '# Other\n');
  await ide.shows(`link-anchor ${MAP}:5`);
});

test.each([
  ['below the top of its repository', 'sub', (repo) => repo.write({ 'sub/.skillsrc.json': '{}' })],
  [
    'in a linked worktree',
    '~/tree',
    (repo) => repo.git('worktree', 'add', '-q', repo.at('~/tree')),
  ],
])('`git add` is seen from a project %s', async (_, dir, prepare) => {
  const repo = repository({ '.gitignore': 'pot/\n' });
  repo.commit();
  prepare(repo);
  repo.write({ [`${dir}/${MAP}`]: DEAD, [`${dir}/skills/pot/SKILL.md`]: 'Bare.\n' });
  const project = { ...repo, at: (file) => repo.at(`${dir}/${file}`).replace(/\/$/, '') };
  const ide = await editor(project, { folders: [repo.at(dir)], capabilities: WATCHING });
  await ide.shows(`link-dangling ${MAP}:5`);
  repo.git('-C', repo.at(dir), 'add', '-f', 'skills/pot');
  await ide.shows(`link-dangling ${MAP}:5`, 'frontmatter-missing skills/pot/SKILL.md:1');
});

test('a config that is extended from beyond what the client watches is followed', async () => {
  const repo = repository({
    [MAP]: DEAD,
    '.skillsrc.json': '{"extends":["../home/base.json"]}',
    '~/base.json': '{}',
  });
  const ide = await editor(repo, { capabilities: WATCHING });
  await ide.shows(`link-dangling ${MAP}:5`);
  repo.write({ '~/base.json': '{"rules":{"link-dangling":"off"}}' });
  await ide.shows();
});

test('the server watches for a client that refuses to', async () => {
  const repo = repository({ [MAP]: DEAD });
  const answer = () => Promise.reject(new Error('No watchers here'));
  const ide = await editor(repo, { capabilities: WATCHING, answer });
  await ide.shows(`link-dangling ${MAP}:5`);
  repo.write({ [MAP]: map('tea') });
  await ide.shows();
});

test("the project's own folder may be deleted and made again", async () => {
  const repo = repository({ [MAP]: DEAD });
  const ide = await editor(repo);
  await ide.shows(`link-dangling ${MAP}:5`);
  repo.remove('');
  repo.write({ [MAP]: 'Bare.\n' });
  await ide.shows(`frontmatter-missing ${MAP}:1`);
  repo.write({ [MAP]: DEAD });
  await ide.shows(`link-dangling ${MAP}:5`);
});

const TEXTS = {
  [MAP]: [tea()[MAP], DEAD, map('pot'), '---\nname: [\n---\n'],
  [GUIDE]: [tea()[GUIDE], '# Other\n\n[x](no.md)\n'],
  'skills/tea/scripts/run.sh': ['echo\n'],
  'skills/pot/SKILL.md': [map('pot', { body: '[x](../tea/references/guide.md#guide)' }), 'Bare.\n'],
  'AGENTS.md': ['Read `skills/tea/SKILL.md`.\n', 'Read `skills/cup/SKILL.md`.\n'],
  '.claude-plugin/plugin.json': ['{"name":"kitchen"}', '{'],
  '.gitignore': ['references/\n', 'skills/pot\n', ''],
  '.skillsrc.json': ['{"rules":{"link-dangling":"off"}}', '{"ignore":["skills/pot"]}', '{}'],
};
const text = fc.constantFrom(
  ...Object.entries(TEXTS).flatMap(([file, texts]) => texts.map((content) => ({ file, content }))),
);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constantFrom('type', 'write', 'write'), text) },
  fc.tuple(
    fc.constantFrom('delete', 'replace'),
    fc.record({ file: fc.constantFrom('skills/tea', 'skills/tea/references', '.gitignore') }),
  ),
  fc.tuple(fc.constant('add'), fc.constant({})),
);

test('after any burst of changes, it comes to show what lint prints', async () => {
  const repo = repository({ ...tea(), 'skills/cup-too/SKILL.md': map('cup-too') });
  const ide = await editor(repo);
  const burst = fc.array(step, { minLength: 3, maxLength: 8 });
  for (const steps of fc.sample(burst, { seed: 17, numRuns: runs(8) })) {
    const typed = {};
    for (const [act, { file, content }] of steps) {
      if (act === 'type') await ide.type(file, (typed[file] = content));
      else if (act === 'write') repo.write({ [file]: content });
      else if (act === 'add') repo.git('add', '-A');
      else if (repo.exists(file)) {
        fs.renameSync(repo.at(file), repo.at('~/old'));
        if (act === 'replace') fs.cpSync(repo.at('~/old'), repo.at(file), { recursive: true });
        repo.remove('~/old');
      }
    }
    repo.write(typed);
    await ide.shows(...(await repo.problems()).map((row) => row.replace(/^\w+ /, '')));
    for (const file of Object.keys(typed)) await ide.close(file);
  }
});
