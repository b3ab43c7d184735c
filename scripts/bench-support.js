// Scratch repositories for the benchmarks, and the measuring of one process.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { generateLibrary } from './generate-library.js';

export const top = path.resolve(import.meta.dirname, '..');
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillsrc-bench-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

const PEAK_REPORTER = path.join(scratch, 'peak.cjs');
fs.writeFileSync(
  PEAK_REPORTER,
  "process.on('exit', () => require('fs').writeSync(3, String(process.resourceUsage().maxRSS)));",
);

export function git(cwd, ...args) {
  execFileSync(
    'git',
    ['-c', 'gc.auto=0', '-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', ...args],
    { cwd, stdio: 'ignore' },
  );
}

export function project(name, fill) {
  const dir = fs.mkdtempSync(path.join(scratch, name));
  fill(path.join(dir, 'skills'));
  git(dir, 'init', '-q');
  return dir;
}

export const copy = (from, to) => fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true });

export const ours = (cwd, ...args) => ({
  cwd,
  args: [path.join(top, 'bin/skills.js'), ...args, '--format', 'json'],
});

export function measure({ cwd, args }) {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--require', PEAK_REPORTER, ...args], {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  // A crash also exits with 1, and would look fast.
  if ((status !== 0 && status !== 1) || output[2].length > 0)
    throw new Error(`${args.join(' ')} failed: ${output[2]}`);
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: (Number(output[3]) * 1024) / 1e6,
  };
}

/** A repository of the skills in a folder, or else of 419 generated ones. */
export function library(folder) {
  const dir = project('many', (root) => (folder ? copy(folder, root) : generateLibrary(root, 419)));
  const names = fs
    .readdirSync(path.join(dir, 'skills'))
    .filter((name) => fs.existsSync(path.join(dir, 'skills', name, 'SKILL.md')))
    .sort();
  if (names.length === 0) throw new Error('The folder has no skill directly in it.');
  return { dir, names };
}

/** One root with ten times the skills, so that rules which compare skills are put to the test. */
export function tenfoldOf(dir, names) {
  return project('tenfold', (root) => {
    for (let round = 0; round < 10; round++) {
      for (const name of names) {
        const renamed = `${name.slice(0, 60)}-${round}`;
        copy(path.join(dir, 'skills', name), path.join(root, renamed));
        const map = path.join(root, renamed, 'SKILL.md');
        fs.writeFileSync(
          map,
          fs.readFileSync(map, 'utf8').replace(/^name:.*/m, `name: ${renamed}`),
        );
      }
    }
  });
}
