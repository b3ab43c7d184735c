import { spawnSync } from 'node:child_process';
import { quote, reasonOf, SkillsError } from '../util/index.js';

/** Runs git in the project, and returns its output, or `undefined` if it exits with a failure. */
function tryGit(top: string, args: readonly string[]): Buffer | undefined {
  const { status, stdout } = spawnGit(top, args);
  return status === 0 ? stdout : undefined;
}

export function git(top: string, args: readonly string[], input?: string): Buffer {
  const { status, stdout, stderr } = spawnGit(top, args, input);
  if (status === 0) return stdout;
  throw new SkillsError(`git ${args[0] ?? ''} failed: ${stderr.toString().trim()}`, {
    code: 'git',
  });
}

/** Like `git`, but stops it once it has written about this many bytes. */
export function gitUpTo(
  bytes: number,
  top: string,
  args: readonly string[],
  input: string,
): Buffer {
  const { status, stdout } = spawnSync('git', args, {
    cwd: top,
    input,
    maxBuffer: bytes,
    env: gitEnvironment(),
  });
  // On any other failure, a second run gives the reason.
  return status === 0 || (stdout as Buffer | null)?.length ? stdout : git(top, args, input);
}

function spawnGit(
  top: string,
  args: readonly string[],
  input?: string,
): { status: number | null; stdout: Buffer; stderr: Buffer } {
  const result = spawnSync('git', args, {
    cwd: top,
    input,
    maxBuffer: Infinity,
    env: gitEnvironment(),
  });
  if (result.error && result.status === null)
    throw new SkillsError(`Cannot run git: ${reasonOf(result.error)}.`, { code: 'git' });
  return result;
}

/** In a linked worktree a hook gets GIT_DIR, which would make git take any working folder for the top. */
function gitEnvironment(): NodeJS.ProcessEnv {
  const isHook =
    process.env.GIT_INDEX_FILE !== undefined && process.env.GIT_WORK_TREE === undefined;
  return { ...process.env, GIT_OPTIONAL_LOCKS: '0', ...(isHook && { GIT_DIR: undefined }) };
}

export function records(output: Buffer): string[] {
  return output.toString().split('\0').filter(Boolean);
}

function requireRepository(top: string, flag: string): void {
  if (!tryGit(top, ['rev-parse', '--git-dir']))
    throw new SkillsError(`${flag} needs a git repository, and this folder is not in one.`, {
      code: 'git',
    });
}

/** Paths that the next commit adds, changes or deletes. */
export function stagedPaths(top: string): string[] {
  const args = ['diff', '--cached', '--name-only', '--no-renames', '--relative', '-z'];
  const output = tryGit(top, args);
  if (!output) requireRepository(top, '--staged');
  return records(output ?? git(top, args));
}

/** Paths that the index only announces, which git shows as added in the work tree. */
export function intendedPaths(top: string): Set<string> {
  const args = ['diff', '--name-only', '--diff-filter=A', '--no-renames', '--relative', '-z'];
  return new Set(records(git(top, args)));
}

export function mergeBase(top: string, ref: string): string {
  const found = tryGit(top, ['merge-base', '--end-of-options', ref, 'HEAD']);
  if (found) return found.toString().trim();

  requireRepository(top, '--base');
  const exists = (name: string): boolean =>
    tryGit(top, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]) !==
    undefined;
  const isShallow = git(top, ['rev-parse', '--is-shallow-repository']).toString().trim() === 'true';
  const deepen =
    'This clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`.';
  if (exists(ref))
    throw new SkillsError(
      `${quote(ref)} and HEAD have no commit in common.${isShallow ? ` ${deepen}` : ''}`,
      { code: 'git' },
    );

  // `HEAD~1` or a hash is no branch that could be fetched.
  if (/[~^]|^[\da-f]{7,}$/.test(ref))
    throw new SkillsError(
      `git knows no commit ${quote(ref)}. ${isShallow ? deepen : 'Check its spelling, or run `git fetch`.'}`,
      { code: 'git' },
    );

  const branch = ref.replace(/^origin\//, '');
  const fix = exists(`origin/${ref}`)
    ? `Use ${quote(`--base origin/${ref}`)}.`
    : `Check its spelling, or run ${quote(`git fetch origin ${branch}:refs/remotes/origin/${branch}`)} and use ${quote(`--base origin/${branch}`)}.`;
  throw new SkillsError(`git knows no ref ${quote(ref)}. ${fix}${isShallow ? ` ${deepen}` : ''}`, {
    code: 'git',
  });
}

/** Paths that differ from a commit, uncommitted and untracked ones included. */
export function pathsChangedSince(top: string, commit: string, staged: boolean): Set<string> {
  const diff = [
    'diff',
    '--name-only',
    '--no-renames',
    '--relative',
    '-z',
    ...(staged ? ['--cached'] : []),
    commit,
    '--',
  ];
  const untracked = staged
    ? []
    : records(git(top, ['ls-files', '--others', '--exclude-standard', '-z']));
  return new Set([...records(git(top, diff)), ...untracked]);
}

export function commitMessagesSince(top: string, commit: string): string[] {
  return records(git(top, ['log', '-z', '--format=%B', `${commit}..HEAD`, '--']));
}
