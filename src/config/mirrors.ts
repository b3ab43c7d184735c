import path from 'node:path';
import type { MirrorSettings } from '../model/index.js';
import type { JsonFile } from '../parse/json-file.js';
import { isOutsideProject, isWithin, joinPath, quote } from '../util/index.js';

/**
 * The config's `mirrors`. Its paths start at the project, as globs do, so that a shared config can
 * set them. They stay inside it, since a cloned config must not choose where `sync` writes.
 */
export function mirrorsOf(
  written: { from: string; to: string[]; copy?: boolean },
  json: JsonFile,
): MirrorSettings {
  const folder = (text: string, ...keys: (string | number)[]): string => {
    const normal = joinPath(text.replaceAll('\\', '/'));
    if (!path.win32.isAbsolute(text) && !text.startsWith('~') && !isOutsideProject(normal))
      return normal;
    const advice = 'For any other, use `skills sync --from ROOT --to ROOT`';
    const message = `${quote(text)} must be a folder inside the project. ${advice}`;
    throw json.errorAt(json.locate(['mirrors', ...keys]), message);
  };
  const from = folder(written.from, 'from');
  const to = written.to.map((text, index) => {
    const root = folder(text, 'to', index);
    if (!isWithin(root, from)) return root;
    const message = `${quote(text)} cannot mirror ${quote(written.from)}, since it ${root === from ? 'is' : 'holds'} that folder`;
    throw json.errorAt(json.locate(['mirrors', 'to', index]), message);
  });
  return { from, fromAt: json.locate(['mirrors', 'from']), to, copy: written.copy ?? false };
}
