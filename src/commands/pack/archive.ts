import { unzipSync, type Zippable, zipSync } from 'fflate';
import type { BundledFile } from '../../workspace/bundle.js';
import type { Shipped } from './shipped.js';

/** The most that a zip holds without the 64-bit extension, and that fits in one buffer. */
export const ZIP_LIMITS = { files: 65_535, bytes: 2 ** 30 };

const UNIX = 3;
/** A zip stores local time, so a date built from local parts is the same in every time zone. */
const FIXED_TIME = new Date(1980, 0, 1, 12);

/** The same bytes for the same content: times and modes are fixed, apart from the run bit. */
export function zipOf(shipped: Shipped, folder: string, files: readonly BundledFile[]): Uint8Array {
  const entries = files.map((file): [string, Zippable[string]] => {
    const mode = shipped.isExecutable(file.real) ? 0o100755 : 0o100644;
    return [`${folder}/${file.name}`, [shipped.read(file.real), { attrs: mode * 2 ** 16 }]];
  });
  return zipSync(Object.fromEntries(entries), { os: UNIX, mtime: FIXED_TIME });
}

/** Whether these bytes are a zip of the skill with this folder, and so can be made again. */
export function isArchiveOf(folder: string, bytes: Uint8Array): boolean {
  const names: string[] = [];
  try {
    unzipSync(bytes, {
      filter({ name }) {
        names.push(name);
        return false;
      },
    });
  } catch {
    return false;
  }
  return names.includes(`${folder}/SKILL.md`);
}
