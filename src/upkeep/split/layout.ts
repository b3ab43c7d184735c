// A document that loses some of its text, and the file that each place of it ends up in.
import type { Nodes, Root, RootContent } from 'mdast';
import type { Document, Replacement, Section, Skill, Suppression } from '../../model/index.js';
import { inDocumentOrder } from '../../parse/markdown/facts.js';
import { encloses, lastStartingBy, type Span } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

/** A document that is about to lose some text, with what is slow to work out about it. */
export interface DividedDocument {
  readonly document: Document;
  readonly workspace: OpenWorkspace;
  readonly tree: Root;
  /** Every node but text, in document order. */
  readonly nodes: readonly Nodes[];
  /** Present if the document is this skill's Map, whose bare paths are then rewritten too. */
  readonly skill?: Skill;
  /** The harness resolves `references/x.md` from the citing file, not from the skill's folder. */
  readonly hasRelativePointers?: boolean;
  /** Edits to the bare paths of any other document, for the text that moves. */
  readonly pathEdits?: readonly Replacement[];
  /** The places of the findings that a `skills-disable` comment silences. */
  readonly silencedBy?: (comment: Suppression) => Span[];
}

/** A stretch of a document that goes to a new file. Several may go to the same file. */
export interface TextMove {
  /** Where its heading starts. The text from here to `body` will stand in both files. */
  readonly start: number;
  /** The text that leaves the document. */
  readonly body: Span;
  readonly file: string;
  /** The sentence that takes the place of `body`. */
  pointer(): string;
}

export interface SplitLayout extends DividedDocument {
  /** In the document's order. */
  readonly moves: readonly TextMove[];
  /** The file that will hold the text at this offset. For a moved heading, that is the original. */
  homeAt(offset: number): string;
  /** Every file that will hold the text at this place. */
  homesAt(offset: number): string[];
}

export function dividedDocument(document: Document, workspace: OpenWorkspace): DividedDocument {
  const { tree } = document;
  return { document, workspace, tree, nodes: inDocumentOrder(tree) };
}

export function layoutOf(source: DividedDocument, unordered: readonly TextMove[]): SplitLayout {
  const { document } = source;
  const moves = unordered.toSorted((a, b) => a.body.start - b.body.start);
  const homesAt = (offset: number): [string, ...string[]] => {
    const move = moves[lastStartingBy(moves, offset, ({ start }) => start)];
    if (!move || offset >= move.body.end) return [document.path];
    return encloses(move.body, offset) ? [move.file] : [document.path, move.file];
  };
  return { ...source, moves, homesAt, homeAt: (offset) => homesAt(offset)[0] };
}

export function spanOfNode(file: string, { position }: Nodes): Span {
  return { file, start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

/** A suppression, an empty anchor or an opening tag is about the heading below it. */
const LEAD_IN = /^(?:<!--\s*skills-disable[^>]*>|<a\s[^<>]*>\s*<\/a>|<[a-z][^<>]*(?<!\/)>|\s)+$/i;
const CLOSING_TAG = /^<\/([\w-]+)>\s*$/;

/** A section's text below its heading, without a final rule, outer closing tag or lead-in. */
export function bodyOf(section: Section, { document, tree }: DividedDocument): Span {
  const { text, path: file } = document;
  const endOfLine = (offset: number): number =>
    offset + text.slice(offset, offset + 1000).search(/[^ \t]|$/);
  const start = endOfLine(section.heading.end);
  const stays = (node: RootContent): boolean => {
    const span = spanOfNode(file, node);
    if (span.start < start || node.type === 'code') return false;
    const source = text.slice(span.start, span.end);
    const closed = CLOSING_TAG.exec(source)?.[1];
    if (closed !== undefined) return !text.slice(start, span.start).includes(`<${closed}`);
    const isLeadIn = section.end < text.length && LEAD_IN.test(source) && !/<img/i.test(source);
    return isLeadIn || node.type === 'thematicBreak';
  };

  let end = section.end;
  const last = lastStartingBy(tree.children, end - 1, (node) => spanOfNode(file, node).start);
  for (let index = last, node; (node = tree.children[index]) && stays(node); index--)
    end = spanOfNode(file, node).start;
  return { file, start, end: endOfLine(start + text.slice(start, end).trimEnd().length) };
}
