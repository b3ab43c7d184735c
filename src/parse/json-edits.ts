// Edits to JSON that keep its comments and layout.
import { createScanner, findNodeAtOffset, type Node, parseTree } from 'jsonc-parser';
import { replace, type Replacement, type TextFile } from '../model/index.js';
import { lineEnding, type Span, uniqueBy } from '../util/index.js';

/**
 * Deletes values from their lists, or with their keys from their objects. None may hold another.
 * @param others More edits to the same file, since the result replaces all of it.
 */
export function withoutValues(
  { path, text }: TextFile,
  values: readonly Span[],
  others: readonly Replacement[] = [],
): Replacement {
  // From the last to the first, so that the offsets of those still to come hold.
  const edits = uniqueBy<Span & { text?: string }>([...values, ...others], ({ start }) => start);
  const result = edits
    .sort((a, b) => b.start - a.start)
    .reduce(
      (now, edit) =>
        edit.text === undefined
          ? withoutValueAt(now, edit.start)
          : now.slice(0, edit.start) + edit.text + now.slice(edit.end),
      text,
    );
  return replace({ file: path, start: 0, end: text.length }, result);
}

/** Adds a list's item after the one at `last`, on a line of its own if that one has. */
export function itemAfter({ text }: TextFile, last: Span, item: string): Replacement {
  const indent = text.slice(text.lastIndexOf('\n', last.start) + 1, last.start);
  const gap = indent.trim() ? ' ' : lineEnding(text) + indent;
  return replace({ ...last, start: last.end }, `,${gap}${item}`);
}

function withoutValueAt(text: string, offset: number): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const value = root && findNodeAtOffset(root, offset);
  const item = value?.parent?.type === 'property' ? value.parent : value;
  const siblings = item?.parent?.children;
  if (!item || !siblings) return text;

  const previous = siblings[siblings.indexOf(item) - 1];
  const own = commaAfter(item, text);
  const comma = own ?? (previous && commaAfter(previous, text));
  const end = item.offset + item.length;
  const rest = own === undefined ? text.slice(end) : text.slice(end, own) + text.slice(own + 1);
  const lead =
    own === undefined && comma !== undefined
      ? text.slice(0, comma) + text.slice(comma + 1, item.offset)
      : text.slice(0, item.offset);

  const isAloneOnLine = /\n[ \t]*$/.test(lead.slice(-200)) && /^[ \t]*\r?\n/.test(rest);
  if (isAloneOnLine)
    return lead.slice(0, lead.lastIndexOf('\n') + 1) + rest.slice(rest.indexOf('\n') + 1);
  return own === undefined && previous
    ? lead.replace(/[ \t]{1,200}$/, '') + rest
    : lead + rest.replace(/^[ \t]+/, '');
}

function commaAfter({ offset, length }: Node, text: string): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}
