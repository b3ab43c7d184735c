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

/** The ids that the files' content would get if it were added. */
export function blobsOnDisk(top: string, files: readonly string[]): string[] {
  // git reads a line that starts with a quote as a C string.
  const input = files.map((file) => `${JSON.stringify(`${top}/${file}`)}\n`).join('');
  return git(top, ['hash-object', '--stdin-paths'], { input }).toString().split('\n');
}

/** Of these files on disk, the ones whose content some commit has held below a folder. */
export function onceCommittedIn(
  top: string,
  folder: string,
  files: readonly string[],
): Set<string> {
  const changes = ['--raw', '--no-abbrev', '--no-renames', '--format='];
  const log =
    files.length > 0 && tryGit(top, ['log', ...changes, '--', `:(literal)${folder || '.'}`]);
  if (!log) return new Set();
  const held = new Set(log.toString().match(/\b[0-9a-f]{40,64}\b/g));
  const ids = blobsOnDisk(top, files);
  return new Set(files.filter((_, index) => held.has(ids[index] ?? '')));
}

/** The files at or below these paths that have CRLF on disk and LF in git, as Windows checks them out. */
export function convertedToCrlf(top: string, paths: readonly string[]): Set<string> {
  const within = paths.map((path) => `:(literal)${path || '.'}`);
  const listed = tryGit(top, ['ls-files', '--eol', '-z', '--', ...within]);
  return new Set(
    records(listed).flatMap(
      (record) => /^i\/lf +w\/crlf +(?![^\t]*eol=crlf)[^\t]*\t(.*)/s.exec(record)?.[1] ?? [],
    ),
  );
}
