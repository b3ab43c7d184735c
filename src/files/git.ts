// Runs git.
import { execFile, type ExecOptions, spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { compareVersions, reasonOf, SkillsError } from '../util/index.js';
import { findProgram } from './programs.js';

export interface GitOptions {
  readonly input?: string;
  /** Stops git once it has written about this many bytes, and returns those. */
  readonly mostBytes?: number;
  /** The folder is another repository than the one that a running hook is for. */
  readonly isSubmodule?: boolean;
  /** Where a partial clone lacks an object, git fails rather than fetching it. */
  readonly isOffline?: boolean;
}

/** What tells a hook's git which repository and index the commit is in. */
const HOOK_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR'];

const LEAST_VERSION = '2.24';
/** git's exit code for an option that it does not know. */
const BAD_USAGE = 129;
/** A repository's config may name any program as its file monitor. */
const SAFE = ['-c', 'core.fsmonitor='];

/** git's output. A failure throws, with git's own reason and remedy. */
export function git(cwd: string, args: readonly string[], options: GitOptions = {}): Buffer {
  const result = spawnGit(cwd, args, options);
  if (!result) throw gitError('Cannot run git: it is not on the PATH.');
  const { status, stdout, stderr, error } = result;
  if (status === 0 || (error && 'code' in error && error.code === 'ENOBUFS')) return stdout;
  if (status === BAD_USAGE) refuseOldGit(cwd);
  if (error && status === null) throw gitError(`Cannot run git: ${reasonOf(error)}.`);
  const words = stderr
    .toString()
    .trim()
    .replace(/^fatal: /, '');
  throw gitError(`git ${args[0] ?? ''} failed: ${words.replace(/\s*\n\s*/g, ' ')}`);
}

export function gitError(message: string): SkillsError {
  return new SkillsError(message, { code: 'git' });
}

/** git's output, or `undefined` if it fails. */
export function tryGit(cwd: string, args: string[], options: GitOptions = {}): Buffer | undefined {
  const result = spawnGit(cwd, args, options);
  return result?.status === 0 ? result.stdout : undefined;
}

/** Call it when git has failed, since an old git's own words would mislead. */
export function refuseOldGit(cwd: string): void {
  const [version] = /\d+\.\d+(?:\.\d+)?/.exec(tryGit(cwd, ['--version'])?.toString() ?? '') ?? [];
  if (version && compareVersions(version, LEAST_VERSION) < 0)
    throw gitError(`This needs git ${LEAST_VERSION} or later, and yours is ${version}.`);
}

/** `tryGit` for a caller that must not wait. */
export function tryGitInBackground(
  cwd: string,
  args: readonly string[],
  options: GitOptions,
): Promise<Buffer | undefined> {
  const program = findProgram('git');
  const settings = { ...settingsFor(cwd, options), encoding: 'buffer' } as const;
  return new Promise((resolve) => {
    if (!program) return resolve(undefined);
    const child = execFile(program, [...SAFE, ...args], settings, (error, stdout) =>
      resolve(error ? undefined : stdout),
    );
    // If git ends before it has read its input, the callback above reports that.
    child.stdin?.on('error', () => undefined).end(options.input);
  });
}

/** The items of an output that `-z` separates. None if git failed. */
export function records(output: Buffer | undefined): string[] {
  return output?.toString().split('\0').slice(0, -1) ?? [];
}

function spawnGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions,
): SpawnSyncReturns<Buffer> | undefined {
  const program = findProgram('git');
  const settings = { ...settingsFor(cwd, options), input: options.input };
  return program ? spawnSync(program, [...SAFE, ...args], settings) : undefined;
}

function settingsFor(
  cwd: string,
  { isSubmodule, isOffline, mostBytes }: GitOptions,
): Omit<ExecOptions, 'encoding'> {
  // In a linked worktree a hook gets GIT_DIR, which would make git take any working folder for the top.
  const isHook =
    process.env.GIT_INDEX_FILE !== undefined && process.env.GIT_WORK_TREE === undefined;
  const unset = isSubmodule ? HOOK_VARIABLES : isHook ? ['GIT_DIR'] : [];
  const inherited = Object.entries(process.env).filter(([name]) => !unset.includes(name));
  const offline = isOffline && { GIT_ALLOW_PROTOCOL: 'none' };
  const env = { ...Object.fromEntries(inherited), ...offline, GIT_OPTIONAL_LOCKS: '0' };
  return { cwd, env, maxBuffer: mostBytes ?? Infinity, windowsHide: true };
}
