// Skills that running text names: a command of the skill's own plugin, or a skill that a branch removed.
import type { Problem } from '../../src/kit/index.js';
import {
  type Document,
  goesBy,
  type Mention,
  type Root,
  type Workspace,
} from '../../src/model/index.js';
import {
  allowsAbsence,
  isHistoryFile,
  isPlaceholderPath,
  qualifiedPattern,
} from '../../src/references/index.js';
import { escapeRegExp, isWithin, nearest, quote, uniqueBy } from '../../src/util/index.js';

/** Bounds the work for one page. */
const MOST_READ = 500;
const STAND_IN = /^(?:(?:skill|command|cmd|agent)?[-_]?(?:name)?|x|example|\d+)$|[-_]$/i;
/** Without a slash, `kit:build` may as well be an npm script or a label. */
const BEFORE_SKILL = /\bskill(?:\(|=|[\s:*]+(?:use )?)["'`*]*$/i;
const AFTER_SKILL = /^[`*]* skill\b/;
const NAME_ANOTHER = 'Name one that it has, or remove the reference';
const NO_LONGER =
  /\b(?:formerly|previously|replace[sd]|supersede[sd]|renamed|removed|deprecated|merged|absorbed)\b/i;

/** `/kit:publish`, in a skill, a command file or a subagent of the plugin `kit`. */
export function inOwnPlugin(
  plugin: Root['plugin'],
  documents: readonly Document[],
  workspace: Workspace,
  isRead: (page: Document) => boolean = () => true,
): Problem[] {
  if (!plugin) return [];
  const pages = documents.filter(({ text }) => text.includes(`${plugin.name}:`));
  if (pages.length === 0) return [];
  const roots = workspace.roots.filter((root) => root.plugin?.name === plugin.name);
  const skills = roots.flatMap((root) => root.skills);
  const names = skills.map(({ name }) => name);
  // A command, an agent or a folder of commands answers to such a name too, wherever the manifest keeps it.
  const isOffered = (name: string): boolean =>
    skills.some((skill) => goesBy(skill, name) || goesBy(skill, `${plugin.name}:${name}`)) ||
    [`${name}.md`, `${name}.toml`, `${name}.agent.md`, name]
      .flatMap((entry) => workspace.files.named(entry))
      .some((path) => isWithin(plugin.dir, path) && !workspace.skillAt(path)?.dir);

  const message = `This page names several commands that the plugin ${quote(plugin.name)} lacks`;
  return pages.flatMap((page) =>
    page
      .find(qualifiedPattern(plugin.name))
      .slice(0, MOST_READ)
      .flatMap((at): Problem | [] => {
        const name = at.groups[0] ?? '';
        if (isOffered(name) || STAND_IN.test(name) || isPlaceholderPath(name)) return [];
        const before = page.text.slice(Math.max(0, at.start - 30), at.start);
        const after = page.text.slice(at.end, at.end + 30);
        const isNamed =
          /(?<![\w/.:<])\/$/.test(before) || BEFORE_SKILL.test(before) || AFTER_SKILL.test(after);
        const isPattern = /^[*<{]\w|^:\w/.test(after);
        if (!isNamed || isPattern || !isMeant(at, page) || !isRead(page)) return [];
        const guess = nearest(name, names);
        return {
          at,
          severity: 'warning',
          subject: at.text,
          cause: at.text,
          related: [name],
          message: `The plugin ${quote(plugin.name)} has no skill or command named ${quote(name)}`,
          help: guess ? `Change it to ${quote(`${plugin.name}:${guess}`)}` : NAME_ANOTHER,
          widerCauses: guess ? [] : [{ key: page.path, least: 2, message, help: NAME_ANOTHER }],
        };
      }),
  );
}

/** With `--base`: "the `tidy-up` skill", `/tidy-up` and the like, where the branch removed or renamed it. */
export function removedByBranch({ change, skills, companions }: Workspace): Problem[] {
  if (!change) return [];
  const kept = new Set(skills.map(({ path }) => path));
  const touched = change.before.skills.filter(
    ({ path }) => change.paths.has(path) || !kept.has(path),
  );
  const gone = uniqueBy(touched, ({ name }) => name).filter(
    ({ name }) => !skills.some((skill) => goesBy(skill, name)),
  );
  if (gone.length === 0) return [];
  const beside = companions.map(({ document }) => document);
  const pages = [...new Set([...skills.flatMap(({ documents }) => documents), ...beside])];

  return gone.flatMap(({ name, path }) => {
    const naming = pages.filter((page) => page.text.includes(name));
    const successor =
      naming.length > 0 && skills.find((skill) => change.earlier(skill)?.path === path);
    return naming.flatMap((page) =>
      page
        .find(namePattern(name))
        .slice(0, MOST_READ)
        .filter((at) => isMeant(at, page) && !at.region.inLink && !NO_LONGER.test(at.context.line))
        .filter(
          (at) =>
            at.region.kind !== 'code-block' || /^\s*\/$/.test(at.context.line.split(name)[0] ?? ''),
        )
        .map((at): Problem => ({
          at,
          severity: 'warning',
          subject: name,
          cause: name,
          related: [name, path],
          message: `This branch ${successor ? 'renamed' : 'removed'} the skill ${quote(name)}, which is still named here`,
          help: successor
            ? `Change it to ${quote(successor.name)}`
            : 'Name the skill that takes its place, or remove the reference',
        })),
    );
  });
}

/** A name of one word is also just a word, and needs `skill` beside it or the slash of a command. */
function namePattern(name: string): RegExp {
  const word = String.raw`${escapeRegExp(name)}(?![\w/-]|\.\w)`;
  const isCompound = /[-_]/.test(name);
  const forms = [
    String.raw`(?<=[\x60*"]|\bthe ${isCompound ? String.raw`|\s` : ''})${word}(?=[\x60*"]* skill\b)`,
    String.raw`(?<=\b[Ss]kill(?:\(|:? )[\x60*"']{1,3})${word}`,
    String.raw`(?<=(?:^|[\s(\x60])(?:\/|\/?[\w-]{1,64}:${isCompound ? String.raw`|\$` : ''}))${word}`,
    ...(isCompound ? [String.raw`(?<=\x60|\*\*)${word}(?=\x60|\*\*)`] : []),
  ];
  return new RegExp(forms.join('|'), 'gm');
}

/** Whether the text expects the skill to exist today. */
function isMeant(mention: Mention, page: Document): boolean {
  return !allowsAbsence(mention, page) && !isHistoryFile(page.path);
}
