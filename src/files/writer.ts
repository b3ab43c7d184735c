import fs from 'node:fs';
import path from 'node:path';
import { quote, reasonOf, SkillsError, uniqueBy } from '../util/index.js';
import { chunksOf, entryAt } from './disk.js';
import { fileError } from './errors.js';
import { nativePath, throughNoLink, toPosix, typedPath } from './native-paths.js';
import { renameFile } from './rename.js';
import {
  copyOwnerAndMode,
  hashOf,
  isSameEntry,
  settle,
  temporaryBeside,
  type Undo,
} from './undo.js';
import { type Lock, lockFileOf, lockForWriting } from './write-lock.js';

/** One change to the file system. `before` is what must still be there when it is made. */
export type Step = Readonly<{ path: string } & Change>;

type Change =
  /** `executable` is for a new file. An old one keeps its mode. */
  | { kind: 'write'; content: Uint8Array; before?: Uint8Array; executable?: boolean }
  /** The file takes the content and mode of `from`, without passing through memory. */
  | { kind: 'copy'; from: string; before?: Uint8Array }
  /** A new file whose content is made while it is written. */
  | { kind: 'stream'; chunks: Iterable<Uint8Array>; mode: number }
  /** Sets the run bit. */
  | { kind: 'mode' }
  | { kind: 'move'; to: string }
  | { kind: 'link'; target: string }
  | { kind: 'unlink'; target: string }
  /** A file, or a folder with all that is in it. */
  | { kind: 'remove' };

/** The steps whose result can be seen before they are made. */
export type DraftStep = Exclude<Step, { kind: 'stream' }>;

/** Steps whose paths start at the absolute path `top`. */
export interface Batch {
  readonly top: string;
  readonly steps: readonly Step[];
}

interface Journal {
  /** Called before each change, with the way to take it back. */
  record(undo: Undo): void;
  /** Where removed things wait, under another name, until every step has been made. */
  setAside: string[];
}

/** Ctrl-C, `kill`, and a terminal that closes. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The only code that changes a project. It makes every step, or leaves every tree as it was. */
export function writeSteps(batches: readonly Batch[]): void {
  const busy = batches.filter(({ steps }) => steps.length > 0);
  uninterrupted(() => {
    const locks: (Lock | undefined)[] = [];
    try {
      for (const { top } of uniqueBy(busy, ({ top }) => lockFileOf(top)))
        locks.push(lockForWriting(top));
      performAll(busy, locks[0]);
    } finally {
      for (const lock of locks) lock?.release();
    }
  });
}

