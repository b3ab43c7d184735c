import { createHash } from 'node:crypto';
import type { Skill } from '../../model/index.js';
import { byCodePoint, joinPath, relativePath, unicodeEscape } from '../../util/index.js';
import { textsAt } from '../parts/settings.js';
import type { ProjectReader } from '../profile.js';
import { readToml, userFolder } from './settings.js';
import { argumentsOf, bodyOf, descriptionOf, serves } from './spec.js';

export type Trust = 'trusted' | 'changed' | 'untrusted';

/** Hashes the JSON that Python's `json.dumps(..., sort_keys=True)` would write. */
export function trustHash(skill: Skill, reader: ProjectReader): string {
  const text = (value: string): string =>
    JSON.stringify(value).replace(/[\x7f-\uffff]/g, unicodeEscape);
  const args = argumentsOf(skill).toSorted((a, b) => byCodePoint(a.name, b.name));
  const members = [
    `"args": {${args.map(({ name, help }) => `${text(name)}: ${text(help)}`).join(', ')}}`,
    `"body": ${text(bodyOf(skill))}`,
    `"description": ${text(descriptionOf(skill))}`,
    `"resources": [${resourcesOnDisk(skill, reader).map(text).join(', ')}]`,
  ];
  return createHash('sha256')
    .update(`{${members.join(', ')}}`)
    .digest('hex')
    .slice(0, 16);
}

/** The loader also counts what we leave out of a skill: ignored files, and those of nested skills. */
function resourcesOnDisk({ dir, flat }: Skill, { tree }: ProjectReader): string[] {
  return (flat ? [] : tree.filesBelow(dir))
    .filter((path) => tree.kind(path) === 'file')
    .map((path) => relativePath(dir, path))
    .filter(serves)
    .sort(byCodePoint);
}

/** `undefined` without `--user`. The user's own skills need no approval. */
export function trustOf(skill: Skill, reader: ProjectReader): Trust | undefined {
  if (!reader.user) return undefined;
  if (skill.root.layer === 'user') return 'trusted';

  const config = readToml(joinPath(skill.root.base, '.visvoai/config.toml'), reader);
  const [id] = textsAt(config.value, 'project_id');
  if (id === undefined) return 'untrusted';
  const home = userFolder(reader.user);
  const approvals = readToml(joinPath(home, 'projects', id, 'skill_trust.toml'), reader);
  const [hash] = textsAt(approvals.value, 'trusted', skill.name);
  if (hash === undefined) return 'untrusted';
  return hash === trustHash(skill, reader) ? 'trusted' : 'changed';
}
