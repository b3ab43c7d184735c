// Keeps links and paths leading where they lead now, once some files have moved.
import type { FileTree } from '../files/tree.js';
import { type LinkReference, replace, type Replacement } from '../model/index.js';
import {
  entryPath,
  filePartOf,
  linkDestination,
  mayLeadTo,
  type Moves,
  pathAfter,
  type Source,
  withNewNames,
} from '../references/index.js';
import {
  ancestors,
  baseName,
  childPath,
  clearOf,
  dirName,
  isMarkdown,
  isOfKind,
  isWithin,
  joinPath,
  lineOf,
  type Located,
  percentDecoded,
  quote,
  relativePath,
  type Span,
} from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { pluginAround, type SurePath, surePathsIn } from './sure-paths.js';

/** The file that holds the references which are being rewritten. */
interface Holder {
  readonly file: string;
  readonly moves: Moves;
  readonly workspace: OpenWorkspace;
}

interface Retargeted {
  readonly edits: Replacement[];
  /** The links and paths whose meaning is known, whether or not they change. */
  readonly known: Span[];
  /** The paths in whose place the new one cannot stand, each with the reason. */
  readonly unfit: Located<string>[];
}

const LEADING_VARIABLE = /^[$<{][^/]*\//;
/** The start of a link whose text may be its path, as in [`docs/a.md`](docs/a.md). */
const LABEL = /^(!?\[[`*]*)(.*[./].*?)[`*]*\]\(<?$/;
const ENDS_A_WORD = /[^\p{L}\p{M}\p{N}_./\\+@-]/gu;
/** The characters that would end a path or mean something else in it, and how to allow them. */
const UNSAFE: Record<SurePath['setting'], [characters: RegExp, remedy: string]> = {
  prose: [ENDS_A_WORD, 'make that path a link'],
  code: [ENDS_A_WORD, 'quote that path'],
  string: [/["'`\\$%{}]/g, 'change that line'],
};

/** The edits that the moves call for in every text that we may edit, at their present paths. */
export function retarget(workspace: OpenWorkspace, moves: Moves): Replacement[] {
  return Array.from(workspace.references.sources(), (source) =>
    source.isEditable ? retargetIn(source, moves, workspace).edits : [],
  ).flat();
}

export function retargetIn(source: Source, moves: Moves, workspace: OpenWorkspace): Retargeted {
  const { path: file } = source;
  if (!mayLeadTo([...moves.keys()], workspace)(source)) return { edits: [], known: [], unfit: [] };
  const references = source.isWhole && isMarkdown(file) ? workspace.references.from(file) : [];
  const links = references.filter((each) => each.kind === 'link');
  const paths = clearOf(surePathsIn(source, workspace), links);
  const holder = { file, moves, workspace };

  const edits = links.flatMap(({ found }) => linkEdits(found, holder));
  const unfit: Located<string>[] = [];
  for (const path of clearOf(paths, edits)) {
    const text = pathAfterMoves(path, holder);
    if (text === path.value) continue;
    const [characters, remedy] = UNSAFE[path.setting];
    const unsafe = text.match(characters)?.find((each) => !path.value.includes(each));
    // A shell would look for a bare `run.sh` on its PATH, and an import takes `lib/a.js` for a package.
    const isCode = path.setting !== 'prose';
    const lostDots = isCode && path.value.startsWith('../') && !/^\.\.?\//.test(text);
    const becameBare = path.value.includes('/') && !text.includes('/') && !path.prefix;
    const needsDot = lostDots || (becameBare && (isCode || isOfKind(text, 'script')));
    if (unsafe) {
      const place = `${file}:${lineOf(source, path.start)}`;
      const value = `The ${unsafe === ' ' ? 'space' : quote(unsafe)} in ${quote(text)} would break the path at ${place}. Choose another name, or first ${remedy}.`;
      unfit.push({ ...path, value });
    } else edits.push(replace(path, needsDot ? `./${text}` : text));
  }
  return { edits, known: [...links, ...paths], unfit };
}

function linkEdits(found: LinkReference, holder: Holder): Replacement[] {
  const { file, moves } = holder;
  const part = filePartOf(found);
  if (part.value === '') return [];
  const isFromTop = found.written.startsWith('/');
  const [variable = ''] = isFromTop ? ['/'] : (LEADING_VARIABLE.exec(found.written) ?? []);
  const written = found.written.slice(variable.length);
  const base = isFromTop ? '' : found.from;
  const isFromSkill =
    base === holder.workspace.skillAt(file)?.dir && (variable !== '' || base !== dirName(file));
  const ownStart = variable ? pathAfter(moves, base) : dirName(pathAfter(moves, file));
  const start = isFromSkill && !isFromTop ? skillDirAfter(holder) : ownStart;
  // A link that is spelt in another case than its file is taken to be to that file.
  const exact = found.status === 'miscased' ? relativePath(base, found.path) : written;
  const path = respelt(exact, base, start, holder);
  if (path === exact) return [];

  // Between angle brackets, a space may stay a space.
  const isPlain =
    /\s/.test(part.value) && part.value === percentDecoded(part.value) && !/[<>%#?&]/.test(path);
  // `@a.md` and `a:b.md` would not be read as relative.
  const opening = !variable && /^[~@$%#{<]|^[^/]*:/.test(path) ? './' : '';
  const destination = replace(part, variable + opening + (isPlain ? path : linkDestination(path)));

  const [, lead = '', label] =
    LABEL.exec(found.document.text.slice(found.link.start, part.start)) ?? [];
  const labelAfter =
    label === written ? path : label === baseName(written) ? baseName(path) : label;
  if (!label || !labelAfter || labelAfter === label || /[[\]`|<*]/.test(labelAfter))
    return [destination];
  const at = found.link.start + lead.length;
  return [replace({ file, start: at, end: at + label.length }, labelAfter), destination];
}

/** A path keeps its starting point where it can. */
function pathAfterMoves(path: SurePath, holder: Holder): string {
  const { file, moves, workspace } = holder;
  const { prefix, written, base, from } = path;
  const fileAfter = pathAfter(moves, file);
  const target = routeAfter(joinPath(base, written), moves, workspace.survey.tree);
  const skillDir = skillDirAfter(holder);
  const ifAbove = (dir: string): string | undefined => (isWithin(dir, target) ? dir : undefined);
  const starts = {
    // Beside `SKILL.md`, `scripts/x.py` is read from the skill, and `./x.py` from the file.
    file:
      base === workspace.skillAt(file)?.dir && !prefix && !written.startsWith('.')
        ? skillDir
        : dirName(fileAfter),
    skill: skillDir,
    // Outside a plugin, nothing sets its variable.
    plugin: pluginAround(fileAfter, workspace, (dir) => pathAfter(moves, dir)),
    root: ifAbove(dirName(pathAfter(moves, childPath(base, written.split('/')[0] ?? '')))),
    ancestor: ifAbove(pathAfter(moves, base)),
  };
  const start = starts[from];
  const after =
    start === undefined
      ? respelt(written, base, skillDir, holder)
      : prefix + respelt(written, base, start, holder);
  if (after === prefix + written) return path.value;
  return path.value.includes('\\') ? after.replaceAll('/', '\\') : after;
}

/** The folder of the skill that the file will be in, or else the file's own folder. */
function skillDirAfter({ file, moves, workspace }: Holder): string {
  const fileAfter = pathAfter(moves, file);
  const dir = workspace.skillAt(file)?.dir;
  if (dir !== undefined && (pathAfter(moves, dir) !== dir || fileAfter === file))
    return pathAfter(moves, dir);
  return workspace.skillAt(fileAfter)?.dir ?? dirName(fileAfter);
}

/** The path that leads from `start` to where `written` led from `base`, in the author's manner. */
function respelt(written: string, base: string, start: string, holder: Holder): string {
  const { moves, workspace } = holder;
  const { tree } = workspace.survey;
  const before = joinPath(base, written);
  const target = routeAfter(before, moves, tree);
  const direct = relativePath(start, target);
  const renamed = withNewNames(base, written, moves, tree);
  // However oddly a path is spelt, it stays so if neither of its ends moves.
  if (start === base && target === routeAfter(before, new Map(), tree)) return renamed;
  // A detour is kept but never added: `../pdf/a.md` in `pdf` dies if it is installed under another name.
  const wasDirect = joinPath(written) === relativePath(base, before);
  if (joinPath(start, renamed) === target && (!wasDirect || joinPath(renamed) === direct))
    return renamed;
  const opening = written.startsWith('./') && !direct.startsWith('..') ? './' : '';
  return direct === '' ? './' : opening + direct + (written.endsWith('/') ? '/' : '');
}

/** Where a path leads afterwards, still through a linked folder if it went through one. */
function routeAfter(path: string, moves: Moves, tree: FileTree): string {
  const moved = pathAfter(moves, entryPath(tree, path) ?? path);
  const link = ancestors(path).find((dir) => dir !== '' && tree.entry(dir) === 'link');
  if (link === undefined) return moved;
  const linked = pathAfter(moves, tree.resolve(link)?.real ?? link);
  return isWithin(linked, moved)
    ? joinPath(routeAfter(link, moves, tree), relativePath(linked, moved))
    : moved;
}