/** Makes or replaces a file that is no part of a project, and so needs no lock. */
export function writeReport(typed: string, text: string): void {
  const file = typedPath('.', typed);
  const content = Buffer.from(text);
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    // `/dev/stdout` or a pipe is written to, and never replaced.
    if (stats && (!stats.isFile() || /^\/(?:dev|proc)\/(?!shm\/)/.test(file)))
      return fs.appendFileSync(file, content);
    const before = stats && fs.readFileSync(file);
    const step: Step = { kind: 'write', path: throughNoLink(file), content, before };
    uninterrupted(() => performAll([{ top: process.cwd(), steps: [step] }]));
  } catch (error) {
    const cause = error instanceof SkillsError ? error.cause : error;
    throw fileError(`Cannot write ${quote(typed)}: ${reasonOf(cause)}.`, cause);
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

/** @param lock Keeps a copy of the journal, for the next run to settle if this one is killed. */
function performAll(batches: readonly Batch[], lock?: Lock): void {
  const undos: Undo[] = [];
  const recordAll = (next: readonly Undo[]): void => {
    lock?.append(next);
    for (const undo of next) undos.push(undo);
  };
  const journal: Journal = { record: (undo) => recordAll([undo]), setAside: [] };
  let changing = '';
  try {
    for (const { top, steps } of batches) {
      for (const step of steps) {
        changing = step.path;
        perform(top, step, journal);
      }
    }
    if (journal.setAside.length === 0) return;
    recordAll(journal.setAside.map((file): Undo => ({ kind: 'discard', file })));
  } catch (error) {
    const failures = settle(undos);
    const state =
      failures.length > 0
        ? `Undoing the earlier changes failed too: ${failures.join('; ')}.`
        : 'Nothing was changed.';
    throw fileError(`Cannot change ${quote(changing)}: ${reasonOf(error)}. ${state}`, error);
  }
  const failures = settle(undos);
  if (failures.length > 0)
    throw fileError(
      `Every change was made, but some removed files remain under another name: ${failures.join('; ')}.`,
    );
}

function perform(top: string, step: Step, journal: Journal): void {
  const file = nativePath(top, step.path);
  switch (step.kind) {
    case 'write': {
      const { before, content, executable } = step;
      if (before) fs.accessSync(file, fs.constants.W_OK);
      const mode = before ? 0o600 : executable ? 0o777 : 0o666;
      return putInPlace(file, before, journal, (temporary) => {
        fs.writeFileSync(temporary, content, { flag: 'wx', mode });
        if (before) copyOwnerAndMode(file, temporary);
      });
    }
    case 'copy': {
      const from = nativePath(top, step.from);
      if (step.before) journal.record({ kind: 'mode', file, mode: fs.statSync(file).mode });
      makeFolder(path.dirname(file), journal, path.dirname(from));
      return putInPlace(file, step.before, journal, (temporary) =>
        fs.copyFileSync(from, temporary),
      );
    }
    case 'stream':
      return putInPlace(file, undefined, journal, (temporary) => {
        for (const chunk of step.chunks) fs.appendFileSync(temporary, chunk, { mode: step.mode });
      });
    case 'mode': {
      const { mode } = fs.statSync(file);
      journal.record({ kind: 'mode', file, mode });
      // Whoever may read the file may run it.
      return fs.chmodSync(file, mode | ((mode & 0o444) >> 2));
    }
    case 'move': {
      const to = nativePath(top, step.to);
      if (!isSameEntry(file, to)) makeRoomFor(to, journal);
      return move(file, to, journal);
    }
    case 'link':
      makeRoomFor(file, journal);
      journal.record({ kind: 'link', file, target: step.target });
      return fs.symlinkSync(step.target, file);
    case 'unlink':
    case 'remove': {
      if (step.kind === 'unlink' && toPosix(fs.readlinkSync(file)) !== step.target)
        throw new Error('it changed since it was read');
      checkRemovable(file);
      const aside = temporaryBeside(file);
      move(file, aside, journal);
      journal.setAside.push(aside);
    }
  }
}

/** Fills a temporary file and renames it into place, so that no reader sees half a file. */
function putInPlace(
  file: string,
  before: Uint8Array | undefined,
  journal: Journal,
  fill: (temporary: string) => void,
): void {
  if (!before) makeRoomFor(file, journal);
  else if (!fs.readFileSync(file).equals(before)) throw new Error('it changed since it was read');
  const temporary = temporaryBeside(file);
  journal.record({ kind: 'temporary', file: temporary });
  fill(temporary);
  const old = before && Buffer.from(before).toString('base64');
  journal.record({ kind: 'write', file, hash: hashOf(chunksOf(temporary)), before: old });
  renameFile(temporary, file);
}

/** A read-only folder can be set aside but not emptied, and by then nothing could be undone. */
function checkRemovable(file: string): void {
  const names = fs.lstatSync(file).isDirectory() ? fs.readdirSync(file) : [];
  if (names.length > 0) fs.accessSync(file, fs.constants.W_OK);
  for (const name of names) checkRemovable(path.join(file, name));
}

function move(from: string, to: string, journal: Journal): void {
  journal.record({ kind: 'move', file: from, to });
  renameFile(from, to);
  // What was set aside in a folder goes with it.
  journal.setAside = journal.setAside.map((file) =>
    file.startsWith(from + path.sep) ? to + file.slice(from.length) : file,
  );
}

function makeRoomFor(file: string, journal: Journal): void {
  if (entryAt(file)) throw new Error('it already exists');
  makeFolder(path.dirname(file), journal);
}

/** @param original The folder that this one copies, so that a private folder stays private. */
function makeFolder(dir: string, journal: Journal, original?: string): void {
  if (fs.existsSync(dir)) return;
  const isCopy = original !== undefined && path.basename(original) === path.basename(dir);
  makeFolder(path.dirname(dir), journal, isCopy ? path.dirname(original) : undefined);
  journal.record({ kind: 'folder', file: dir });
  fs.mkdirSync(dir, isCopy ? fs.statSync(original).mode | 0o700 : undefined);
}
