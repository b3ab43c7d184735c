// Whether a skill will work once it is unpacked with nothing around it.
import { notFound } from '../../files/errors.js';
import { listingsOf } from '../../files/listings.js';
import { routed } from '../../files/routed.js';
import type { FileTree } from '../../files/tree.js';
import { type Finding, homeOf, type PathReference } from '../../model/index.js';
import { lintAlone } from '../../project/alone.js';
import {
  childPath,
  isWithin,
  lineOf,
  quote,
  relativePath,
  type Span,
  sum,
  uniqueBy,
} from '../../util/index.js';
import { hashInLfsPointer, LONGEST_POINTER } from '../../workspace/digest.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { neededAndLeftOut } from './needed.js';
import type { PackedSkill } from './shipped.js';

/** A reason to write no archive. `file` is the project's path. */
export interface PackFault
  extends Pick<Finding, 'file' | 'message' | 'help'>, Partial<Pick<Finding, 'line' | 'rule'>> {}

/** The most that a zip holds without the 64-bit extension, with room to spare. */
const ZIP_LIMITS = { files: 65_535, bytes: 2 ** 30 };
/** For each fault of a file, the message and the help. */
const FAULTS = {
  large: ['An archive holds at most 65,535 files and 1 GiB', 'Remove the largest files'],
  submodule: ['This submodule was never fetched', 'Run `git submodule update --init`'],
  pointer: ['This is a Git LFS pointer, and not the file itself', 'Run `git lfs pull`'],
  sparse: ['This sparse checkout lacks some files of the skill', 'Run `git sparse-checkout add`'],
  unreadable: [
    'This is not a readable file or folder inside the project, so it cannot be packed',
    'Put the content here, or delete it',
  ],
  link: [
    'Git has a symbolic link here, and this checkout has a plain file',
    'Set `git config core.symlinks true` and check it out again, or `git add` the file if it replaces the link',
  ],
} as const;
const OUTSIDE_HELP =
  'Copy the file into the skill, put a symbolic link to it there, or link to its URL';
const LEFT_OUT_HELP =
  'Move the file to where it is packed, stop ignoring it, or remove the reference';
const KEY_HELP = 'Remove or respell the key, or pack for a harness that reads it, with --profile';

export function faultsOf(
  candidate: PackedSkill,
  workspace: OpenWorkspace,
  profiles: readonly string[],
): PackFault[] {
  const leaving = referencesLeaving(candidate, workspace);
  // Once the skill stands alone, a link that leaves it is dead too. It is reported only as leaving.
  const errors = errorsAlone(candidate, profiles).filter(
    ({ rule, file, line }) =>
      !rule?.endsWith('-dangling') ||
      !leaving.some((fault) => fault.file === file && fault.line === line),
  );
  return [...contentFaults(candidate, workspace.reader.tree), ...leaving, ...errors];
}

/** What this checkout has no content for, or what no zip can hold. */
function contentFaults({ skill, bundle }: PackedSkill, tree: FileTree): PackFault[] {
  const { git } = tree.source;
  const fault = (file: string, kind: keyof typeof FAULTS): PackFault => {
    const [message, help] = FAULTS[kind];
    return { file, message, help };
  };
  const bytes = sum(bundle.files, ({ real }) => tree.size(real));
  const isTooLarge = bundle.files.length > ZIP_LIMITS.files || bytes > ZIP_LIMITS.bytes;
  return [
    ...bundle.unreadable.map(({ path }) =>
      fault(path, git?.tracked(path) === 'submodule' ? 'submodule' : 'unreadable'),
    ),
    ...bundle.files.flatMap(({ real }) => {
      // Where git makes no symbolic links, each is a file that holds its target's path.
      if (git?.tracked(real) === 'link') return fault(real, 'link');
      const isPointer = tree.size(real) < LONGEST_POINTER && hashInLfsPointer(tree.readBytes(real));
      return isPointer ? fault(real, 'pointer') : [];
    }),
    ...(git?.isPartlyCheckedOut?.(homeOf(skill)) ? [fault(skill.path, 'sparse')] : []),
    ...(isTooLarge ? [fault(skill.path, 'large')] : []),
  ];
}

/** References that work here, and lead to something that the archive will not hold. */
function referencesLeaving({ skill, bundle }: PackedSkill, workspace: OpenWorkspace): PackFault[] {
  const packed = new Set(bundle.files.map(({ name }) => childPath(skill.dir, name)));
  const isOutside = (path: string): boolean =>
    skill.flat ? path !== skill.path : !isWithin(skill.dir, path);
  const isLeftOut = (path: string): boolean =>
    bundle.leftOut.some((name) => isWithin(name.replace(/\/$/, ''), relativePath(skill.dir, path)));
  // A bare `docs/setup.md` may well mean a file of the user's project, and not of this one.
  const isMeant = ({ written, anchor, path, document }: PathReference): boolean =>
    skill.hops.has(document.path) &&
    (anchor !== undefined || written.startsWith('../') || Boolean(workspace.skillAt(path)?.dir));

  const fault = ({ file, start }: Span, written: string, path: string): PackFault => {
    const line = lineOf(workspace.files.document(file), start);
    const [problem, help] = isOutside(path)
      ? ['is outside the skill, so the archive would not hold it', OUTSIDE_HELP]
      : ['is left out of the archive', LEFT_OUT_HELP];
    return { file, line, message: `${quote(written)} ${problem}`, help };
  };
  const links = skill
    .links(({ path }) => workspace.files.kind(path) !== undefined)
    .filter(
      ({ path, status, written }) =>
        status !== 'miscased' && !written.startsWith('/') && (isOutside(path) || isLeftOut(path)),
    )
    .map(({ link, written, path }) => fault(link, written, path));
  const mentions = [
    ...skill.paths.filter(
      (each) => each.status === 'found' && isOutside(each.path) && isMeant(each),
    ),
    ...(bundle.leftOut.length > 0 ? neededAndLeftOut(skill, workspace.files, isLeftOut) : []),
  ].map(({ mention, path }) => fault(mention, mention.text, path));
  return uniqueBy([...links, ...mentions], ({ file, line }) => `${file}:${line}`).filter(
    ({ file }) => file === skill.path || packed.has(file),
  );
}

function errorsAlone(candidate: PackedSkill, profiles: readonly string[]): PackFault[] {
  const { skill, name, bundle, shipped } = candidate;
  const origins = new Map(bundle.files.map((file) => [`${name}/${file.name}`, file.real]));
  const listings = listingsOf([...origins.keys()].map((path) => [path, 'file']));
  const originOf = (path: string): string => origins.get(path) ?? notFound(path);
  // Nothing is read until a rule asks.
  const contents = routed(() => ({ ...shipped, readLink: notFound }), originOf);
  return lintAlone({ ...contents, list: (dir) => listings.get(dir) ?? notFound(dir) }, profiles)
    .filter(({ severity }) => severity === 'error')
    .map(({ file, line, message, help, rule }) => {
      // The rule's own advice is about the config, which the uploader does not read.
      const advice = rule === 'frontmatter-unknown-key' ? KEY_HELP : help;
      return { file: origins.get(file) ?? skill.path, line, message, help: advice, rule };
    });
}
