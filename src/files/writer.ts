import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { quote, reasonOf, SkillsError, uniqueBy } from '../util/index.js';
import { toPosix } from './disk.js';
import { lockFileOf, lockForWriting } from './write-lock.js';

/** One change to the file system. `before` is what must still be there when it is made. */
export type Step =
  | {
      readonly kind: 'write';
      readonly path: string;
      readonly content: Uint8Array;
      readonly before?: Uint8Array;
      /** Without it, a new file cannot be run and an old one stays as it is. */
      readonly executable?: boolean;
    }
  | { readonly kind: 'mode'; readonly path: string; readonly executable: boolean }
  | { readonly kind: 'move'; readonly path: string; readonly to: string }
  | { readonly kind: 'link'; readonly path: string; readonly target: string }
  | { readonly kind: 'unlink'; readonly path: string; readonly target: string }
  /** A file, or a folder with all that is in it. */
  | { readonly kind: 'remove'; readonly path: string };

/** Steps whose paths start at the absolute path `top`. */
export interface Batch {
  readonly top: string;
  readonly steps: readonly Step[];
}

type Undo = () => void;

interface Journal {
  readonly undos: Undo[];
  /** Where removed things wait, under another name, until every step has been made. */
  setAside: string[];
}

/** Ctrl-C, `kill`, and a terminal that closes. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The only code that changes a project. It makes every step, or leaves every tree as it was. */
export function writeSteps(batches: readonly Batch[]): void {
  const busy = batches.filter(({ steps }) => steps.length > 0);
  uninterrupted(() => {
    const releases: (() => void)[] = [];
    try {
      for (const { top } of uniqueBy(busy, ({ top }) => lockFileOf(top)))
        releases.push(lockForWriting(top));
      performAll(busy);
    } finally {
      for (const release of releases) release();
    }
  });
}

/** Makes or replaces a file that is no part of a project, and so needs no lock. */
export function writeReport(file: string, text: string): void {
  const content = Buffer.from(text);
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    // `/dev/stdout` or a pipe is written to, and never replaced.
    if (stats && (!stats.isFile() || /^\/(?:dev|proc)\/(?!shm\/)/.test(file)))
      return fs.appendFileSync(file, content);
    const step: Step = stats
      ? { kind: 'write', path: fs.realpathSync(file), content, before: fs.readFileSync(file) }
      : { kind: 'write', path: file, content };
    uninterrupted(() => performAll([{ top: process.cwd(), steps: [step] }]));
  } catch (error) {
    const cause = error instanceof SkillsError ? error.cause : error;
    throw new SkillsError(`Cannot write ${quote(file)}: ${reasonOf(cause)}.`, {
      code: 'file',
      cause,
    });
  }
}

/** A signal that has a listener cannot end the process, so the job is never left half done. */
function uninterrupted(job: () => void): void {
  const ignore = (): void => undefined;
  for (const signal of STOP_SIGNALS) process.on(signal, ignore);
  try {
    job();
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, ignore);
  }
}

function performAll(batches: readonly Batch[]): void {
  const journal: Journal = { undos: [], setAside: [] };
  for (const { top, steps } of batches) {
    for (const step of steps) {
      try {
        perform(top, step, journal);
      } catch (error) {
        const failures = attemptAll(journal.undos.toReversed());
        const state =
          failures.length > 0
            ? `Undoing the earlier changes failed too: ${failures.join('; ')}.`
            : 'Nothing was changed.';
        throw new SkillsError(`Cannot change ${quote(step.path)}: ${reasonOf(error)}. ${state}`, {
          code: 'file',
          cause: error,
        });
      }
    }
  }
  const failures = attemptAll(
    journal.setAside.map((file) => () => fs.rmSync(file, { recursive: true })),
  );
  if (failures.length > 0)
    throw new SkillsError(
      `Every change was made, but some removed files remain under another name: ${failures.join('; ')}.`,
      { code: 'file' },
    );
}

