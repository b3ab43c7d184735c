import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { config, map } from '../../support/memory.js';
import { repository } from '../../support/repository.js';

const [A, B] = ['skills/a/SKILL.md', 'skills/b/SKILL.md'];
const pair = (quote = '') => ({
  [A]: map('a', { description: `${quote}Sorts: notes${quote}` }),
  [B]: map('b', { description: `${quote}Files: receipts${quote}` }),
});
const [faulty, mended] = [pair(), pair('"')];

/** Runs `lint --fix`, and this code just after its first file is in place. */
function fixInterrupted(code: string) {
  const repo = repository({
    ...faulty,
    '~/hook.mjs': `import fs from 'node:fs';
      const { renameSync } = fs;
      fs.renameSync = (...args) => { renameSync(...args); fs.renameSync = renameSync; ${code} };`,
  });
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(repo.at('~/hook.mjs'))}` };
  return { ...repo.spawn(['lint', '--fix'], { env }), texts: [repo.read(A), repo.read(B)] };
}

test('--dry-run prints a diff that git can apply, changes nothing, and still fails', async () => {
  const repo = repository(faulty);
  const { status, stdout, stderr } = await repo.run([
    'lint',
    '--fix',
    '--dry-run',
    '--format',
    'json',
  ]);
  expect([status, JSON.parse(stdout).version, repo.read(A)]).toEqual([1, 1, faulty[A]]);
  repo.write({ '~/fix.diff': stderr });
  repo.git('apply', repo.at('~/fix.diff'));
  expect([repo.read(A), repo.read(B)]).toEqual([mended[A], mended[B]]);
});

test('only the selected skill is written', async () => {
  const repo = repository(faulty);
  const { ino } = fs.statSync(repo.at(B));
  expect((await repo.run(['lint', 'skills/a', '--fix'])).status).toBe(0);
  expect([repo.read(A), repo.read(B), fs.statSync(repo.at(B)).ino]).toEqual([
    mended[A],
    faulty[B],
    ino,
  ]);
});

test('a file that is saved meanwhile is kept, the rest is undone, and the exit is 2', () => {
  expect(fixInterrupted(`fs.writeFileSync('${B}', 'theirs');`)).toMatchObject({
    status: 2,
    stderr: `Cannot change \`${B}\`: it changed since it was read. Nothing was changed.\n`,
    texts: [faulty[A], 'theirs'],
  });
});

test.each(['SIGINT', 'SIGHUP'])('%s does not stop the writing half way', (signal) => {
  expect(fixInterrupted(`process.kill(process.pid, '${signal}');`).texts).toEqual([
    mended[A],
    mended[B],
  ]);
});

test('a fix that cannot be made does not hold up the others', async () => {
  const repo = repository({
    ...faulty,
    ...config({ rules: { 'mirror-missing': 'error' } }),
    '.claude': 'A file.',
  });
  expect((await repo.run(['lint', '--fix'])).status).toBe(1);
  expect(repo.read(A)).toBe(mended[A]);
});

test('two skills that want one link do not undo each other for ever', async () => {
  const repo = repository({
    ...config({ rules: { 'mirror-missing': 'error' } }),
    '.agents/skills/a/SKILL.md': map('a'),
    '.gemini/skills/a/SKILL.md': map('a'),
  });
  const targets = [];
  while (targets.length < 2) {
    const { status } = await repo.run(['lint', '--fix']);
    targets.push([status, fs.readlinkSync(repo.at('.claude/skills/a'))]);
  }
  expect(targets).toEqual(new Array(2).fill([1, '../../.agents/skills/a']));
});
