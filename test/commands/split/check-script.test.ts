import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { map } from '../../support/memory.js';
import { repository, TOP } from '../../support/repository.js';
import { prose } from './support.js';

test('scripts/check-authoring.js measures a folder of projects, and leaves it alone', () => {
  const body = `## A\n\n${prose(300, 'A')}\n\n## Examples\n\n${prose(300, 'B')}`;
  const repo = repository({
    'one/skills/demo/SKILL.md': map('demo', { description: 'Sorts: notes', body }),
  });
  repo.commit();
  const script = path.join(TOP, 'scripts/check-authoring.js');
  const { status, stdout } = spawnSync(process.execPath, [script, repo.dir], { encoding: 'utf8' });
  expect(stdout).toContain('one: 1 over budget, 0 after; 1 + 0 fixed');
  expect(stdout).toMatch(/median saving: 49\.\d%/);
  expect([status, repo.git('status', '--porcelain')]).toEqual([0, '']);
});
