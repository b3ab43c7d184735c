// Skills that are named as a harness's tools want them: in a call that loads one, or in a path.
import type { Problem } from '../../src/kit/index.js';
import {
  type Audience,
  type Companion,
  type Document,
  goesBy,
  type Harness,
  type Skill,
  type Workspace,
} from '../../src/model/index.js';
import {
  allowsAbsence,
  isCommentedOut,
  isExample,
  isHypothetical,
  isPlaceholderPath,
  loadCallPattern,
  pathsFromCompanion,
  stagePathPattern,
} from '../../src/references/index.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  isWithin,
  quote,
  relativePath,
} from '../../src/util/index.js';
import { unknownSkill } from './problem.js';

const STAND_IN = /[<>{}$*…]|^(?:(?:skill[-_]?)?name|\.+)$/i;

/** `load_skill("x")`. Where the harness has no such tool, a project may add one, so only prose is checked. */
export function inLoadCalls(
  document: Document,
  harness: Harness,
  skills: readonly Skill[],
  { harnesses }: Workspace,
): Problem[] {
  const loadCall = harness.loadCall ?? harnesses.find((each) => each.loadCall)?.loadCall;
  if (!loadCall || !document.text.includes(loadCall)) return [];
  return document.find(loadCallPattern(loadCall)).flatMap((call) => {
    const name = call.groups[0] ?? '';
    if (!harness.loadCall && (call.region.kind === 'code-block' || isExample(call))) return [];
    return STAND_IN.test(name) || skills.some((skill) => goesBy(skill, name))
      ? []
      : { ...unknownSkill(call, name, skills), harness };
  });
}

/** `$SKILLS/x/file`, which is fine if any of the document's readers can see it. */
export function inStagePaths(
  document: Document,
  readers: readonly Audience[],
  workspace: Workspace,
): Problem[] {
  const { skills } = workspace;
  const [reader] = readers;
  if (!reader?.skillsVariable) return [];
  const visible = readers.flatMap(({ roots }) => roots.flatMap((root) => root.skills));

  return document.find(stagePathPattern(reader.skillsVariable)).flatMap((mention) => {
    const [name = '', file = ''] = mention.groups;
    const namesakes = visible.filter((skill) => skill.name === name);
    const candidates = readers.length === 1 ? namesakes.slice(-1) : namesakes;
    if (
      candidates.some(({ dir }) => isAccountedFor(dir + file, workspace)) ||
      (namesakes.length === 0 && (STAND_IN.test(name) || isRefused(name, workspace))) ||
      isCommentedOut(mention, document)
    )
      return [];

    const elsewhere = skills.find((skill) => skill.name === name);
    const where = elsewhere
      ? `: it is in ${quote(elsewhere.root.path)}, which is out of scope here`
      : '';
    const message =
      namesakes.length > 0
        ? `Skill ${quote(name)} has no file ${quote(file.slice(1))}`
        : `No skill named ${quote(name)} is visible to this ${document === reader.brief ? 'stage' : "skill's stages"}${where}`;
    const found = unknownSkill(mention, name, visible, message);
    const help =
      elsewhere && namesakes.length === 0
        ? 'Move the skill to a scope that encloses this stage'
        : found.help;
    return {
      ...found,
      help,
      harness: reader.harness,
      severity: namesakes.length === 0 && readers.some(({ open }) => open) ? 'warning' : 'error',
    };
  });
}

