/**
 * What the caller has to mend:
 * - `usage`: the request is wrong, ambiguous or refused.
 * - `not-found`: a path, skill, audience or resource is not there.
 * - `config`: the config, the baseline or the approvals file is invalid.
 * - `plugin`: a plugin cannot be loaded, or a rule threw.
 * - `git`: git failed, or lacks the repository or ref.
 * - `file`: a file cannot be read or written.
 */
export type SkillsErrorCode = 'usage' | 'not-found' | 'config' | 'plugin' | 'git' | 'file';

/** The job could not be done, for a reason that the user can mend. The CLI exits with 2. */
export class SkillsError extends Error {
  override readonly name = 'SkillsError';
  readonly code: SkillsErrorCode;

  constructor(message?: string, options?: ErrorOptions & { code?: SkillsErrorCode }) {
    super(message, options);
    this.code = options?.code ?? 'usage';
  }
}

/** Something that the user named is not there. */
export function notFoundError(message: string): SkillsError {
  return new SkillsError(message, { code: 'not-found' });
}

/** `undefined` if the job throws a `SkillsError`. Any other failure is a bug, and is thrown on. */
export function unlessRefused<Value>(job: () => Value): Value | undefined {
  try {
    return job();
  } catch (error) {
    if (error instanceof SkillsError) return undefined;
    throw error;
  }
}

/** `undefined` if the job throws, where the reason is of no use. */
export function unlessFailing<Value>(job: () => Value): Value | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}

const SYSTEM_REASONS: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOENT: 'no such file or folder',
  ENOTDIR: 'a file is in the way of a folder',
  EISDIR: 'it is a folder',
  EEXIST: 'it already exists',
  ENOSPC: 'the disk is full',
  EROFS: 'the file system is read-only',
  ENAMETOOLONG: 'the name is too long',
};

/** The cause of a failure in plain words, without the absolute path that Node adds. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return ('code' in error && SYSTEM_REASONS[String(error.code)]) || error.message;
}
