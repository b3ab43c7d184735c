// Works out where links and path mentions lead.
import type { FileTree } from '../files/tree.js';
import type {
  Companion,
  Document,
  Mention,
  LinkReference,
  LinkTarget,
  PathReference,
  Resolution,
  Skill,
  SkillFile,
} from '../model/index.js';
import {
  ancestors,
  baseName,
  dirName,
  foldCase,
  groupBy,
  isOutsideProject,
  joinPath,
  memoize,
  once,
  percentDecoded,
} from '../util/index.js';
import { splitDestination } from './destination.js';

const NOT_RELATIVE = /^(?:[/~@$%#{<]|[A-Za-z]:)/;
const HAS_EXTENSION = /[^/.]\.[A-Za-z][A-Za-z0-9]{0,9}$/;

/** The project, as far as a path needs it. */
export interface Surroundings {
  readonly tree: FileTree;
  readonly variables: FolderVariables;
  /** Every regular file that is not ignored. */
  files(): string[];
  isGitIgnored(path: string): boolean;
  /** The folders of the skills with this folder name. */
  skillDirsNamed(name: string): readonly string[];
}

/** What may open a path, with its `/`, and stand for the skill's folder or its plugin's. */
export type FolderVariables = Readonly<Record<FolderKind, RegExp>>;
export type FolderKind = 'skill' | 'plugin';

/** Authors use one harness's variables in any root, beside spellings of their own. */
export function folderVariables(known: readonly Record<FolderKind, string>[]): FolderVariables {
  const names = (kind: FolderKind): string =>
    known.map((each) => each[kind].replaceAll('_', '[_-]')).join('|');
  return {
    skill: new RegExp(
      String.raw`^(?:\$\{?|\{\{?|<)(?:${names('skill')}|skill[_-]?(?:dir(?:ectory)?|path|root|home|folder)|base_?dir)(?:\}\}?|>)?/`,
      'i',
    ),
    plugin: new RegExp(String.raw`^\$\{?(?:${names('plugin')})\}?/`),
  };
}

/** The variable that all of the skill's harnesses set to this folder, if there is one. */
export function variableFor(kind: FolderKind, { views }: Skill): string | undefined {
  const [first, ...others] = views.map(({ harness, root }) =>
    kind === 'skill' || root.plugin ? harness.variables?.[kind] : undefined,
  );
  return first && others.every((name) => name === first) ? `\${${first}}` : undefined;
}

/** The plugin that holds a skill itself, and not just a link to it. */
export function pluginDirOf(views: readonly Skill[]): string | undefined {
  return views.find(({ root, seenAt, path }) => root.plugin && seenAt === path)?.root.plugin?.dir;
}

/** Where a path in instructions, a subagent or the like may lead, the likeliest first. */
export function pathsFromCompanion({ text, file }: Mention, uses: Companion['uses']): string[] {
  const [, variable, rest = ''] =
    /^@?(?:\$\{?\w*(?:(PLUGIN_ROOT)|PROJECT_DIR)\}?\/)?(.*)/.exec(text) ?? [];
  const plugins = uses.filter(({ layer }) => layer === 'plugin').map(({ base }) => base);
  // A plugin's file is read in its user's project, so only these two forms lead into this one.
  const inPlugin = variable ? plugins : rest.startsWith('../') ? [dirName(file)] : [];
  const inProject = [dirName(file), ...uses.map(({ base }) => base), ''];
  return (variable || plugins.length > 0 ? inPlugin : inProject).map((from) =>
    joinPath(from, rest),
  );
}

/** A path without the variable that opens it, and the folders that it may start from. */
type Start = Pick<PathReference, 'written' | 'anchor'> & { bases: string[] };
type Resolved = Omit<PathReference, 'mention' | 'document'>;

export interface Resolver {
  links(document: Document, where?: (target: LinkTarget) => boolean): LinkReference[];
  paths(document: Document): PathReference[];
}

/** A path's first name, which rules out most of the user's paths cheaply. Empty if `.` or `..` may undo it. */
function firstName(written: string): string {
  return /^\.(?:\/|$)|\.\./.test(written) ? '' : (written.split('/', 1)[0] ?? '');
}

export function resolverFor(
  dir: string,
  files: readonly SkillFile[],
  pluginDir: string | undefined,
  around: Surroundings,
): Resolver {
  const { tree, variables } = around;
  const byFoldedName = once(() => groupBy(files, ({ name }) => foldCase(baseName(name))));

  const exactly = (written: string, bases: readonly string[]): Resolution | undefined => {
    const first = firstName(written);
    const from = bases.find(
      (base) => (!first || tree.list(base).has(first)) && tree.resolve(joinPath(base, written)),
    );
    if (from === undefined) return undefined;
    return { status: 'found', from, path: joinPath(from, written) };
  };
  const loosely = (written: string, bases: readonly string[]): Resolution | undefined => {
    const first = firstName(written);
    for (const from of bases) {
      if (first && tree.spelling(from, first) === undefined) continue;
      const path = tree.respell(joinPath(from, written));
      if (path !== undefined) return { status: 'miscased', from, path };
    }
    return undefined;
  };
  /** Prose often leaves off a file's leading folders. */
  const bySuffix = (written: string, status: 'found' | 'miscased'): Resolution | undefined => {
    const spell = status === 'found' ? String : foldCase;
    const file = byFoldedName()
      .get(foldCase(baseName(written)))
      ?.find(({ name }) => spell(`/${name}`).endsWith(spell(`/${written}`)));
    if (!file) return undefined;
    const end = file.path.lastIndexOf('/', file.path.length - written.length);
    return { status, path: file.path, from: file.path.slice(0, Math.max(end, 0)) };
  };
  /** What was found, or else where the path is missing. */
  const settle = (written: string, bases: readonly string[], found?: Resolution): Resolution => {
    const [from = ''] = bases;
    const result = found ?? { status: 'missing', from, path: joinPath(from, written) };
    const sought =
      found?.status === 'found' ? [found.path] : bases.map((base) => joinPath(base, written));
    // A path that git ignores is generated, and a dead symbolic link has a finding of its own.
    const isExcused = (path: string): boolean =>
      around.isGitIgnored(path) || (!found && tree.entry(path) === 'link');
    return sought.some(isExcused) ? { ...result, status: 'unchecked' } : result;
  };

  /** A sub-skill is often read as a page of the skill around it, whose folder the variable then holds. */
  const ownAndEnclosing = once(() => [
    dir,
    ...ancestors(dir).filter(
      (each) => !isOutsideProject(each) && tree.resolve(joinPath(each, 'SKILL.md')),
    ),
  ]);

  const startOf = (text: string, own: string): Start => {
    const inSkill = text.replace(variables.skill, '');
    if (inSkill !== text)
      return { written: inSkill, bases: ownAndEnclosing(), anchor: 'skill-variable' };
    const inPlugin = text.replace(variables.plugin, '');
    if (pluginDir !== undefined && inPlugin !== text)
      return { written: inPlugin, bases: [pluginDir], anchor: 'plugin-variable' };
    return { written: text, bases: NOT_RELATIVE.test(text) ? [] : [...new Set([own, dir])] };
  };

  const resolveLink = (document: Document, target: string): LinkTarget => {
    const { file, hash } = splitDestination(target);
    const parts = { written: percentDecoded(file), fragment: percentDecoded(hash.slice(1)) };
    const own = dirName(document.path);
    if (file === '') return { ...parts, status: 'found', path: document.path, from: own };

    const { written, bases } = startOf(parts.written, own);
    if (bases.length === 0) return { ...parts, status: 'unchecked', path: written, from: own };
    const found = exactly(written, bases) ?? exactly(file, bases) ?? loosely(written, bases);
    return { ...parts, ...settle(written, bases, found) };
  };

  const foldersAbove = memoize((own: string) => [
    ...ancestors(own).filter((each) => each.length > dir.length),
    ...ancestors(dir).filter((each) => !isOutsideProject(each)),
  ]);

  const resolvePath = (own: string, text: string): Resolved | undefined => {
    const start = startOf(text.replaceAll('\\', '/'), own);
    const { bases, anchor } = start;
    const written = start.written.replace(/^(?:\.\/)+/, '');
    if (bases.length === 0 || !HAS_EXTENSION.test(written)) return undefined;

    const exact = exactly(written, bases);
    if (exact ?? (anchor || written.startsWith('../')))
      return { written, anchor, ...settle(written, bases, exact ?? loosely(written, bases)) };

    const isBare = !written.includes('/');
    const inSkill = isBare ? undefined : inNamedSkill(written);
    const found =
      bySuffix(written, 'found') ??
      exactly(written, foldersAbove(own)) ??
      (inSkill && exactly(inSkill.rest, inSkill.dirs)) ??
      (isBare && !byFoldedName().has(foldCase(written)) ? undefined : loosely(written, bases)) ??
      bySuffix(written, 'miscased');
    if (found || !inSkill) return { written, ...settle(written, bases, found) };
    const { rest, dirs } = inSkill;
    return { written, anchor: 'skill-folder', ...settle(rest, dirs, loosely(rest, dirs)) };
  };

  /** `.claude/skills/pdf/x.md` means `x.md` in the skill `pdf`, wherever that is kept. */
  const inNamedSkill = (written: string): { dirs: readonly string[]; rest: string } | undefined => {
    const names = written.split('/');
    const index = names.findLastIndex(
      (name, at) => names[at - 1] === 'skills' && around.skillDirsNamed(name).length > 0,
    );
    return index < 0
      ? undefined
      : { dirs: around.skillDirsNamed(names[index] ?? ''), rest: names.slice(index + 1).join('/') };
  };

  const targetsIn = memoize((document: Document) =>
    memoize((target: string) => resolveLink(document, target)),
  );
  return {
    links(document, where) {
      const targetOf = targetsIn(document);
      return document
        .links(where && ((target) => where(targetOf(target))))
        .map((link) => ({ ...targetOf(link.target), link, document }));
    },
    paths(document) {
      const own = dirName(document.path);
      const resolve = memoize((text: string) => resolvePath(own, text));
      return document.mentions.flatMap((mention) => {
        const resolved = HAS_EXTENSION.test(mention.text) && resolve(mention.text);
        if (!resolved) return [];
        // The fields are listed because a spread would give each of these many objects its own
        // hidden class in V8.
        const { status, path, from, written, anchor } = resolved;
        return { status, path, from, written, anchor, mention, document };
      });
    },
  };
}
