// What points where, across the whole project.
import type { Replacement, Workspace } from '../model/index.js';
import { baseName, clearOf, dirName, isMarkdown, isWithin, memoize } from '../util/index.js';
import { isHistoryFile } from './cues.js';
import { spellingsOf } from './destination.js';
import { movedNameEdits } from './moved-names.js';
import { rewritten } from './moved-paths.js';
import type { Moves } from './moves.js';
import { skillNamesIn } from './names.js';
import type { Reference } from './reference.js';
import { pluginDirOf, resolverFor, type Surroundings } from './resolve.js';
import { type ProjectSource, type Source, sourcesIn } from './sources.js';

export interface ReferenceGraph {
  /** The references in a Markdown file that lead somewhere, in order. */
  from(file: string): Reference[];
  /** The references in the project's Markdown to a file, or to a folder or anything in it. */
  to(path: string): Reference[];
  /** The texts that may name a file, read one at a time. `configs` count as the project's own. */
  sources(configs?: readonly string[]): Iterable<ProjectSource>;
  /**
   * The edits, to files at their present paths, that keep links and paths leading where they lead
   * now. By default it searches every source that is ours to edit.
   */
  retarget(moves: Moves, sources?: readonly Source[]): Replacement[];
}

export function referenceGraph(workspace: Workspace, around: Surroundings): ReferenceGraph {
  const { files } = workspace;
  const real = (path: string): string => files.realPath(path) ?? path;
  const sources = (configs: readonly string[] = []): Iterable<ProjectSource> =>
    sourcesIn(workspace, around, configs);

  const from = memoize((file: string): Reference[] => {
    if (!isMarkdown(file)) return [];
    const document = files.document(file);
    const owner = workspace.skillAt(file);
    const resolver = owner
      ? resolverFor(owner.dir, owner.files, pluginDirOf(owner.views), around)
      : resolverFor(dirName(file), [], undefined, around);
    const isThere = ({ status, path }: { status: string; path: string }): boolean =>
      status !== 'missing' && files.kind(path) !== undefined;

    const links = resolver.links(document, isThere).map((found): Reference => {
      const { link, path, fragment } = found;
      return { ...link.destination, kind: 'link', target: real(path), fragment, found };
    });
    const mentioned = resolver
      .paths(document)
      .filter((found) => found.status !== 'miscased' && isThere(found))
      .map((found): Reference => {
        const { start, end } = found.mention;
        return { file, start, end, kind: 'path', target: real(found.path), fragment: '', found };
      });
    const paths = clearOf(mentioned, links);
    const names = skillNamesIn(document, workspace).flatMap((found) =>
      [...new Set(found.skills.map(({ path }) => path))].map((target): Reference => {
        const { start, end } = found;
        return { file, start, end, kind: 'name', target, fragment: '', found };
      }),
    );
    return [...links, ...paths, ...names].sort((a, b) => a.start - b.start);
  });

  /** Reads the raw text first, which spares most files a parse. */
  const mayLeadTo = (paths: readonly string[]): ((source: Source) => boolean) => {
    const skills = paths.flatMap((path) => workspace.skillAt(path) ?? []);
    const names = [
      ...paths.map(baseName),
      ...skills.flatMap(({ name, dirName }) => [name, dirName]),
    ];
    const clues = names.flatMap(spellingsOf).map(looseSpelling);
    const homes = [...paths, ...skills.map(({ dir }) => dir)];
    return ({ path, text }) => {
      if (homes.some((home) => isWithin(home, path))) return true;
      const loose = looseSpelling(text);
      return clues.some((clue) => loose.includes(clue));
    };
  };

  return {
    from,
    sources,
    to(path) {
      const target = real(path);
      const mayLead = mayLeadTo([target]);
      // A skill's own files may lie outside the project, behind a linked folder.
      const own = workspace.skillAt(target)?.documents.map((each) => each.path) ?? [];
      const pages = [...around.files().filter(isMarkdown), ...own.map(real)];
      return [...new Set(pages)]
        .filter((page) => mayLead(files.document(page)))
        .flatMap(from)
        .filter((reference) => isWithin(target, reference.target));
    },
    retarget(moves, given) {
      const keepsFolders = [...moves].every(([old, now]) => dirName(old) === dirName(now));
      const mayLead = mayLeadTo([...moves.keys()]);
      const editsIn = (source: Source): Replacement[] => {
        const byName = movedNameEdits(source, moves, workspace, around.tree);
        // A source may also be a fragment, which is read as if it stood in that file.
        if (!source.links) return byName;
        const references = mayLead(source) ? from(source.path) : [];
        const paths = references.filter((each) => each.kind !== 'name');
        const byTarget = paths.flatMap((each) =>
          rewritten(each, paths, moves, workspace, around.tree),
        );
        // Changing one name keeps the author's spelling, but only a whole path can change folders.
        const edits = keepsFolders
          ? [...byName, ...clearOf(byTarget, byName)]
          : [...byTarget, ...clearOf(byName, paths)];
        if (edits.length === 0 || !isHistoryFile(source.path)) return edits;
        // A changelog tells of the past, so only its links follow.
        const outside = new Set(clearOf(edits, source.links()));
        return edits.filter((edit) => !outside.has(edit));
      };
      if (moves.size === 0) return [];
      const ours = (each: ProjectSource): Replacement[] => (each.isEditable ? editsIn(each) : []);
      return (given?.map(editsIn) ?? Array.from(sources(), ours)).flat();
    },
  };
}

function looseSpelling(text: string): string {
  return text.toLowerCase().replaceAll('\\', '').replaceAll('_', '-');
}
