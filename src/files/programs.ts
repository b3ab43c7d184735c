import fs from 'node:fs';
import path from 'node:path';
import { memoize, unlessFailing } from '../util/index.js';

const programsOn = memoize((searchPath: string) =>
  memoize((name: string) =>
    searchPath
      .split(path.delimiter)
      .map((dir) => dir.replaceAll('"', ''))
      .filter((dir) => path.isAbsolute(dir))
      .map((dir) => path.join(dir, process.platform === 'win32' ? `${name}.exe` : name))
      .find(isRunnable),
  ),
);

/**
 * The absolute path of an installed program. Given a bare name, Windows would first look in the
 * working folder, and so run a `git.exe` that lies in the repository. So would `.` on the PATH.
 */
export function findProgram(name: string): string | undefined {
  return programsOn(process.env.PATH ?? '')(name);
}

function isRunnable(file: string): boolean {
  const check = (): boolean => {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  };
  return unlessFailing(check) ?? false;
}
