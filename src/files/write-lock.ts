import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { quote, reasonOf, SkillsError } from '../util/index.js';
import { repositoryAbove } from './disk.js';

/** How long a lock may stand without the name of its holder, who writes that at once. */
const UNSIGNED_MS = 10_000;
const NOT_WRITABLE = ['EACCES', 'EPERM', 'EROFS', 'ENOENT'];

/**
 * Keeps other runs from writing to a project until the returned function is called. The lock is
 * in `.git` where possible, so that one which a killed run leaves is never committed.
 */
export function lockForWriting(top: string): () => void {
  const file = lockFileOf(top);
  if (isAbandoned(file)) fs.rmSync(file, { force: true });
  try {
    fs.writeFileSync(file, `${process.pid} ${os.hostname()}\n`, { flag: 'wx' });
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    // If the lock cannot be written here, the skills below may still be writable, so the run goes
    // on.
    if (NOT_WRITABLE.includes(code)) return () => undefined;
    if (code !== 'EEXIST') {
      fs.rmSync(file, { force: true });
      throw new SkillsError(
        `Cannot write ${quote(file)}: ${reasonOf(error)}. Nothing was changed.`,
        { code: 'file', cause: error },
      );
    }
    throw new SkillsError(
      `Another run of skills is writing to this project, so nothing was changed. Try again when it ends, or delete ${quote(file)} if there is none.`,
      { code: 'file' },
    );
  }
  return () => fs.rmSync(file, { force: true });
}

export function lockFileOf(top: string): string {
  const gitDir = path.join(repositoryAbove(top) ?? top, '.git');
  return fs.statSync(gitDir, { throwIfNoEntry: false })?.isDirectory()
    ? path.join(gitDir, 'skills.lock')
    : path.join(top, '.skills.lock');
}

function isAbandoned(file: string): boolean {
  try {
    const [pid, host] = fs.readFileSync(file, 'utf8').trim().split(' ');
    if (!pid) return Date.now() - fs.statSync(file).mtimeMs > UNSIGNED_MS;
    // Signal 0 only asks whether the process exists.
    if (host === os.hostname()) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
