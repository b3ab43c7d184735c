import path from 'node:path';
import { repositoryAbove } from '../../files/disk.js';
import { contains, projectPath, throughNoLink } from '../../files/native-paths.js';
import type { Finding } from '../../model/index.js';
import { memoize } from '../../util/index.js';

/**
 * The findings with the paths that a code host knows them by: from `GITHUB_WORKSPACE`, or else the
 * top of the repository, wherever the command was run. `native` is the path on this machine.
 */
export function withRepositoryPaths(
  findings: readonly Finding[],
): (Finding & { native: string })[] {
  const here = throughNoLink(process.cwd());
  const { GITHUB_WORKSPACE } = process.env;
  const workspace = GITHUB_WORKSPACE ? throughNoLink(path.resolve(GITHUB_WORKSPACE)) : undefined;
  const fromTop = memoize((file: string): string => {
    const top =
      workspace !== undefined && contains(workspace, file)
        ? workspace
        : (repositoryAbove(path.dirname(file)) ?? here);
    return projectPath(top, file) || '.';
  });
  const target = memoize(throughNoLink);
  return findings.map((finding) => {
    const file = path.resolve(here, finding.file);
    // A link has no lines to annotate: those are in the file that it leads to.
    const native = finding.end > 0 ? target(file) : file;
    return { ...finding, native, file: fromTop(native) };
  });
}
