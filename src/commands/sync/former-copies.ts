// A copy carries no mark, so only git can tell one whose source is gone from a root's own skill.
import { blobAt, blobsOnDisk, lastVersionsOf } from '../../files/git-history.js';
import type { FileTree } from '../../files/tree.js';
import type { Mirroring } from '../../model/index.js';
import { baseName, dirName, isOutsideProject } from '../../util/index.js';

/**
 * The folders in `roots` that mirrored a skill which the source root has lost. A folder is one if
 * its Map has not changed since the source's last commit, or was never committed and equals the
 * source's. So a skill that was moved here, or edited here since, stays.
 */
export function formerCopies(
  mirroring: Mirroring,
  roots: readonly string[],
  tree: FileTree,
): string[] {
  const { top } = tree;
  const claimed = new Set(mirroring.all.map(({ path }) => path));
  const unclaimed = roots
    .flatMap((root) => tree.pathsIn(root).sort())
    .filter((dir) => !claimed.has(dir) && tree.entry(dir) === 'folder')
    .filter((dir) => tree.entry(`${dir}/SKILL.md`) === 'file');
  if (unclaimed.length === 0 || isOutsideProject(mirroring.from)) return [];

  const gone = [...lastVersionsOf(top, mirroring.from, 'SKILL.md')].filter(
    ([map]) => !tree.entry(map) && !tree.source.git?.isPartlyCheckedOut?.(map),
  );
  return unclaimed.filter((dir) => {
    const copy = `${dir}/SKILL.md`;
    return gone.some(([map, commit]) => {
      if (baseName(dirName(map)) !== baseName(dir)) return false;
      const isCommitted = blobAt(top, '', copy) !== undefined;
      return blobsOnDisk(top, [copy])[0] === blobAt(top, commit, isCommitted ? copy : map);
    });
  });
}
