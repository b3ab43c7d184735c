// What the scripts share that try a writing command on copies of real projects.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const BIN = path.resolve(import.meta.dirname, '../bin/skills.js');

export function skills(cwd, ...args) {
  return spawnSync(process.execPath, [BIN, ...args], { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

export function lint(dir, ...flags) {
  const { stdout, stderr } = skills(dir, 'lint', '--no-plugins', '--format', 'json', ...flags);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout).findings.filter(({ severity }) => severity !== 'info');
}

/** The items of `some` that `others` does not have as often. */
export function surplus(some, others, keyOf) {
  const left = new Map();
  for (const key of others.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return some.filter((item) => {
    const key = keyOf(item);
    left.set(key, (left.get(key) ?? 0) - 1);
    return left.get(key) < 0;
  });
}

export const describe = ({ rule, file, line, message }) =>
  `${rule} added at ${file}:${line}: ${message}`;

export function onCopy(project, check) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'skillsrc-'));
  try {
    fs.cpSync(project, dir, { recursive: true, verbatimSymlinks: true });
    fs.mkdirSync(path.join(dir, '.git'), { recursive: true });
    return check(dir);
  } finally {
    fs.rmSync(dir, { recursive: true });
  }
}

export function projectsIn(folder) {
  if (!folder || !fs.existsSync(folder)) {
    console.error('Give a folder that holds one project in each subfolder.');
    process.exit(2);
  }
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => path.join(folder, name));
}
