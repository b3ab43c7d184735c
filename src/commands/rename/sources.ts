// Which files a rename edits, and which it only reads in order to warn.
import type { Config } from '../../config/config.js';
import { BASELINE_NAME } from '../../lint/baseline.js';
import { baseName, isMarkdown, isOutsideProject, type Span } from '../../util/index.js';
import { APPROVALS_NAME } from '../../workspace/approvals.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { Source } from './paths.js';

const PROSE = /\.(?:md|markdown|mdx|mdc)$/i;
const PATH_LISTS = new Set(['.gitignore', '.gitattributes', 'CODEOWNERS']);
const CODE =
  /(?:\.(?:[cm]?[jt]sx?|py|sh|ps1|rb|go|rs|jsonc?|ya?ml|toml|txt|html)|(?:^|\/)(?:Make|Docker|[Jj]ust)file)$/;

export interface ProjectSource extends Source {
  /** The project's own code is not ours to change. */
  readonly isEditable: boolean;
}

/** Read one at a time, as a project may be large. */
export function* sourcesIn(workspace: OpenWorkspace, config: Config): Generator<ProjectSource> {
  const { survey, reader, roots, audiences } = workspace;
  const { tree } = reader;
  const governing = new Set([
    ...config.files,
    ...roots.flatMap(({ governors }) => governors),
    ...audiences.flatMap(({ brief }) => brief?.path ?? []),
  ]);
  const listed = roots.flatMap(({ manifest }) => manifest?.paths ?? []);

  const real = [...governing].flatMap((path) => tree.resolve(path)?.real ?? []);

  for (const path of new Set([...survey.files(), ...real])) {
    const isOthers = isOutsideProject(path) || path.split('/').includes('node_modules');
    if (isOthers || path === BASELINE_NAME || path === APPROVALS_NAME) continue;
    // In a project that is one skill, not every file is that skill's text.
    const isEditable =
      real.includes(path) ||
      PROSE.test(path) ||
      PATH_LISTS.has(baseName(path)) ||
      Boolean(workspace.skillAt(path)?.dir);
    if (!isEditable && !CODE.test(path)) continue;
    const links = (): Span[] =>
      isMarkdown(path)
        ? reader
            .document(path)
            .links()
            .map(({ destination }) => destination)
        : [];
    const declared = listed.filter(({ file }) => file === path);
    yield { path, text: tree.readText(path).text, isEditable, links, declared };
  }
}
