// Where the document's anchors and numbered sections are after a split.
import GithubSlugger from 'github-slugger';
import { toString } from 'mdast-util-to-string';
import type { Document } from '../../model/index.js';
import { sectionId } from '../../references/index.js';
import { escapeRegExp, memoize, type Span } from '../../util/index.js';
import { type SplitLayout, spanOfNode } from './layout.js';

export interface Place {
  readonly file: string;
  /** The new `#fragment`. Absent when it is as it was. */
  readonly hash?: string;
}

/**
 * Where a reference in the file `from` should lead: by its fragment, or else by the `5.3` of a `§5.3`
 * that it cites. Absent if the document had no such place.
 */
export type Anchors = (
  to: { fragment?: string; cited?: string },
  from: string,
) => Place | undefined;

export function anchorsAfter(layout: SplitLayout): Anchors {
  const { document, nodes } = layout;
  // Headings with equal titles are numbered within each file, so moving one renumbers others.
  const before = new GithubSlugger();
  const sluggerOf = memoize<string, GithubSlugger>(() => new GithubSlugger());
  const headings = new Map(
    nodes
      .filter((node) => node.type === 'heading')
      .map((node) => {
        const title = toString(node, { includeHtml: false, includeImageAlt: false });
        const homes = layout.homesAt(spanOfNode(document.path, node).start);
        const slugs = new Map(homes.map((home) => [home, sluggerOf(home).slug(title)]));
        return [before.slug(title), slugs];
      }),
  );

  /**
   * A moved heading is in two files. Links from moved text go straight to its new file, and all
   * others to the document.
   */
  const choose = (homes: readonly string[], from: string): string =>
    (layout.moves.some(({ file }) => file === from) ? homes.at(-1) : homes[0]) ?? document.path;

  const offsetOfId = memoize((id: string) => writtenId(document, id)?.start);

  return ({ fragment, cited }, from) => {
    const id = fragment?.replace(/^user-content-/, '');
    const slugs = id ? headings.get(id.toLowerCase()) : undefined;
    if (slugs) {
      const file = choose([...slugs.keys()], from);
      const slug = slugs.get(file);
      return { file, hash: slug && slug !== id?.toLowerCase() ? `#${slug}` : undefined };
    }
    const offset = id
      ? offsetOfId(id)
      : document.sections.find((section) => cited && sectionId(section) === cited)?.start;
    return offset === undefined ? undefined : { file: choose(layout.homesAt(offset), from) };
  };
}

/** Where an id stands outside code: the `setup` of `<a id="setup">`, `<a name=setup>` or `{#setup}`. */
export function writtenId(document: Document, id: string): Span | undefined {
  const declared = String.raw`(?:\s(?:id|name)\s*=\s*["']?|\{#)${escapeRegExp(id)}(?![^\s"'<>}])`;
  // An attribute's name may be in any case, and the id may not.
  const found = document
    .find(new RegExp(declared, 'gi'))
    .find(({ text, region }) => text.endsWith(id) && !region.kind.includes('code'));
  return found && { file: found.file, start: found.end - id.length, end: found.end };
}
