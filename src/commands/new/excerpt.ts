// The text that `--from` names: a whole file, or one section of it.
import { type Companion, firstUndecoded, type Frontmatter } from '../../model/index.js';
import type { Project } from '../../project/project.js';
import { sectionNamed } from '../../upkeep/split/choose-named.js';
import {
  bodyOf,
  type DividedDocument,
  dividedDocument,
  type TextMove,
} from '../../upkeep/split/layout.js';
import {
  extension,
  isMarkdown,
  isOutsideProject,
  lineOf,
  notFoundError,
  quote,
  SkillsError,
} from '../../util/index.js';

export interface Excerpt extends DividedDocument, Pick<TextMove, 'start' | 'body'> {
  /** Present if a harness reads the file as instructions, a rule or a command. */
  readonly companion?: Companion;
  /** Present if the whole file is taken. */
  readonly frontmatter?: Frontmatter;
  /** What becomes of the source: nothing, a sentence in place of the text, or a move to the skill. */
  readonly fate: 'kept' | 'mandate' | 'moved';
}

/** Besides Markdown's own: Cursor's rules, plain text, and files such as `.cursorrules`. */
const PROSE_EXTENSIONS = ['.mdc', '.mdx', '.txt', ''];

/** @param given `FILE` or `FILE#ANCHOR`, as typed. */
export function openExcerpt(project: Project, given: string, keep: boolean): Excerpt {
  const workspace = project.workspace();
  const isFile = (name: string): boolean => workspace.files.kind(project.pathOf(name)) === 'file';
  // A file's name may itself hold a `#`.
  const [, name = given, anchor] = isFile(given) ? [] : (/^(.*)#(.*)$/s.exec(given) ?? []);
  if (!isFile(name)) throw notFoundError(`--from takes a file, and ${quote(name)} is none.`);
  const refuse = (reason: string): never => {
    throw new SkillsError(`${quote(name)} ${reason}.`);
  };

  const path = workspace.files.realPath(project.pathOf(name)) ?? project.pathOf(name);
  if (!isMarkdown(path) && !PROSE_EXTENSIONS.includes(extension(path))) refuse('is not Markdown');
  const document = workspace.files.document(path);
  if (document.unreadable) refuse(document.unreadable);
  if (firstUndecoded(document) >= 0) refuse('is not UTF-8. Save it as UTF-8 first');
  if (!keep && isOutsideProject(path))
    refuse('is outside the project. Give --keep to copy its text');
  const companion = workspace.companions.find((each) => each.path === path);
  const divided = { ...dividedDocument(document, workspace), companion };

  if (anchor !== undefined) {
    const [fence] = document.brokenFences;
    if (fence)
      refuse(
        `has code fences that do not pair, so its headings cannot be told from code. Mend line ${lineOf(document, fence.start)} first`,
      );
    const section = sectionNamed(document.slugs.includes(anchor) ? `#${anchor}` : anchor, document);
    const body = bodyOf(section, divided);
    if (body.start === body.end) refuse(`holds no text under ${quote(section.title)}`);
    return { ...divided, start: section.start, body, fate: keep ? 'kept' : 'mandate' };
  }

  if (!keep && workspace.skillAt(path)?.path === path)
    refuse('is a skill already. Name one of its sections, or use `skills rename`');
  if (!keep && companion?.kind === 'subagent')
    refuse('defines a subagent, which a skill cannot replace. Give --keep to copy its text');
  const frontmatter = document.frontmatter.repaired ?? document.frontmatter;
  if (frontmatter.status === 'invalid' || frontmatter.status === 'unclosed')
    refuse('has frontmatter that cannot be read. Mend it first');
  if (document.body.trim() === '') refuse('holds no text');
  const start = document.bodyStart + (/^\s*\n/.exec(document.body)?.[0].length ?? 0);
  const body = { file: path, start, end: document.text.trimEnd().length };
  // A harness looks for an instruction file by name, and an `@import` of a `SKILL.md` would load it on every turn.
  const mustStay = companion?.kind === 'instructions' || companion?.kind === 'import';
  const fate = keep ? 'kept' : mustStay ? 'mandate' : 'moved';
  return { ...divided, start, body, frontmatter, fate };
}
