// A `[label]` and its `[label]: target` have to be in one file.
import { groupBy, partition, type Span, uniqueBy } from '../../util/index.js';
import { type SplitLayout, spanOfNode } from './layout.js';

interface Labelled extends Span {
  readonly label: string;
  readonly defines: boolean;
}

interface Borrowed extends Labelled {
  /** The borrowing file defines the label too. The first definition wins, so the copy must stand above. */
  readonly hasRival: boolean;
}

const FOOTNOTE = /\[(\^[^\s\]]{1,100})\](:.*(?:(?:\r?\n)+(?: {4}|\t).*)*)?/g;

/** For each file, the definitions and footnotes that it uses and that end up in another file. */
export function borrowedDefinitions(layout: SplitLayout): (home: string) => Borrowed[] {
  const [definitions, uses] = partition(labelsIn(layout), ({ defines }) => defines);
  const byLabel = groupBy(definitions, ({ label }) => label);
  return (home) => {
    const isHere = ({ start }: Span): boolean => layout.homesAt(start).includes(home);
    return uniqueBy(uses.filter(isHere), ({ label }) => label)
      .flatMap(({ label }) => {
        const [first, ...later] = byLabel.get(label) ?? [];
        return first && !isHere(first) ? { ...first, hasRival: later.some(isHere) } : [];
      })
      .sort((a, b) => a.start - b.start);
  };
}

/** Each use and definition of a link's or a footnote's label. */
function labelsIn({ document, nodes }: SplitLayout): Labelled[] {
  const ofLinks = nodes.flatMap((node) => {
    if (!('identifier' in node) || node.identifier.startsWith('^')) return [];
    const defines = node.type === 'definition';
    return { ...spanOfNode(document.path, node), label: node.identifier, defines };
  });
  // Footnotes are a GitHub extension, so the syntax tree does not have them.
  const ofFootnotes = document
    .find(FOOTNOTE)
    .filter(({ region }) => region.kind === 'prose')
    .map(({ file, start, end, groups: [label = '', text] }) => {
      const defines = text !== undefined && /[\r\n]/.test(document.text.charAt(start - 1));
      return { file, start, end, label: label.toLowerCase(), defines };
    });
  return [...ofLinks, ...ofFootnotes];
}
