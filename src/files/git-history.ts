// What git says of earlier commits. Outside a repository no file has a past.
import { baseName, quote } from '../util/index.js';
import { git, gitError, records, refuseOldGit, tryGit } from './git.js';

/**
 * The last commit that `ref` and HEAD share. If they share none, the error says what to fetch.
 * @param merging Commits that are being merged into HEAD, and so count as part of it.
 */
export function mergeBase(top: string, ref: string, merging: readonly string[] = []): string {
  const found = tryGit(top, ['merge-base', '--end-of-options', ref, 'HEAD', ...merging]);
  if (found) return found.toString().trim();
  refuseOldGit(top);

  const exists = (name: string): boolean =>
    !name.startsWith('-') &&
    tryGit(top, ['rev-parse', '--verify', '--quiet', `${name}^{commit}`]) !== undefined;
  const isShallow = git(top, ['rev-parse', '--is-shallow-repository']).toString().trim() === 'true';
  const deepen =
    'This clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`.';
  if (!exists('HEAD'))
    throw gitError('This branch has no commit yet, so it has no base. Leave out --base.');
  if (ref === '' || ref.includes('..'))
    throw gitError('--base takes one branch, tag or commit, as in `--base origin/main`.');
  if (exists(ref))
    throw gitError(
      `${quote(ref)} and HEAD have no commit in common.${isShallow ? ` ${deepen}` : ''}`,
    );

  // `HEAD~1` or a hash is no branch that could be fetched.
  if (/[~^]|^[\da-f]{7,}$/.test(ref))
    throw gitError(
      `git knows no commit ${quote(ref)}. ${isShallow ? deepen : 'Check its spelling, or run `git fetch`.'}`,
    );

  const branch = ref.replace(/^origin\//, '');
  const fix = exists(`origin/${ref}`)
    ? `Use ${quote(`--base origin/${ref}`)}.`
    : `Check its spelling, or run ${quote(`git fetch origin ${branch}:refs/remotes/origin/${branch}`)} and use ${quote(`--base origin/${branch}`)}.`;
  throw gitError(`git knows no ref ${quote(ref)}. ${fix}${isShallow ? ` ${deepen}` : ''}`);
}

export function commitMessagesSince(top: string, commit: string): string[] {
  return records(git(top, ['log', '-z', '--format=%B', `${commit}..HEAD`, '--']));
}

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
