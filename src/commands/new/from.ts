// Plans `skills new --from`: the text moves word for word, and links to and from it keep working.
import { type Edit, replace, type Replacement } from '../../model/index.js';
import { linkDestination } from '../../references/index.js';
import { rewriter } from '../../upkeep/split/rewrite.js';
import { moveEdits } from '../../upkeep/symlinks.js';
import { type LeftoverMention, rewriteTexts } from '../../upkeep/texts.js';
import {
  dirName,
  encloses,
  isWithin,
  joinPath,
  lineEnding,
  partition,
  relativePath,
  withUnixLines,
} from '../../util/index.js';
import { carriedKeys } from './carried-keys.js';
import type { Excerpt } from './excerpt.js';
import { argumentsLine, type Blueprint, entriesOf, withLineEnding } from './scaffold.js';

export interface Conversion {
  /** The edits that make the Map, and that change the source and the files that link to it. */
  readonly edits: readonly Edit[];
  /** The frontmatter entries that the skill does not get. */
  readonly droppedKeys: readonly string[];
  /** Names of files in the moved text that no longer lead to those files. */
  readonly strandedNames: readonly string[];
  /** Lines that name a source that has moved, and are not ours to edit. */
  readonly leftovers?: readonly LeftoverMention[];
}

/** "Use when a release is due." gives "when a release is due". An `@` could become an import. */
const OCCASION =
  /\buse (?:this |this skill |it )?((?:when(?:ever)?|for|before|after|if) [^@<[\n]{1,200}?)(?:\.\s|\.?$)/i;

export function conversionOf(excerpt: Excerpt, blueprint: Blueprint): Conversion {
  const { document, workspace, start, body, fate } = excerpt;
  const { path: source, text } = document;
  const { map } = blueprint;
  const { pathEdits, strandedNames } = pathsIn(excerpt, map);
  const pointer = (): string => mandateFor(blueprint, dirName(source));
  const rewrite = rewriter({ ...excerpt, pathEdits }, [{ start, body, file: map, pointer }]);
  // A Cursor rule links with `mdc:` and a path from the project's top, which no other reader follows.
  const moved = withUnixLines(rewrite.textOf(map)).replace(
    /(?<=\]\()mdc:([^\s)#]+)/g,
    (written, path: string) =>
      workspace.files.kind(joinPath(path)) ? relativePath(dirName(map), joinPath(path)) : written,
  );

  const { entries, droppedKeys } = carriedKeys(excerpt, blueprint.views);
  const frontmatter = ['---', ...new Map([...entriesOf(blueprint), ...entries]).values(), '---'];
  const blocks = [frontmatter.join('\n'), moved.trimEnd(), argumentsLine(blueprint)];
  const unixText = `${blocks.filter(Boolean).join('\n\n')}\n`;
  const content = withLineEnding(unixText, lineEnding(text), blueprint);
  if (fate !== 'moved') {
    const others = fate === 'kept' ? [] : [...rewrite.ownEdits(), ...rewrite.incoming()];
    return {
      edits: [...others, { kind: 'create', file: map, content }],
      droppedKeys,
      strandedNames,
    };
  }

  const moves = new Map([[source, map]]);
  const whole = replace({ file: source, start: 0, end: text.length }, content);
  const { edits, leftovers } = rewriteTexts({ moves, planned: [whole] }, workspace);
  // Some loaders trip on a byte order mark, so that goes.
  const withoutMark: Edit = { kind: 'save-as-utf8', file: source };
  const relocation = moveEdits(moves, workspace.survey.links, workspace.survey.tree);
  return { edits: [...edits, withoutMark, ...relocation], droppedKeys, strandedNames, leftovers };
}

/**
 * A path such as `src/a.ts` starts where the agent stands, and stays as it is. One that starts in the
 * source's own folder, such as `../a.md`, is written from the project's top. A bare name is only listed.
 */
function pathsIn(
  { document, workspace, body }: Excerpt,
  map: string,
): { pathEdits: Replacement[]; strandedNames: string[] } {
  const stranded = workspace.references
    .from(document.path)
    .flatMap(({ kind, found, start }) => (kind === 'path' && encloses(body, start) ? found : []))
    .filter(({ anchor, mention }) => !anchor && !mention.region.inLink)
    .filter(({ written, from }) => written.startsWith('../') || !isWithin(from, map));
  const [whole, bare] = partition(
    stranded,
    ({ mention, from, written, path }) =>
      mention.text.includes('/') && joinPath(from, written) === path,
  );
  return {
    pathEdits: whole.map(({ mention, path }) => replace(mention, path)),
    strandedNames: bare.map(({ mention }) => mention.text),
  };
}

/** It links to the file, so that a harness which does not list the skill can still read the text. */
function mandateFor({ map, name, description }: Blueprint, from: string): string {
  const occasion =
    OCCASION.exec(description.replace(/\s+/g, ' '))?.[1] ?? 'for any task on this subject';
  return `Use the [\`${name}\`](${linkDestination(relativePath(from, map))}) skill ${occasion}.`;
}
