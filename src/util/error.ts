/** The job could not be done, for a reason that the user can mend. The CLI exits with 2. */
export class SkillsError extends Error {
  override readonly name = 'SkillsError';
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
