import { isScalar, parseDocument } from 'yaml';
import type { Refusal } from '../../model/index.js';
import { joinPath } from '../../util/index.js';
import type { ProjectReader, RootSpec } from '../profile.js';

/** Go's library also takes YAML 1.1's words where a flag is expected. */
const OFF = /^(?:false|no|n|off)$/i;

/** Applies the config: the first file that exists is used whole. */
export function withSettings(root: RootSpec, reader: ProjectReader): RootSpec {
  const own = joinPath(root.base ?? '', 'neo.yaml');
  const personal = reader.user ? [joinPath(reader.user.home, '.neo/config.yaml')] : [];
  const file = [own, ...personal].find((path) => reader.tree.kind(path) === 'file');
  return {
    ...root,
    governingFiles: [own],
    refusals: file === undefined ? [] : skillsTurnedOff(file, reader),
  };
}

function skillsTurnedOff(file: string, reader: ProjectReader): Refusal[] {
  const { text } = reader.readText(file);
  if (!text.includes('skills')) return [];
  const flag = parseDocument(text, { logLevel: 'silent' }).getIn(['features', 'skills'], true);
  if (!isScalar(flag) || !OFF.test(String(flag.value))) return [];
  const [start = 0, end = 0] = flag.range ?? [];
  return [
    {
      at: { file, start, end },
      message: '`features.skills` is off, which leaves only the built-in skills',
      help: 'Set it to `true`, or remove it',
      outcome: 'aborts',
      doubtful: true,
    },
  ];
}
