import { parse } from 'smol-toml';
import { isRecord, joinPath } from '../../kit/index.js';
import type { Site } from '../profile.js';

export interface Toml {
  readonly data: Record<string, unknown>;
  readonly fault?: string;
}

/** A file that is not there is empty. */
export function readToml(path: string, { tree }: Site): Toml {
  if (!tree.entry(path)) return { data: {} };
  const { text, unreadable } = tree.readText(path);
  if (unreadable) return { data: {}, fault: `The file ${unreadable}` };
  try {
    return { data: parse(text) };
  } catch (error) {
    return {
      data: {},
      fault: error instanceof Error ? error.message.split('\n', 1)[0] : String(error),
    };
  }
}

export function extraDirs({ data }: Toml): string[] {
  const listed: unknown = isRecord(data.skills) ? data.skills.extra_dirs : undefined;
  return Array.isArray(listed) ? listed.filter((dir) => typeof dir === 'string') : [];
}

/** VisvoAI's own folder for the user. Only known with `--user`. */
export function userFolder({ user }: Site): string | undefined {
  return user && (user.folderFrom('VISVOAI_HOME') ?? joinPath(user.home, '.visvoai'));
}