function perform(top: string, step: Step, journal: Journal): void {
  const { undos } = journal;
  const file = path.resolve(top, step.path);
  switch (step.kind) {
    case 'write': {
      const { before, content, executable } = step;
      if (before) {
        if (!fs.readFileSync(file).equals(before)) throw new Error('it changed since it was read');
        fs.accessSync(file, fs.constants.W_OK);
        replaceFile(file, content);
        undos.push(() => replaceFile(file, before));
        if (executable !== undefined) setRunBit(file, executable, undos);
      } else {
        makeRoomFor(file, undos);
        createFile(file, content, executable ? 0o777 : 0o666, undos);
      }
      return;
    }
    case 'mode':
      return setRunBit(file, step.executable, undos);
    case 'move': {
      const to = path.resolve(top, step.to);
      // Where case is ignored, the new name of `skill.md` seems to exist already.
      if (!isSameEntry(file, to)) makeRoomFor(to, undos);
      return move(file, to, journal);
    }
    case 'remove': {
      checkRemovable(file);
      const aside = temporaryBeside(file);
      move(file, aside, journal);
      journal.setAside.push(aside);
      return;
    }
    case 'link':
      makeRoomFor(file, undos);
      fs.symlinkSync(step.target, file);
      undos.push(() => fs.unlinkSync(file));
      return;
    case 'unlink':
      if (toPosix(fs.readlinkSync(file)) !== step.target)
        throw new Error('it changed since it was read');
      fs.unlinkSync(file);
      undos.push(() => fs.symlinkSync(step.target, file));
  }
}

/** A read-only folder can be set aside but not emptied, and by then nothing could be undone. */
function checkRemovable(file: string): void {
  const names = fs.lstatSync(file).isDirectory() ? fs.readdirSync(file) : [];
  if (names.length > 0) fs.accessSync(file, fs.constants.W_OK);
  for (const name of names) checkRemovable(path.join(file, name));
}

function move(from: string, to: string, journal: Journal): void {
  fs.renameSync(from, to);
  journal.undos.push(() => fs.renameSync(to, from));
  // What was set aside in a folder goes with it.
  journal.setAside = journal.setAside.map((file) =>
    file.startsWith(from + path.sep) ? to + file.slice(from.length) : file,
  );
}

/** Whoever may read the file may run it. */
function setRunBit(file: string, executable: boolean, undos: Undo[]): void {
  const { mode } = fs.statSync(file);
  if (Boolean(mode & 0o100) === executable) return;
  fs.chmodSync(file, executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111);
  undos.push(() => fs.chmodSync(file, mode));
}

function createFile(file: string, content: Uint8Array, mode: number, undos: Undo[]): void {
  // Only once the file is ours may a failure remove it.
  const descriptor = fs.openSync(file, 'wx', mode);
  undos.push(() => fs.rmSync(file, { force: true }));
  try {
    fs.writeFileSync(descriptor, content);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Renames a finished copy into place, so that no reader sees half a file. */
function replaceFile(file: string, content: Uint8Array): void {
  const { mode, uid, gid } = fs.statSync(file);
  const temporary = temporaryBeside(file);
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx', mode: 0o600 });
    // Only root may give a file away, but others may keep a group that they are in.
    if (!tryChown(temporary, uid, gid)) tryChown(temporary, -1, gid);
    fs.chmodSync(temporary, mode);
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

function tryChown(file: string, uid: number, gid: number): boolean {
  return attemptAll([() => fs.chownSync(file, uid, gid)]).length === 0;
}

function temporaryBeside(file: string): string {
  return path.join(path.dirname(file), `.skills-${randomUUID()}.tmp`);
}

function makeRoomFor(file: string, undos: Undo[]): void {
  if (fs.lstatSync(file, { throwIfNoEntry: false })) throw new Error('it already exists');
  const missing: string[] = [];
  for (let dir = path.dirname(file); !fs.existsSync(dir); dir = path.dirname(dir))
    missing.unshift(dir);
  for (const dir of missing) {
    fs.mkdirSync(dir);
    undos.push(() => fs.rmdirSync(dir));
  }
}

function isSameEntry(a: string, b: string): boolean {
  return (
    a.toLowerCase() === b.toLowerCase() &&
    fs.lstatSync(a).ino === fs.lstatSync(b, { throwIfNoEntry: false })?.ino
  );
}

/** Goes on after a failure, and returns the reason for each. */
function attemptAll(jobs: readonly (() => void)[]): string[] {
  return jobs.flatMap((job) => {
    try {
      job();
      return [];
    } catch (error) {
      return [error instanceof Error ? error.message : String(error)];
    }
  });
}
