import fs from 'node:fs';
import path from 'node:path';
import { quote, reasonOf, SkillsError } from '../kit/index.js';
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

/** The only code that changes a project. It makes every step, or leaves the tree as it was. */
export function writeSteps(top: string, steps: readonly Step[]): void {
  const undos: Undo[] = [];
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
        cause: error,
      });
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
        undos.push(() => fs.rmSync(file, { force: true }));
        fs.writeFileSync(file, content, { flag: 'wx', mode: executable ? 0o777 : 0o666 });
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

/** Renames a finished copy into place, so that no reader sees half a file. */
function replaceFile(file: string, content: Uint8Array): void {
  const temporary = path.join(path.dirname(file), `.skills-${process.pid}.tmp`);
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx' });
    fs.chmodSync(temporary, fs.statSync(file).mode);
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
