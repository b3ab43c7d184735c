// Without `core.symlinks`, or from a zip, a link arrives as a file that holds its target.
import type { Problem } from '../../src/kit/index.js';
import type { Skill, Workspace } from '../../src/model/index.js';
import {
  baseName,
  childPath,
  dirName,
  extension,
  hasTextEnding,
  isMarkdown,
  joinPath,
  quote,
  wholeFile,
  wordList,
} from '../../src/util/index.js';

/** One relative path and nothing else. */
const TARGET = /^(?:\.\.?\/)*[\w.@][^\p{Cc}<>|*?:`[\]#]{0,300}$/u;
/** The rules that would otherwise report a `SKILL.md` which holds only a path. */
const ECHOES = wordList(`frontmatter-missing frontmatter-schema skill-not-loaded mirror-drift
  mirror-missing name-duplicate description-trigger`);
const LONGEST_LINK = 300;

/** The links that arrived as text, among roots, their entries and the files of skills. */
export function linksAsText(selected: readonly Skill[], workspace: Workspace): Problem[] {
  const { files, roots } = workspace;
  const named = files.named('skills').filter((path) => !workspace.skillAt(path)?.dir);
  const folders = new Set([...roots.map(({ path }) => path).filter(Boolean), ...named]);
  const entries = [...folders]
    .flatMap((dir) => [dir, ...files.list(dir).map((name) => childPath(dir, name))])
    .filter((path) => extension(path) === '' || isMarkdown(path))
    .filter((path) => files.kind(path) === 'file' && files.named(baseName(path)).includes(path))
    .map((path) => files.document(path));
  const bundled = selected
    .flatMap((skill) => skill.files)
    .filter(({ name }) => extension(name) === '' || hasTextEnding(name))
    // A data file's text is dropped at once, so that many of them do not add up.
    .flatMap(({ content }) => (content.text.length > LONGEST_LINK ? [] : content));

  return [...entries, ...bundled].flatMap(({ path, text }): Problem | [] => {
    const target = text.length > LONGEST_LINK ? '' : text.replace(/\r?\n$/, '');
    if (!TARGET.test(target) || baseName(path).startsWith('.')) return [];
    const meant = joinPath(dirName(path), target);
    const isNamesake = baseName(meant) === baseName(path) && meant !== path;
    // git writes no line break, so a line that has one is more likely a note or a setting.
    const isBarePath = target === text && target.includes('/');
    const isLink = files.kind(meant)
      ? isNamesake || (isBarePath && meant !== path && extension(meant) === extension(path))
      : isNamesake && target.startsWith('../');
    if (!isLink) return [];
    return {
      at: wholeFile(path),
      subject: 'plain text',
      cause: 'plain text',
      message: `This file holds only the path ${quote(target)}: it is a symbolic link that was checked out as plain text`,
      help: 'Run `git config core.symlinks true`, and check the file out again. If it was committed this way, put a link or a copy in its place',
      related: [meant],
      explains: [
        ...ECHOES.map((rule) => ({ rule, file: path })),
        { rule: 'mirror-missing', file: childPath(meant, 'SKILL.md') },
      ],
    };
  });
}
