import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { map } from '../../support/memory.js';
import { BIN, repository } from '../../support/repository.js';

function watching(repo) {
  const child = spawn(process.execPath, [BIN, 'lint', '--watch'], { cwd: repo.dir, env: repo.env });
  onTestFinished(() => void child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => (output += chunk));
  const prints = async (pattern) => {
    await vi.waitFor(() => expect(output).toMatch(pattern), 30_000);
    output = '';
  };
  return { child, prints };
}

test('--watch reports again after each change that matters, and outlives a bad config', async () => {
  const repo = repository({ 'skills/tea/SKILL.md': map('tea') });
  const { child, prints } = watching(repo);

  await prints(/in 1 skill/);
  repo.write({ 'skills/pot/SKILL.md': map('pot', { body: '[x](no.md)' }) });
  await prints(/pot\/SKILL.md:5:1 error[^]*in 2 skills/);
  repo.write({ '.skillsrc.json': '{"rule":{}}' });
  await prints(/Unknown key `rule`/);
  repo.write({ '.skillsrc.json': '{"ignore":["skills/pot"]}' });
  await prints(/in 1 skill/);
  expect(child.exitCode).toBeNull();
});

test('--watch stops telling of a stale baseline entry once it is removed', async () => {
  const baseline = (findings) => JSON.stringify({ version: 1, findings });
  const stale = { 'skills/tea/SKILL.md': [{ rule: 'link-dangling', subject: 'no.md' }] };
  const repo = repository({
    'skills/tea/SKILL.md': map('tea'),
    '.skills-baseline.json': baseline(stale),
  });
  const { prints } = watching(repo);

  await prints(/1 baseline entry is no longer needed/);
  repo.write({ '.skills-baseline.json': baseline({}) });
  await prints(/No problems in 1 skill\n(?!1 baseline)/);
});
