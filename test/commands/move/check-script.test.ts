import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { map } from '../../support/memory.js';
import { repository, TOP } from '../../support/repository.js';

test('scripts/check-moves.js moves a sample there and back, and leaves the projects alone', () => {
  const repo = repository({
    'one/skills/demo/SKILL.md': map('demo', { body: 'Read [the forms](references/forms.md).' }),
    'one/skills/demo/references/forms.md': 'Go back to [the Map](../SKILL.md).\n',
  });
  repo.commit();
  const script = path.join(TOP, 'scripts/check-moves.js');
  const { status, stdout } = spawnSync(process.execPath, [script, repo.dir], { encoding: 'utf8' });
  expect(stdout).toMatch(/^Moves: 1\n[^]*with faults: 0\n$/);
  expect([status, repo.git('status', '--porcelain')]).toEqual([0, '']);
});
