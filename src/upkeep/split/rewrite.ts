// The new text of the document, of each new file, and of the links into them.
import { applyReplacements } from '../../files/draft.js';
import { replace, type Replacement } from '../../model/index.js';
import { encloses, lineEnding, partition, type Span } from '../../util/index.js';
import { anchorsAfter } from './anchors.js';
import { borrowedDefinitions } from './definitions.js';
import { type DividedDocument, layoutOf, type TextMove } from './layout.js';
import { incomingEdits, referenceEdits } from './references.js';
import { commentsAfter } from './suppressions.js';

interface Rewriter {
  /** The edits to the document itself. */
  ownEdits(): Replacement[];
  textOf(newFile: string): string;
  /** The edits to other files that link into the document. */
  incoming(): Replacement[];
}

export function rewriter(source: DividedDocument, moves: readonly TextMove[]): Rewriter {
  const { document, tree } = source;
  const layout = layoutOf(source, moves);
  const division = { ...source, anchors: anchorsAfter(layout) };
  const borrowedBy = borrowedDefinitions(layout);
  const comments = commentsAfter(layout);
  const eol = lineEnding(document.text);

  const editsFor = (home: string, within: (offset: number) => boolean): Replacement[] => [
    ...referenceEdits(division, within, home),
    ...(source.pathEdits ?? []).filter(({ start }) => home !== document.path && within(start)),
    ...comments.edits.filter(({ start }) => within(start)),
  ];
  const textFor = (home: string, span: Omit<Span, 'file'>): string =>
    applyReplacements(
      document.text.slice(0, span.end),
      editsFor(home, (offset) => encloses(span, offset)),
    ).slice(span.start);
  // A definition that stood in a block quote is copied without the `>` marks.
  const definitionsFor = (home: string, spans: readonly Span[]): string =>
    spans.map((span) => textFor(home, span).replace(/^[ \t]*>[ \t>]*/gm, '')).join(eol);
  const paragraphs = (...parts: string[]): string => parts.filter(Boolean).join(eol + eol);

  return {
    ownEdits() {
      const borrowed = borrowedBy(document.path);
      const stubs = moves.map((move): Replacement => {
        const { body } = move;
        const wasHere = ({ start }: { start: number }): boolean => encloses(body, start);
        const stub = paragraphs(
          move.pointer(),
          definitionsFor(document.path, borrowed.filter(wasHere)),
          ...comments.copies
            .filter((copy) => copy.home === document.path && wasHere(copy))
            .map(({ text }) => text),
        );
        // Without a blank line, a `---` below would make the pointer a heading.
        const touchesNext = /^(?:\r\n?|\n)[ \t]*\S/.test(
          document.text.slice(body.end, body.end + 20),
        );
        const afterHeading = move.start < body.start ? eol + eol : '';
        return replace(body, afterHeading + stub + (touchesNext ? eol : ''));
      });
      const stays = (offset: number): boolean => layout.homeAt(offset) === document.path;
      return [...stubs, ...editsFor(document.path, stays)];
    },
    textOf(file) {
      const parts = layout.moves.filter((move) => move.file === file);
      // An unclosed fence or comment at the end would swallow definitions below it, so they go above.
      const mayBeOpen =
        document.text.slice(parts.at(-1)?.body.end).trim() === '' &&
        /^(?:code|html)$/.test(tree.children.at(-1)?.type ?? '');
      const [above, below] = partition(borrowedBy(file), ({ hasRival }) => hasRival || mayBeOpen);
      const text = paragraphs(
        ...comments.copies.filter(({ home }) => home === file).map((copy) => copy.text),
        definitionsFor(file, above),
        ...parts.map(({ start, body }) => textFor(file, { start, end: body.end })),
        definitionsFor(file, below),
      );
      return text + eol;
    },
    incoming: () => incomingEdits(division),
  };
}
