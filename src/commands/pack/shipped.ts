// A skill's files as git ships them, so that every checkout of one commit packs to the same bytes.
import { convertedToCrlf } from '../../files/git-versions.js';
import type { FileSource } from '../../files/source.js';
import { isOutsideProject, isWithin, once, withUnixLines } from '../../util/index.js';
import type { Bundle } from '../../workspace/bundle.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

/** Each method takes a path through no link. */
export type Shipped = Pick<FileSource, 'read' | 'size' | 'isExecutable'>;

export function shippedFrom(
  home: string,
  bundle: Bundle,
  { files, reader: { tree } }: OpenWorkspace,
): Shipped {
  const converted = once(() => {
    const linked = bundle.files.map(({ real }) => real).filter((real) => !isWithin(home, real));
    const paths = [home, ...linked].filter((path) => !isOutsideProject(path));
    return paths.length > 0 ? convertedToCrlf(tree.top, paths) : new Set<string>();
  });
  return {
    read(path) {
      const bytes = tree.readBytes(path);
      return bytes.includes('\r\n') && converted().has(path)
        ? Buffer.from(withUnixLines(bytes.toString('latin1')), 'latin1')
        : bytes;
    },
    size: (path) => tree.size(path),
    isExecutable: (path) =>
      files.seesRunBit() ? tree.source.isExecutable(path) : files.isExecutable(path),
  };
}
