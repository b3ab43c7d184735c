// A throwaway git repository, in which the built CLI runs as a user would run it.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { Files } from './memory.js';

export const TOP = path.resolve(import.meta.dirname, '../..');
export const BIN = path.join(TOP, 'bin/skills.js');

export function scratchFolder() {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillsrc-')));
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A path that starts with `~/` goes into a throwaway home folder. */
export function repository(files: Files = {}) {
  const scratch = scratchFolder();
  const [dir, home] = [path.join(scratch, 'repo'), path.join(scratch, 'home')];
  for (const folder of [dir, home]) fs.mkdirSync(folder);
  const env = { PATH: process.env.PATH, HOME: home, NO_COLOR: '1', GIT_CONFIG_NOSYSTEM: '1' };
  const at = (file: string) =>
    file.startsWith('~/') ? path.join(home, file.slice(2)) : path.join(dir, file);
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: dir, env, encoding: 'utf8', stdio: 'pipe' });

  const repo = {
    dir,
    env,
    at,
    git,
    read: (file: string) => fs.readFileSync(at(file), 'utf8'),
    exists: (file: string) => fs.existsSync(at(file)),
    remove: (file: string) => fs.rmSync(at(file), { recursive: true }),
    write(entries: Files) {
      for (const [file, content] of Object.entries(entries)) {
        fs.mkdirSync(path.dirname(at(file)), { recursive: true });
        if (typeof content === 'string' && content.startsWith('-> '))
          fs.symlinkSync(content.slice(3), at(file));
        else fs.writeFileSync(at(file), content);
      }
    },
    commit(message = 'Change') {
      git('add', '-A');
      git('commit', '-qm', message);
    },
    run(args: string[], options: { cwd?: string; env?: object } = {}) {
      const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
        cwd: at(options.cwd ?? ''),
        env: { ...env, ...options.env },
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      });
      return { status, stdout, stderr };
    },
    json(...args: string[]) {
      const { stdout, stderr } = repo.run([...args, '--format', 'json']);
      if (!stdout) throw new Error(stderr);
      return JSON.parse(stdout);
    },
    /** Errors and warnings, as "severity rule file:line". */
    problems: (...args: string[]): string[] =>
      repo
        .json('lint', ...args)
        .findings.filter(({ severity }) => severity !== 'info')
        .map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`),
  };
  git('init', '-q', '-b', 'main');
  git('config', 'user.name', 'test');
  git('config', 'user.email', 'test@example.invalid');
  repo.write(files);
  return repo;
}
