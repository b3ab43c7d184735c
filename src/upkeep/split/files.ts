// Where moved sections go.
import { type Edit, isInEvals, type Section } from '../../model/index.js';
import { profileOf } from '../../profiles/profile.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  foldCase,
  isMarkdown,
  isWithin,
  joinPath,
  quote,
  relativePath,
  SkillsError,
  stem as stemOfPath,
  uniqueBy,
} from '../../util/index.js';
import type { Page, SplitSource } from './source.js';

const LONGEST_STEM = 50;
/** Stems that Windows refuses, or that a harness reads where case is ignored, as `agents.md`. */
const RESERVED = /^(?:skill|agents|claude|gemini|assembly|con|prn|aux|nul|com\d|lpt\d)$/;
const MOST_IGNORED_NAMES = 3;

/** Gives each section in turn a new file, with a name that no text of the skill mentions yet. */
export function fileNamer({ skill, workspace }: SplitSource): (section: Section) => string {
  const sample = profileOf(skill).scaffold.atlasFile('x.md') ?? 'references/x.md';
  const usual = joinPath(skill.dir, dirName(sample));
  // A linked folder is shared with other skills, and `../` would not lead from it to this one.
  const isOwn =
    (workspace.reader.tree.entry(usual) ?? 'folder') === 'folder' &&
    workspace.skillAt(usual)?.path === skill.path;
  const folder = isOwn ? usual : skill.dir;
  const mentioned = new Set(skill.paths.map(({ written }) => foldCase(written)));
  const taken = new Set([...workspace.reader.tree.list(folder).keys()].map(foldCase));

  return (section) => {
    const stem = stemOf(section.title) ?? 'section';
    for (let number = 1, ignored = 0; ; number++) {
      const name = `${stem}${number > 1 ? `-${number}` : ''}.md`;
      const file = childPath(folder, name);
      const isMentioned =
        mentioned.has(name) || mentioned.has(foldCase(relativePath(skill.dir, file)));
      if (taken.has(name) || isMentioned) continue;
      taken.add(name);
      if (!workspace.files.isGitIgnored(file)) return file;
      if (++ignored === MOST_IGNORED_NAMES)
        throw new SkillsError(
          `git ignores new files in ${quote(folder || '.')}, so moved text would be missing from the next commit. Change \`.gitignore\` first.`,
        );
    }
  };
}

/** The project path of the file given with `--into`. Throws unless an agent could read a new file there. */
export function fileNamed({ skill, workspace }: SplitSource, given: string): string {
  const { files, reader } = workspace;
  const written = joinPath(given.replaceAll('\\', '/'));
  // A path from the project's top, as a shell completes it, means the same file.
  const file =
    skill.dir !== '' && isWithin(skill.dir, written) ? written : joinPath(skill.dir, written);
  const name = relativePath(skill.dir, file);
  const refuse = (reason: string): never => {
    throw new SkillsError(`Cannot move text into ${quote(given)}: ${reason}.`);
  };
  const isLinked = ancestors(file).some(
    (dir) => dir.length > skill.dir.length && reader.tree.entry(dir) === 'link',
  );
  const isOwn = isWithin(skill.dir, file) && workspace.skillAt(file)?.path === skill.path;
  if (written.startsWith('/') || !isOwn || isLinked)
    refuse("give a path inside the skill's own folder, such as `references/video.md`");
  if (!isMarkdown(name) || !/^\w[\w.-]*(?:\/\w[\w.-]*)*$/.test(name))
    refuse('give a name that ends in `.md`, of ASCII letters, digits, `-` and `_`');
  const taken = reader.tree.entry(file) ? file : reader.tree.respell(file);
  if (taken) refuse(`${quote(baseName(taken))} already exists, and is never overwritten`);
  if (RESERVED.test(foldCase(stemOfPath(name))))
    refuse('that name is reserved by Windows or by a harness');
  const isServed = skill.views.every((view) => profileOf(view).invocation.serves(name));
  if (!isServed || isInEvals(skill, file)) refuse('an agent does not read files there');
  if (files.isGitIgnored(file))
    refuse('git ignores it, so the text would be missing from the next commit');
  return file;
}

/** "Größe & café" gives `grosse-cafe`. ASCII survives every zip tool, file system and URL. */
function stemOf(title: string): string | undefined {
  const words = title
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/[\p{M}.'’]/gu, '')
    .split(/[^a-z\d_]+/)
    .filter(Boolean)
    .join('-');
  if (!/[a-z]/.test(words)) return undefined;
  const cut = words.slice(0, LONGEST_STEM);
  const stem = cut === words ? cut : cut.replace(/-[^-]*$/, '');
  return RESERVED.test(stem) ? `${stem}-section` : stem;
}

/** A mirror that links only the Map needs links to the new files too, or its pointers are dead. */
export function mirrorLinks({ skill, workspace }: SplitSource, pages: readonly Page[]): Edit[] {
  const { files } = workspace;
  const { tree } = workspace.reader;
  const mirrors = skill.views.flatMap(({ seenAt }) => files.realPath(dirName(seenAt)) ?? []);
  const links = mirrors.flatMap((mirror) =>
    pages.flatMap(({ file }) => {
      const name = relativePath(skill.dir, file);
      const folder = files.realPath(joinPath(mirror, dirName(name)));
      if (mirror === skill.dir || folder === dirName(file)) return [];
      const missing = ancestors(name).findLast((dir) => !tree.entry(joinPath(mirror, dir)) && dir);
      const link = joinPath(mirror, missing ?? name);
      const from = files.realPath(dirName(link)) ?? mirror;
      const target = relativePath(from, joinPath(skill.dir, missing ?? name));
      return [{ kind: 'link', file: link, target } as const];
    }),
  );
  return uniqueBy(links, ({ file }) => file);
}
