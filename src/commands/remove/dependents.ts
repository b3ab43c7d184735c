// What would be left pointing at nothing.
import type { Draft } from '../../files/draft.js';
import type { Skill } from '../../model/index.js';
import type { Project } from '../../project/project.js';
import { isHistoryFile, PATH_LISTS, skillNamesIn } from '../../references/index.js';
import { citationsIn, doubtsIn } from '../../upkeep/doubts.js';
import { globsOf } from '../../upkeep/globs.js';
import { retargetIn } from '../../upkeep/retarget.js';
import { type LeftoverMention, placesOf, textsOf } from '../../upkeep/texts.js';
import { clearOf, baseName, isWithin, type Span } from '../../util/index.js';

export interface Dependents {
  readonly references: readonly LeftoverMention[];
  /** Symbolic links into the skill that are not its mirrors. */
  readonly links: readonly string[];
  /** Its bare name, which may as well be an ordinary word. */
  readonly citations: readonly LeftoverMention[];
}

/** Reads the skills as they are, and leaves out the entries that go with them. */
export function dependentsOf(
  skills: readonly Skill[],
  removed: readonly string[],
  entries: { readonly listed: readonly Span[]; readonly draft: Draft },
  project: Project,
): Dependents {
  const { config, tree } = project;
  const workspace = project.workspace();
  const { references, files, survey, mirroring } = workspace;
  const goes = (path: string): boolean => removed.some((each) => isWithin(each, path));
  const isCopy = (file: string): boolean =>
    mirroring?.copyAt(workspace.skillAt(file)?.dir ?? '') !== undefined;
  const matters = (file: string): boolean => !goes(file) && !isHistoryFile(file) && !isCopy(file);
  const names = skills.flatMap(({ views }) => views.flatMap((view) => [view.name, view.dirName]));
  // Whatever a rename would rewrite, or list as a path, is a reference, in scripts and CI files too.
  const renaming = new Map(removed.map((path) => [path, `${path}-gone`]));

  const certain: Span[] = removed.flatMap((path) => references.to(path));
  const doubtful: Span[] = [];
  for (const source of textsOf(workspace)) {
    if (!matters(source.path)) continue;
    const { edits, known } = retargetIn(source, renaming, workspace);
    const doubts = clearOf(doubtsIn(source, renaming, workspace), known);
    // `pdf/` alone, as in a drawing of folders, is no reason to refuse.
    const isInPath = ({ start, end }: Span): boolean =>
      /[/\\]/.test(source.text.charAt(start - 1)) || /^\/\w/.test(source.text.slice(end, end + 2));
    const paths = [...edits, ...doubts.filter(isInPath)];
    const calls = skillNamesIn(source, workspace).filter(
      (found) => found.skills.length > 0 && found.skills.every(({ path }) => goes(path)),
    );
    // A pattern that matches nothing does no harm.
    (PATH_LISTS.has(baseName(source.path)) ? doubtful : certain).push(...paths, ...calls);
    doubtful.push(...doubts, ...citationsIn(source, names));
  }

  // An entry has left its manifest if the whole JSON string that it stood in has.
  const { listed, draft } = entries;
  const stays = ({ file, start, end }: Span): boolean => {
    if (!draft.written.includes(file)) return true;
    const { text } = tree.readText(file);
    const whole = text.slice(text.lastIndexOf('"', start), text.indexOf('"', end) + 1);
    return draft.tree.readText(file).text.includes(whole);
  };
  const live = clearOf(certain, listed).filter((span) => matters(span.file) && stays(span));
  const firm = clearOf(live, globsOf(config));
  const loose = clearOf([...doubtful, ...live], [...firm, ...listed]).filter(stays);
  return {
    references: placesOf(firm, workspace),
    links: survey.links.filter((link) => !goes(link) && goes(files.realPath(link) ?? link)),
    citations: placesOf(loose, workspace),
  };
}
