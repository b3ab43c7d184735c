// A skill's files as git ships them, so that every checkout of one commit packs to the same bytes.
import { statSync } from 'node:fs';
import { convertedToCrlf } from '../../files/git-history.js';
import { nativePath } from '../../files/native-paths.js';
import type { FileSource } from '../../files/source.js';
import { homeOf, type Skill } from '../../model/index.js';
import { isOutsideProject, isWithin, once, withUnixLines } from '../../util/index.js';
import type { Bundle } from '../../workspace/bundle.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

export interface PackedSkill {
  readonly skill: Skill;
  /** The archive's top folder. */
  readonly name: string;
  readonly bundle: Bundle;
  readonly shipped: Shipped;
}

/** Each method takes a path through no link. */
export interface Shipped extends Pick<FileSource, 'read' | 'size' | 'isExecutable'> {
  chunksOf(path: string): Iterable<Uint8Array>;
  /** 644 or 755, or else 600 or 700 for a file that only its owner may read. */
  modeOf(path: string): number;
}

/** A larger file is packed as it is on disk, a piece at a time. */
const LARGEST_CONVERTED = 16 * 2 ** 20;

export function shippedFrom(skill: Skill, bundle: Bundle, workspace: OpenWorkspace): Shipped {
  const { files } = workspace;
  const { tree } = workspace.reader;
  const home = homeOf(skill);
  const converted = once(() => {
    const linked = bundle.files.map(({ real }) => real).filter((real) => !isWithin(home, real));
    const paths = [home, ...linked].filter((path) => !isOutsideProject(path));
    return paths.length > 0 ? convertedToCrlf(tree.top, paths) : new Set<string>();
  });
  const read = (path: string): Buffer => {
    const bytes = tree.readBytes(path);
    return bytes.includes('\r\n') && converted().has(path)
      ? Buffer.from(withUnixLines(bytes.toString('latin1')), 'latin1')
      : bytes;
  };
  const isExecutable = (path: string): boolean =>
    files.seesRunBit() ? tree.source.isExecutable(path) : files.isExecutable(path);
  const isOwnersOnly = (path: string): boolean =>
    (statSync(nativePath(tree.top, path)).mode & 0o044) === 0;
  return {
    read,
    isExecutable,
    size: (path) => tree.size(path),
    chunksOf: (path) =>
      tree.size(path) > LARGEST_CONVERTED ? tree.readChunks(path) : [read(path)],
    modeOf(path) {
      const mode = isExecutable(path) ? 0o755 : 0o644;
      // If `SKILL.md` is closed to others too, that is the user's umask, and says nothing of this file.
      return isOwnersOnly(path) && !isOwnersOnly(skill.path) ? mode & 0o700 : mode;
    },
  };
}
