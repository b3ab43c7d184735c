// The paths in a text that surely mean a file or folder of the project. Only these are rewritten.
import { homeOf } from '../model/index.js';
import {
  citedByStages,
  isHistoryFile,
  isToBeMade,
  PATH_LISTS,
  type Source,
} from '../references/index.js';
import {
  ancestors,
  baseName,
  clearOf,
  dirName,
  encloses,
  extension,
  fileTypeOf,
  isOfKind,
  isWithin,
  joinPath,
  type Located,
  spanOfMatch,
} from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';

/** What the path is read from: its file's folder, its skill's or plugin's, or one that holds skills. */
type Start = 'file' | 'skill' | 'plugin' | 'root' | 'ancestor';

/** The span is of `prefix` and `written`. It leaves out a closing pattern, as in `skills/pdf/*.md`. */
export interface SurePath extends Word {
  /** What stands for `base`, such as `${CLAUDE_SKILL_DIR}/` or `.claude/skills/`. Often empty. */
  readonly prefix: string;
  /** The rest, with `/`. */
  readonly written: string;
  readonly from: Start;
  readonly base: string;
}

interface Word extends Located<string> {
  /** A whole string of a script may hold spaces. Prose and shell words may not. */
  readonly setting: 'prose' | 'code' | 'string';
}

type Reading = Pick<SurePath, 'prefix' | 'from' | 'base'>;

