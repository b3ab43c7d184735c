import { defineRule, type Problem, sampleMap } from '../../src/kit/index.js';
import {
  type Audience,
  type Document,
  goesBy,
  type Harness,
  type Skill,
  type Workspace,
} from '../../src/model/index.js';
import {
  isCommentedOut,
  isExample,
  isGuarded,
  isPlaceholderPath,
  isToBeMade,
  loadCallPattern,
  pathsFromGuide,
  stagePathPattern,
} from '../../src/references/index.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  isWithin,
  nearest,
  quote,
  relativePath,
  type Span,
  uniqueBy,
} from '../../src/util/index.js';
import { inOwnPlugin, removedByBranch } from './by-name.js';

const STAND_IN = /[<>{}$*…]|^(?:(?:skill[-_]?)?name|\.+)$/i;
const pdf = { 'skills/pdf/SKILL.md': sampleMap('pdf') };

export default defineRule({
  id: 'skill-unknown',
  severity: 'error',
  scope: 'workspace',
  docs: {
    summary: 'Every skill that is named for an agent is one that it can see.',
    why: 'This covers `load_skill("x")`, `$SKILLS/x`, the config\'s `audiences`, and paths into a root in `AGENTS.md` and `CLAUDE.md`. Harnesses drop an unknown name in silence. `/plugin:name` that the skill\'s own plugin lacks is a warning, and so, with `--base`, is the name of a skill that the branch removed.',
    bad: { ...pdf, 'AGENTS.md': 'Always read `skills/pdfs/SKILL.md`.\n' },
    good: { ...pdf, 'AGENTS.md': 'Always read `skills/pdf/SKILL.md`.\n' },
  },
  check({ workspace, selected, report }) {
    const { audiences, guides, skills } = workspace;
    const problems = [
      ...audiences.flatMap(({ name, unknown }) =>
        unknown.map((at) =>
          problem(
            at,
            at.value,
            `Audience ${quote(name)} lists ${quote(at.value)}, and no skill has that name`,
            skills,
          ),
        ),
      ),
      ...audiences.flatMap((audience) =>
        audience.brief ? inBrief(audience.brief, audience, workspace) : [],
      ),
      ...selected.flatMap((skill) =>
        skill.documents.flatMap((document) =>
          called(
            document,
            skill.harness,
            skill.harness.loadCall ? skill.root.skills : skills,
            workspace,
          ),
        ),
      ),
      ...selected.flatMap((skill) => {
        const stages = audiences.filter(
          ({ roots, skillsVariable }) => skillsVariable && roots.includes(skill.root),
        );
        return skill.documents.flatMap((document) => cited(document, stages, workspace));
      }),
      ...guides.flatMap((guide) => mandated(guide, workspace)),
      ...workspace.roots
        .flatMap(({ manifest }) => manifest?.citedNames?.() ?? [])
        .filter(({ value }) => !skills.some((skill) => goesBy(skill, value)))
        .map((at) => problem(at, at.value, `No skill is named ${quote(at.value)}`, skills)),
    ];
    const byName = [
      ...removedByBranch(workspace),
      ...selected.flatMap((skill) => inOwnPlugin(skill, workspace)),
    ];
    // One place may be found in two ways, and the first says most. A call ends just after its name.
    const ends = new Set(
      problems.flatMap(({ at }) => [at.end, at.end - 1].map((end) => `${at.file}:${end}`)),
    );
    const more = uniqueBy(byName, ({ at }) => `${at.file}:${at.end}`).filter(
      ({ at }) => !ends.has(`${at.file}:${at.end}`),
    );
    for (const each of [...problems, ...more]) report(each);
  },
});

function problem(at: Span, name: string, message: string, visible: readonly Skill[]): Problem {
  const guess = nearest(
    name,
    visible.map((skill) => skill.name),
  );
  return {
    at,
    message,
    subject: name,
    cause: name,
    related: [name],
    help:
      guess && guess !== name
        ? `Change it to ${quote(guess)}`
        : 'Add the skill, or remove the reference',
  };
}

/** A persona's list limits its catalog, and not what it may load. */
function inBrief(brief: Document, audience: Audience, workspace: Workspace): Problem[] {
  if (audience.kind !== 'persona') return cited(brief, [audience], workspace);
  return [
    ...called(brief, audience.harness, workspace.skills, workspace),
    ...mandated(brief, workspace),
  ];
}

/** `load_skill("x")`. A harness with no such call may be given one, but a listing there is just code. */
function called(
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
      : { ...problem(call, name, `No skill is named ${quote(name)}`, skills), harness };
  });
}

/** `$SKILLS/x/file`, which is fine if any of the document's readers can see it. */
function cited(document: Document, readers: readonly Audience[], workspace: Workspace): Problem[] {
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
    const found = problem(mention, name, message, visible);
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

/** It is there, is generated, or has a finding of its own as a dead link or a misnamed Map. */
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

/** What should have been this skill is reported where it stands. */
function isRefused(name: string, { roots }: Workspace): boolean {
  return roots.some(({ path, refusals, skills }) =>
    refusals.some(({ at: { file } }) =>
      file === path
        ? skills.some((skill) => skill.name === name)
        : [name, `${name}.md`].some((entry) => file === childPath(path, entry)),
    ),
  );
}

/** A path into a root, in a file that every agent reads. */
function mandated(guide: Document, workspace: Workspace): Problem[] {
  return guide.mentions.flatMap((mention) => {
    const written = mention.text.replace(/^@/, '');
    const paths = pathsFromGuide(guide.path, mention.text);
    const isThere = (path: string): boolean => isAccountedFor(path, workspace);
    const root = workspace.roots.find(
      (each) =>
        each.path !== '' &&
        (each.skills.length > 0 || each.conventional) &&
        // A folder such as `packages` is a root only because a skill happens to stand in it.
        (/^skills?$/.test(baseName(each.path)) || baseName(written) === 'SKILL.md') &&
        paths.some((path) => isWithin(each.path, path)),
    );
    if (!root || written.startsWith('/') || isPlaceholderPath(written) || paths.some(isThere))
      return [];

    const path = paths.find((each) => isWithin(root.path, each)) ?? '';
    const namesFile = /\.\w+$/.test(path);
    const { kind, inLink } = mention.region;
    if (
      kind === 'code-block' ||
      (kind === 'prose' && !namesFile && !inLink) ||
      isExample(mention) ||
      isToBeMade(mention) ||
      isGuarded(mention)
    )
      return [];
    const name =
      baseName(path) === 'SKILL.md'
        ? baseName(dirName(path))
        : (relativePath(root.path, path).split('/')[0] ?? '');
    return {
      ...problem(
        mention,
        name,
        `Path ${quote(written)} leads to no skill or file in ${quote(root.path)}`,
        root.skills,
      ),
      subject: written,
      related: [name, path],
    };
  });
}
