import type { Document, MentionContext } from '../../model/index.js';
import type { Span } from '../../util/index.js';

/** How far context reaches, which also bounds the work for each mention. */
const REACH = 4000;
const SENTENCE_REACH = 300;

const ITEM_OR_ROW = /^[\s>]*(?:[-*+]\s|\d+[.)]\s|\|)/;
const BLOCK_START = /^[\s>]*(?:[-*+]\s|\d+[.)]\s|\||#|```|~~~|$)/;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\bvs|\betc|\d)[.!?]\s|[。！？]/;
const ONLY_MARKUP =
  /^[\s>]*(?:[-*+]\s|\d+[.)]\s|\[[ x]\]|\*\*[^*]{1,40}(?::\*\*|\*\*:))*[\s*_`[\p{S}\ufe0f]*$|\|[\s*_`[]*$/u;

/** Reads the words around a span from the raw lines: a heuristic needs no parse. */
export function contextAt({ text, bodyStart }: Document, { start, end }: Span): MentionContext {
  const above = text
    .slice(Math.max(Math.min(bodyStart, start), start - REACH), start)
    .split(/\r\n?|\n/);
  const below = text.slice(end, end + SENTENCE_REACH * 2).split(/\r\n?|\n/, 2);
  const opening = (above.pop() ?? '').slice(-SENTENCE_REACH);
  const [closing = '', next = ''] = below;
  const line = opening + text.slice(start, end) + closing;

  const paragraph = [opening];
  for (let index = above.length - 1; index >= 0 && paragraph.length < 4; index--) {
    const earlier = above[index] ?? '';
    if (BLOCK_START.test(`${paragraph[0] ?? ''}x`) || /^\s*(?:#|```|$)/.test(earlier)) break;
    paragraph.unshift(earlier);
  }
  const rest = BLOCK_START.test(next) ? closing : `${closing} ${next}`;

  return {
    line,
    before: paragraph.join(' ').slice(-SENTENCE_REACH).split(SENTENCE_END).at(-1) ?? '',
    after: rest.split(SENTENCE_END)[0] ?? '',
    nearby: [...above.slice(-2), line, next].join('\n'),
    leadIn: leadInOf(line, above),
    heading: above.findLast((each) => /^#{1,6}\s/.test(each)) ?? '',
    // Where a sentence happens to wrap, nothing new begins.
    leadsItem:
      ONLY_MARKUP.test(opening.slice(-80)) && (paragraph.length === 1 || /[^\s`*_]/.test(opening)),
  };
}

function leadInOf(line: string, above: readonly string[]): string {
  if (!ITEM_OR_ROW.test(line)) return '';
  const indent = line.search(/\S/);
  const leadIn = above.findLast((each) => {
    const depth = each.search(/\S/);
    return depth >= 0 && (depth < indent || (depth === indent && !ITEM_OR_ROW.test(each)));
  });
  return leadIn === undefined || leadIn.startsWith('#') ? '' : leadIn.slice(-SENTENCE_REACH);
}
