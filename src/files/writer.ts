import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { quote, reasonOf, SkillsError } from '../util/index.js';
import { toPosix } from './disk.js';

/** One change to the file system. `before` is what must still be there when it is made. */
export type Step =
  | {
      readonly kind: 'write';
      readonly path: string;
      readonly content: Uint8Array;
      readonly before?: Uint8Array;
      readonly executable?: boolean;
    }
  | { readonly kind: 'move'; readonly path: string; readonly to: string }
  | { readonly kind: 'link'; readonly path: string; readonly target: string }
  | { readonly kind: 'unlink'; readonly path: string; readonly target: string };

type Undo = () => void;

/** Steps whose paths start at the absolute path `top`. */
export interface Batch {
  readonly top: string;
  readonly steps: readonly Step[];
}

/** The only code that changes a project. It makes every step, or leaves every tree as it was. */
export function writeSteps(batches: readonly Batch[]): void {
  const undos: Undo[] = [];
  for (const { top, steps } of batches) {
    for (const step of steps) {
      try {
        perform(top, step, undos);
      } catch (error) {
        const failures = undoAll(undos);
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
}

function perform(top: string, step: Step, undos: Undo[]): void {
  const file = path.resolve(top, step.path);
  switch (step.kind) {
    case 'write': {
      const { before, content, executable } = step;
      if (before) {
        if (!fs.readFileSync(file).equals(before)) throw new Error('it changed since it was read');
        fs.accessSync(file, fs.constants.W_OK);
        replaceFile(file, content);
        undos.push(() => replaceFile(file, before));
      } else {
        makeRoomFor(file, undos);
        createFile(file, content, executable ? 0o777 : 0o666, undos);
      }
      return;
    }
    case 'move': {
      const to = path.resolve(top, step.to);
      // Where case is ignored, the new name of `skill.md` seems to exist already.
      if (!isSameEntry(file, to)) makeRoomFor(to, undos);
      fs.renameSync(file, to);
      undos.push(() => fs.renameSync(to, file));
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
  const temporary = path.join(path.dirname(file), `.skills-${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx', mode: 0o600 });
    // Root, as in a container, would otherwise take the file from its owner.
    if (process.getuid?.() === 0 && fs.statSync(temporary).uid !== uid)
      fs.chownSync(temporary, uid, gid);
    fs.chmodSync(temporary, mode);
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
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

function undoAll(undos: readonly Undo[]): string[] {
  return undos.toReversed().flatMap((undo) => {
    try {
      undo();
      return [];
    } catch (error) {
      return [error instanceof Error ? error.message : String(error)];
    }
  });
}
