import { quote } from '../util/index.js';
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
