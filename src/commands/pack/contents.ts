// Which of a skill's files go into its archive.
import { homeOf, type Skill } from '../../model/index.js';
import { isStrayFile } from '../../references/index.js';
import { baseName, childPath } from '../../util/index.js';
import { type Bundle, type BundledFile, bundleOf } from '../../workspace/bundle.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

/** `.env`, `.env.local`, `prod.env` and `.envrc`, but not a sample such as `.env.example`. */
const ENVIRONMENT_FILE =
  /^(?!.*\b(?:example|sample|template|dist|defaults?)\b)(?:\.env(?:rc|[.-].*)?|.*\.env)$/i;
/** An archive leaves the machine, so it is stricter than `file-stray`: a team may commit these. */
const NEVER_PACKED = new Set(['.git', '.git-credentials', '.npmrc', '.cache', '.tox']);

export function isPrivateOrGenerated(name: string, isFolder = false): boolean {
  return (
    isStrayFile(isFolder ? `${name}/` : name) ||
    NEVER_PACKED.has(name) ||
    ENVIRONMENT_FILE.test(name)
  );
}

/** The archive's one top folder. A project that is one skill may be cloned under any name. */
export function archiveName({ dir, flat, name, dirName }: Skill): string {
  return dir === '' && !flat && /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(name) ? name : dirName;
}

/** @param archives The paths that this run writes, which may be inside the skill. */
export function contentsOf(
  skill: Skill,
  workspace: OpenWorkspace,
  archives: ReadonlySet<string>,
): Bundle {
  const { survey } = workspace;
  const home = homeOf(skill);
  // A link is judged by its target too, or it would carry `.env` out under another name.
  const isLeftOut = ({ name, real }: BundledFile, isFolder: boolean): boolean =>
    (isFolder && name === 'evals') ||
    archives.has(real) ||
    name === `${archiveName(skill)}.zip` ||
    [childPath(home, name), real].some(
      (path) => isPrivateOrGenerated(baseName(path), isFolder) || survey.isSkipped(path),
    );
  const bundle = bundleOf(survey.tree, home, isLeftOut);
  return skill.flat
    ? { ...bundle, files: bundle.files.map((file) => ({ ...file, name: 'SKILL.md' })) }
    : bundle;
}