/** A path into a root, in instructions, a rule file, a command file or a subagent. */
export function inRootPaths(
  { document, uses }: Pick<Companion, 'document' | 'uses'>,
  workspace: Workspace,
): Problem[] {
  return document.mentions.flatMap((mention) => {
    const written = mention.text.replace(/^@/, '');
    const paths = pathsFromCompanion(mention, uses);
    const isThere = (path: string): boolean => isAccountedFor(path, workspace);
    const root = workspace.roots.find(
      (each) =>
        each.path !== '' &&
        (each.skills.length > 0 || each.conventional) &&
        // A folder such as `packages` is a root only because a skill happens to stand in it.
        (/^skills?$/.test(baseName(each.path)) || baseName(written) === 'SKILL.md') &&
        paths.some((path) => isWithin(each.path, path)),
    );
    const moved = root ? undefined : inOtherRoot(written, workspace);
    const folder = root?.path ?? moved?.formerRoot;
    if (folder === undefined || written.startsWith('/') || paths.some(isThere)) return [];

    const path = paths.find((each) => isWithin(folder, each)) ?? '';
    const namesFile = /\.\w+$/.test(path);
    const { kind, inLink } = mention.region;
    if (
      kind === 'code-block' ||
      (kind === 'prose' && !namesFile && !inLink) ||
      isPlaceholderPath(relativePath(folder, path)) ||
      isHypothetical(mention) ||
      allowsAbsence(mention, document)
    )
      return [];
    if (!root)
      return {
        at: mention,
        severity: 'warning',
        subject: written,
        cause: folder,
        message: `Path ${quote(written)} does not exist: the skill is in another root`,
        help: `Change it to ${quote(moved?.path ?? '')}`,
      };
    const name =
      baseName(path) === 'SKILL.md'
        ? baseName(dirName(path))
        : (relativePath(root.path, path).split('/')[0] ?? '');
    const message = `Path ${quote(written)} leads to no skill or file in ${quote(root.path)}`;
    const problem = unknownSkill(mention, name, root.skills, message);
    // Skills that were once loose files have since moved into folders.
    if (root.skills.some(({ dirName: own }) => path === `${root.path}/${own}.md`)) {
      const help = `Change it to ${quote(written.replace(/\.md$/, '/SKILL.md'))}`;
      const causeHelp = 'Each skill is a folder, so write `NAME/SKILL.md` for `NAME.md`';
      return { ...problem, help, causeHelp, subject: written, cause: root.path };
    }
    const isInSkill = root.skills.some((skill) => goesBy(skill, name)) || /\.\w+$/.test(name);
    const help = isInSkill ? 'Correct the path, or remove the reference' : problem.help;
    return { ...problem, help, subject: written, related: [name, path] };
  });
}

/** Where a project's own skill has a file that is cited in a harness's root which the project lacks. */
function inOtherRoot(
  written: string,
  { skills, files }: Workspace,
): { formerRoot: string; path: string } | undefined {
  const [, formerRoot, name, rest = ''] = /^(\.[\w-]+\/skills?)\/([^/]+)(.*)/.exec(written) ?? [];
  if (!formerRoot) return undefined;
  const skill = skills.find(({ dirName, origin }) => dirName === name && origin !== 'published');
  const path = skill && skill.dir + rest;
  return path && files.kind(path) ? { formerRoot, path } : undefined;
}

/** Whether a path exists, is generated, or has a finding of its own as a dead link or a misnamed Map. */
function isAccountedFor(path: string, workspace: Workspace): boolean {
  const { files } = workspace;
  const dir = files.realPath(dirName(path));
  return (
    files.kind(path) !== undefined ||
    files.isGitIgnored(path) ||
    [path, ...ancestors(path)].some(
      (each) => files.linkTarget(each) !== undefined && !files.kind(each),
    ) ||
    (baseName(path) === 'SKILL.md' && dir !== undefined && workspace.skillAt(dir)?.dir === dir)
  );
}

/** Whether the harness refuses a file of that name, which has a finding of its own. */
function isRefused(name: string, { roots }: Workspace): boolean {
  return roots.some(({ path, refusals, skills }) =>
    refusals.some(({ at: { file } }) =>
      file === path
        ? skills.some((skill) => skill.name === name)
        : [name, `${name}.md`].some((entry) => file === childPath(path, entry)),
    ),
  );
}
