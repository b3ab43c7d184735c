import { isAbsolute } from 'node:path';
import { parse } from 'smol-toml';
import { projectPath } from '../../files/disk.js';
import type { Refusal } from '../../model/index.js';
import {
  childPath,
  isOutsideProject,
  isRecord,
  joinPath,
  quote,
  reasonOf,
} from '../../util/index.js';
import { skips } from '../parts/refusals.js';
import type { ProjectReader } from '../profile.js';

interface Toml {
  readonly data: Record<string, unknown>;
  readonly fault?: string;
}

/** A file that is not there is empty. */
export function readToml(path: string, { tree }: ProjectReader): Toml {
  if (!tree.entry(path)) return { data: {} };
  const { text, unreadable } = tree.readText(path);
  if (unreadable) return { data: {}, fault: `The file ${unreadable}` };
  try {
    return { data: parse(text) };
  } catch (error) {
    return { data: {}, fault: reasonOf(error).split('\n', 1)[0] };
  }
}

/** A `.visvoai` folder's `skills/`, then the `extra_dirs` of its config, each once. */
export function readLayers(
  folder: string,
  base: string,
  reader: ProjectReader,
): { config: string; paths: string[]; refusals: Refusal[] } {
  const config = childPath(folder, 'config.toml');
  const { data, fault } = readToml(config, reader);
  const listed: unknown = isRecord(data.skills) ? data.skills.extra_dirs : undefined;
  const extras = (Array.isArray(listed) ? listed : [])
    .filter((written) => typeof written === 'string')
    .map((written) => ({ written, path: pathOf(written, base, reader) }))
    .filter(({ path }) => reader.user ?? !isOutsideProject(path));
  const isFolder = (path: string): boolean => reader.tree.kind(path) === 'folder';

  const dead = extras
    .filter(({ path }) => !isFolder(path) && !reader.isGitIgnored(path))
    .map(({ written }) => {
      const message = `\`extra_dirs\` names ${quote(written)}, which is not a folder`;
      const refusal = skips(config, message, 'Correct the path, or remove it', true);
      const { text } = reader.readText(config);
      const start = text.indexOf(written, text.indexOf('extra_dirs'));
      return start < 0
        ? refusal
        : { ...refusal, at: { file: config, start, end: start + written.length } };
    });
  return {
    config,
    paths: [
      ...new Set([childPath(folder, 'skills'), ...extras.map(({ path }) => path).filter(isFolder)]),
    ],
    refusals: fault
      ? [skips(config, `${fault}, so \`extra_dirs\` cannot be read`, 'Mend the TOML')]
      : dead,
  };
}

/** Without `--user`, the home folder is just somewhere outside the project. */
function pathOf(written: string, base: string, { user, tree }: ProjectReader): string {
  if (/^~(?:\/|$)/.test(written)) return joinPath(user?.home ?? '..', written.slice(2));
  return isAbsolute(written) ? projectPath(tree.top, written) : joinPath(base, written);
}

/** VisvoAI's own folder for the user. Only known with `--user`. */
export function userFolder({ user }: ProjectReader): string | undefined {
  return user && (user.folderFrom('VISVOAI_HOME') ?? joinPath(user.home, '.visvoai'));
}
