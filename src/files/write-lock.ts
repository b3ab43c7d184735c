// One writer at a time. The lock also holds the writer's journal, which outlives a killed run.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { quote, reasonOf, unlessFailing } from '../util/index.js';
import { entryAt, repositoryAbove } from './disk.js';
import { fileError } from './errors.js';
import { settle, type Undo } from './undo.js';

export interface Lock {
  /** Adds to the journal. A run that is killed meanwhile has added all of these, or none. */
  append(undos: readonly Undo[]): void;
  release(): void;
}

/** How long a lock may stand without the name of its holder, who writes that at once. */
const UNSIGNED_MS = 10_000;
const NOT_WRITABLE = ['EACCES', 'EPERM', 'EROFS', 'ENOENT'];

/**
 * Keeps other runs from writing to a project. The lock is in `.git` where possible, so that one
 * which a killed run leaves is never committed.
 */
export function lockForWriting(top: string): Lock | undefined {
  const file = lockFileOf(top);
  // The caller has planned on files that were half changed.
  const settled = settleAbandoned(file);
  if (settled) throw fileError(`${settled} Run this command again.`);
  try {
    // The journal holds the earlier text of files, which may be private.
    fs.writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
    fs.appendFileSync(file, `${process.pid} ${os.hostname()} ${fs.statSync(file).ino}\n`);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    // Where no lock can be written, the skills below may still be writable.
    if (NOT_WRITABLE.includes(code)) return undefined;
    if (code === 'EEXIST')
      throw fileError(
        `Another run of skills is writing to this project, so nothing was changed. Try again when it ends, or delete ${quote(file)} if there is none.`,
      );
    fs.rmSync(file, { force: true });
    throw fileError(`Cannot write ${quote(file)}: ${reasonOf(error)}. Nothing was changed.`, error);
  }
  return {
    append: (undos) => fs.appendFileSync(file, `${JSON.stringify(undos)}\n`),
    release: () => fs.rmSync(file, { force: true }),
  };
}

export function lockFileOf(top: string): string {
  const gitDir = path.join(repositoryAbove(top) ?? top, '.git');
  return fs.statSync(gitDir, { throwIfNoEntry: false })?.isDirectory()
    ? path.join(gitDir, 'skills.lock')
    : path.join(top, '.skills.lock');
}

/** Finishes or undoes the work of a killed run in the project around a folder, and says which. */
export function settleKilledRun(dir: string): string | undefined {
  const isTop = path.dirname(dir) === dir || fs.existsSync(path.join(dir, '.git'));
  return (
    settleAbandoned(path.join(dir, '.git', 'skills.lock')) ??
    settleAbandoned(path.join(dir, '.skills.lock')) ??
    (isTop ? undefined : settleKilledRun(path.dirname(dir)))
  );
}

function settleAbandoned(file: string): string | undefined {
  const stats = fs.existsSync(file) ? entryAt(file) : undefined;
  const text = stats && unlessFailing(() => fs.readFileSync(file, 'utf8'));
  if (!stats || text === undefined) return undefined;
  const [holder = '', ...lines] = text.split('\n');
  const [pid, host, inode] = holder.split(' ');
  const isAbandoned = pid
    ? host === os.hostname() && hasEnded(Number(pid))
    : Date.now() - stats.mtimeMs > UNSIGNED_MS;
  if (!isAbandoned) return undefined;

  // A lock that was copied or checked out has another inode, and its journal is not about these files.
  const isOurs = inode === String(stats.ino) && stats.uid === (process.getuid?.() ?? stats.uid);
  // The last line is empty, or was cut short.
  const journal = isOurs ? lines.slice(0, -1).flatMap((line) => JSON.parse(line) as Undo[]) : [];
  const failures = settle(journal);
  fs.rmSync(file, { force: true });
  if (journal.length === 0) return undefined;
  const outcome = journal.at(-1)?.kind === 'discard' ? 'finished' : 'undone';
  const exceptions = failures.length > 0 ? `, but for this: ${failures.join('; ')}` : '';
  return `An earlier run was killed while it was writing. Its work is now ${outcome}${exceptions}.`;
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