const QUOTED = /(?<=(["'`]))[^"'`\r\n]{1,400}(?=\1)/g;
const SHELL_WORD = /[^\s"'`;|&()<>=,:![\]]+/g;
/** In a script, `base_dir` may be any folder, and `skill_dir` any skill's. */
const SKILL_CONSTANT = /^\$\{?[A-Z_]*SKILL/;
/** What follows a path that is the text of a link to a website. */
const LABELS_URL = /^[`*]*\]\(\w+:/;
const MKDIR = /\bmkdir ([^\n`;&|#]+)/g;
const INSTALLED = /^(?:\.\/)?\.[\w-]+\/skills\/(?=([^/]+))/;
const LEADING_VARIABLE = /^\$\{?(\w+)\}?\/(?=([^/]+))/;

/** Links are left out, since `references.from` gives those. */
export function surePathsIn(source: Source, workspace: OpenWorkspace): SurePath[] {
  // A changelog tells of the past, so its paths need not mean today's files.
  if (isHistoryFile(source.path)) return [];
  const isPage = source.isWhole === true && isOfKind(source.path, 'page');
  const page = isPage ? workspace.files.document(source.path) : undefined;
  const find = (pattern: RegExp, setting: Word['setting'], text: string): Word[] =>
    [...text.matchAll(pattern)].map((match) => ({
      ...spanOfMatch(source.path, match),
      value: match[0],
      setting,
    }));
  const resolved = (words: Word[]): SurePath[] =>
    words.flatMap((word) => resolve(word, source, workspace) ?? []);

  if (!page) {
    const strings = resolved(find(QUOTED, 'string', source.text));
    const words = isReadInWords(source) ? resolved(find(SHELL_WORD, 'code', source.text)) : [];
    return [...strings, ...clearOf(words, strings)];
  }
  // A path that starts inside its own skill, with nothing written to say so, may be the user's.
  const isUnmarked = ({ prefix, from }: SurePath): boolean =>
    prefix === '' && from !== 'ancestor' && workspace.skillAt(source.path) !== undefined;
  const isFolder = ({ base, written }: SurePath): boolean =>
    workspace.files.kind(joinPath(base, written)) === 'folder';
  const mentions = page.mentions
    .filter(({ end }) => !LABELS_URL.test(page.text.slice(end, end + 20)))
    .flatMap((mention) => {
      const { file, start, end, text: value } = mention;
      const paths = resolved([{ file, start, end, value, setting: 'prose' }]);
      // "Create `out/reports`" means the user's folder, although the skill has one of that name.
      return paths.filter((path) => !(isUnmarked(path) && isFolder(path) && isToBeMade(mention)));
    });
  const others = resolved([
    ...find(SHELL_WORD, 'code', page.text.slice(0, page.bodyStart)),
    // Only its quotes show that `my notes/a.md` is one path.
    ...find(QUOTED, 'prose', page.text).filter(
      ({ value, start }) => value.includes(' ') && start >= page.bodyStart,
    ),
  ]);
  // What a page's `mkdir` makes is in the user's project, and so is all that is put there.
  const made = [...page.text.matchAll(MKDIR)]
    .flatMap(([, words = '']) => words.split(/[ "']+/))
    .filter((word) => /^\.?\/?\w/.test(word));
  const isMade = (path: SurePath): boolean =>
    isUnmarked(path) && made.some((folder) => isWithin(joinPath(folder), joinPath(path.written)));
  return [...others, ...clearOf(mentions, others)].filter((path) => !isMade(path));
}

/** In other languages, a word such as `total/count` or `response.json` is code. */
function isReadInWords({ path, text, isWhole }: Source): boolean {
  const isShell =
    fileTypeOf(path)?.isShell ?? (extension(path) === '' && !/^#!(?!.*sh\b)/.test(text));
  return !isWhole || isShell || /\.(?:ya?ml|txt)$/.test(path);
}

function resolve(word: Word, source: Source, workspace: OpenWorkspace): SurePath | undefined {
  const { tree } = workspace.survey;
  const text = word.setting === 'string' ? word.value : word.value.replaceAll('\\', '/');
  const declared = source.declared?.find((path) => encloses(path, word.start))?.value;
  if (declared !== undefined) {
    const meant = [declared, `${declared}/SKILL.md`];
    const base = ancestors(declared).find((dir) => meant.includes(joinPath(dir, text)));
    if (base === undefined) return undefined;
    return { ...word, prefix: '', from: 'ancestor', base, written: text };
  }
  // A bare name, such as `report.md` or `scripts/`, may as well be one of the user's.
  const isImport = word.setting === 'prose' && /^@.+\.\w+$/.test(text);
  // `@/lib` starts wherever a bundler's settings say.
  if (!(isImport || /\/./.test(text)) || text.startsWith('@/')) return undefined;

  const found = readingsOf(text, word, workspace).flatMap((reading) => {
    const { prefix, base, from } = reading;
    const names = text.slice(prefix.length).split('/');
    const missing = names.findIndex(
      (_, at) => !tree.resolve(joinPath(base, ...names.slice(0, at + 1))),
    );
    const written = (missing < 0 ? names : names.slice(0, missing)).join('/');
    // `skills/pdf/out/*.txt` need not exist for `skills/pdf` to mean the skill.
    const isSure =
      missing < 0 ||
      PATH_LISTS.has(baseName(source.path)) ||
      ((prefix + written).includes('/') &&
        !text.includes(' ') &&
        namesSkill(base, written, workspace));
    // `../../` leads somewhere from anywhere.
    if (!isSure || /^[./]*$/.test(written)) return [];
    if (from === 'ancestor' && mayBeUsers(base, written, source.path, workspace)) return [];
    const value = word.value.slice(0, prefix.length + written.length);
    return { ...word, ...reading, written, value, end: word.start + value.length };
  });
  return found.find(({ end }) => end === word.end) ?? found[0];
}

/** Where a path may start, the likeliest first. None, behind a variable that is not the skill's. */
function readingsOf(text: string, { file, setting }: Word, workspace: OpenWorkspace): Reading[] {
  const { variables } = workspace.references;
  const skillDir = workspace.skillAt(file)?.dir;
  const at = (prefix: string, from: Start, base: string | undefined): Reading[] =>
    base === undefined ? [] : [{ prefix, from, base }];

  const [ofSkill] = variables.skill.exec(text) ?? [];
  if (ofSkill)
    return setting === 'prose' || SKILL_CONSTANT.test(text) ? at(ofSkill, 'skill', skillDir) : [];
  const [ofPlugin] = variables.plugin.exec(text) ?? [];
  if (ofPlugin) return at(ofPlugin, 'plugin', pluginAround(file, workspace));
  const [ofStage, variable = '', cited = ''] = LEADING_VARIABLE.exec(text) ?? [];
  if (ofStage) {
    const homes = new Set(citedByStages(file, `$${variable}`, cited, workspace).map(homeOf));
    return homes.size === 1 ? at(ofStage, 'root', dirName([...homes].join())) : [];
  }
  if (PATH_LISTS.has(baseName(file))) {
    const base = baseName(file) === 'CODEOWNERS' ? '' : dirName(file);
    return at(text.startsWith('/') ? '/' : '', 'ancestor', base);
  }
  if (/^[/~$%{<*]/.test(text)) return [];

  const prefix = text.startsWith('@') ? '@' : '';
  const near = [...at(prefix, 'file', dirName(file)), ...at(prefix, 'skill', skillDir)];
  if (/^@?\.\.\//.test(text)) return near;
  // `.claude/skills/pdf/x.md` names a skill wherever it is kept, unless several have that name.
  const [installed = '', name] = INSTALLED.exec(text) ?? [];
  const [only, ...namesakes] = name
    ? workspace.distinctSkills.filter((skill) => baseName(homeOf(skill)) === name)
    : [];
  // `./x` and `@x` may also start where the agent stands.
  const above = /^@|^\.\//.test(text) ? [''] : ancestors(dirName(file));
  return [
    ...near,
    ...above.flatMap((base) => at(prefix, 'ancestor', base)),
    ...(only && namesakes.length === 0 ? at(installed, 'root', dirName(homeOf(only))) : []),
  ];
}

/** Whether a path passes through a skill's folder by its name. */
function namesSkill(base: string, written: string, workspace: OpenWorkspace): boolean {
  return written.split('/').some((name, at, names) => {
    const real = workspace.files.realPath(joinPath(base, ...names.slice(0, at + 1)));
    return !/^\.{0,2}$/.test(name) && real !== undefined && workspace.skillAt(real)?.dir === real;
  });
}

/** In a skill that is installed elsewhere, `docs/setup.md` is the user's, although this project has one too. */
function mayBeUsers(base: string, path: string, file: string, workspace: OpenWorkspace): boolean {
  const owner = workspace.skillAt(file);
  if (!owner || owner.origin === 'project' || isWithin(owner.dir, base)) return false;
  const target = joinPath(base, path);
  return !workspace.skillAt(workspace.files.realPath(target) ?? target)?.dir;
}

export function pluginAround(
  file: string,
  { roots }: OpenWorkspace,
  place = (dir: string): string => dir,
): string | undefined {
  const dirs = roots.flatMap(({ plugin }) => (plugin ? place(plugin.dir) : []));
  return ancestors(file).find((dir) => dirs.includes(dir));
}
