// Which of a skill's files go into its archive.
import { CONFIG_NAME } from '../../config/config.js';
import { nativePath } from '../../files/native-paths.js';
import { LARGEST_TEXT } from '../../files/tree.js';
import { BASELINE_NAME } from '../../lint/baseline.js';
import { homeOf, type Skill } from '../../model/index.js';
import { isStrayFile } from '../../references/index.js';
import { ancestors, baseName, childPath, isWithin, stem } from '../../util/index.js';
import { APPROVALS_NAME } from '../../workspace/approvals.js';
import { type Bundle, type BundledFile, bundleOf, isPrivateIn } from '../../workspace/bundle.js';
import { staysInside } from '../../workspace/find-maps.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { isOwnArchive } from './archive.js';

/** `.env`, `.env.local`, `prod.env` and `.envrc`, but not a sample such as `.env.example`. */
const ENVIRONMENT_FILE =
  /^(?!.*[._-](?:example|sample|template|dist|defaults?)$|(?:example|sample|template|defaults?)\.env$)(?:\.env(?:rc)?(?:[._-].*)?|.*\.env|\.dev\.vars)$/i;
/** An archive leaves the machine, so it is stricter than `file-stray`: a team may commit these. */
const NEVER_PACKED = new Set([
  ...['.git', '.cache', '.aws', '.ssh', '.gnupg'],
  ...['.git-credentials', '.npmrc', '.pgpass', 'id_dsa', 'credentials.json', 'token.json'],
]);
/** What Google's console downloads for an OAuth client. */
const CLIENT_SECRET = /^client_secret(?:_\d.*)?\.json$/;
/** Certificates and slides have these endings too, so only the content tells. */
const MAY_BE_KEY = /\.(?:pem|key)$/;
/** The agent needs no tests, and the uploader refuses a plugin's manifest. */
const NOT_FOR_UPLOAD = new Set(['evals', '.claude-plugin']);
/** In a project that is one skill, these belong to the project. */
const PROJECT_FILES = new Set(['.github', CONFIG_NAME, BASELINE_NAME, APPROVALS_NAME]);

export function isPrivateOrGenerated(name: string, isFolder = false): boolean {
  return (
    isStrayFile(isFolder ? `${name}/` : name) ||
    NEVER_PACKED.has(name) ||
    CLIENT_SECRET.test(name) ||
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
  const { tree } = survey;
  const home = homeOf(skill);
  const isPrivateKey = (file: string): boolean =>
    MAY_BE_KEY.test(file) &&
    tree.size(file) <= LARGEST_TEXT &&
    tree.readBytes(file).includes('PRIVATE KEY-----');
  // An earlier run may have had its `--output`, or its working folder, in this skill.
  const isEarlierArchive = (file: string): boolean =>
    file.endsWith('.zip') &&
    workspace.skills.some((each) => archiveName(each) === stem(file)) &&
    isOwnArchive(stem(file), nativePath(tree.top, file));
  const isInPrivateFolder = (path: string): boolean =>
    ancestors(path).some((dir) => !isWithin(dir, home) && NEVER_PACKED.has(baseName(dir)));
  // A team that commits its packages means the skill to run without an install.
  const isVendored = (path: string): boolean =>
    path.split('/').includes('node_modules') && workspace.files.isTracked(path);
  // A link is judged by its target too, or it would carry `.env` out under another name.
  const isLeftOut = ({ name, real }: BundledFile, isFolder: boolean): boolean =>
    (isFolder && NOT_FOR_UPLOAD.has(name)) ||
    archives.has(real) ||
    (home === '' && PROJECT_FILES.has(name)) ||
    isInPrivateFolder(real) ||
    isPrivateIn(home, { name, real }, tree) ||
    [childPath(home, name), real].some((path) =>
      isVendored(path)
        ? !isFolder && isPrivateOrGenerated(baseName(path))
        : isPrivateOrGenerated(baseName(path), isFolder) || survey.isSkipped(path),
    ) ||
    (tree.kind(real) === 'file' &&
      staysInside(real, home) &&
      (isPrivateKey(real) || isEarlierArchive(real)));
  const bundle = bundleOf(tree, home, isLeftOut);
  return skill.flat
    ? { ...bundle, files: bundle.files.map((file) => ({ ...file, name: 'SKILL.md' })) }
    : bundle;
}
