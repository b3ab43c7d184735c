import { parse } from 'smol-toml';
import type { Refusal, TextFile } from '../../model/index.js';
import { childPath, isOutsideProject, quote, wholeFile } from '../../util/index.js';
import { skips } from '../parts/refusals.js';
import { movableFolder } from '../parts/roots.js';
import { parsedWith, pathFrom, textsAt } from '../parts/settings.js';
import type { ProjectReader, SettingsFile, User } from '../profile.js';

/** A file that is not there is empty. So is a link that we do not follow, which is no fault of VisvoAI's. */
export function readToml(path: string, reader: ProjectReader): SettingsFile {
  const file = reader.readText(path);
  if (!file.unreadable || reader.tree.entry(path) !== 'file') return parsedWith(parse, file);
  const fault = { at: wholeFile(path), message: `The file ${file.unreadable}` };
  return { file, value: undefined, fault };
}

/** A `.visvoai` folder's `skills/`, then the `extra_dirs` of its config, each once. */
export function readLayers(
  folder: string,
  base: string,
  reader: ProjectReader,
): { config: string; paths: string[]; refusals: Refusal[] } {
  const config = childPath(folder, 'config.toml');
  const { file, value, fault } = readToml(config, reader);
  const paths = new Set([childPath(folder, 'skills')]);
  const refusals = fault
    ? [skips(config, `${fault.message}, so \`extra_dirs\` cannot be read`, 'Mend the TOML')]
    : [];
  for (const written of textsAt(value, 'skills', 'extra_dirs')) {
    const path = pathFrom(base, written, reader);
    if (path === undefined || (!reader.user && isOutsideProject(path))) continue;
    if (reader.tree.kind(path) === 'folder') paths.add(path);
    else if (!reader.isGitIgnored(path)) refusals.push(noSuchFolder(written, file));
  }
  return { config, paths: [...paths], refusals };
}

function noSuchFolder(written: string, { path, text }: TextFile): Refusal {
  const message = `\`extra_dirs\` names ${quote(written)}, which is not a folder`;
  const start = text.indexOf(written, text.indexOf('extra_dirs'));
  const at = start < 0 ? wholeFile(path) : { file: path, start, end: start + written.length };
  return { ...skips(path, message, 'Correct the path, or remove it', true), at };
}

/** VisvoAI's own folder for the user. */
export function userFolder(user: User): string {
  return movableFolder(user, 'VISVOAI_HOME', '.visvoai');
}
