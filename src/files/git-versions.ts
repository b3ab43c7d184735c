// What files held in earlier commits. Outside a repository nothing has a past.
import { baseName } from '../util/index.js';
import { git, records, tryGit } from './git.js';

/** Each file of this name that has ever been below a folder, with the last commit that held it. */
export function lastVersionsOf(top: string, folder: string, name: string): Map<string, string> {
  const within = ['--', `:(literal)${folder || '.'}`];
  const deletions = ['--diff-filter=D', '--no-renames', '--relative', '--name-only', '-z'];
  const log = tryGit(top, ['log', '--reverse', '--format=/%H', ...deletions, ...within]);
  if (!log) return new Map();

  const versions = new Map<string, string>();
  let commit = '';
  for (const record of records(log).map((each) => each.replace(/^\n/, ''))) {
    if (record.startsWith('/')) commit = record.slice(1);
    else versions.set(record, `${commit}^`);
  }
  for (const path of records(git(top, ['ls-tree', '-r', '--name-only', '-z', 'HEAD', ...within])))
    versions.set(path, 'HEAD');
  return new Map([...versions].filter(([path]) => baseName(path) === name));
}

/** The id of a file's content in a commit, or in the index if `commit` is empty. */
export function blobAt(top: string, commit: string, path: string): string | undefined {
  return tryGit(top, ['rev-parse', '--verify', '--quiet', `${commit}:./${path}`])
    ?.toString()
    .trim();
}

/** The id that a file's content would get if it were added. */
export function blobOnDisk(top: string, path: string): string {
  return git(top, ['hash-object', '--', path]).toString().trim();
}
