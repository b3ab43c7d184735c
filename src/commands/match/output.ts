import { withPlugin } from '../../model/index.js';
import { WORDS_ONLY_CAVEAT } from '../../report/routing.js';
import { alignedRows, bar, padStart, type Screen } from '../../report/terminal.js';
import { joinBlocks, plainLine } from '../../report/text.js';
import { count, labelsAmong } from '../../util/index.js';
import type { MatchReport } from './run.js';

const MOST_SHOWN = 10;
const BAR_WIDTH = 10;

export function prettyMatches(report: MatchReport, { colors, columns = 120 }: Screen): string {
  const { audiences, entries, matches } = report;
  const shown = matches.slice(0, MOST_SHOWN);
  const best = shown[0]?.score ?? 1;
  const nameOf = ({ name, plugin }: (typeof shown)[number]): string => withPlugin(name, plugin);
  const labelOf = labelsAmong(shown, nameOf, (match) => match.path ?? nameOf(match));
  const rows = shown.map((match, index) => [
    (index === 0 ? colors.bold : String)(plainLine(labelOf(match))),
    `${colors.cyan(bar(match.score / best, BAR_WIDTH).padEnd(BAR_WIDTH))} ${padStart(match.score.toFixed(1), best.toFixed(1).length)}`,
    plainLine(match.terms.join(', ')),
  ]);
  const pooled = `The skills of ${count(audiences.length, 'catalog')} were ranked together. To rank one, give its folder with --for.`;
  const closing = [
    `${matches.length || 'None'} of ${count(entries, 'skill')} ${matches.length > 1 ? 'share' : 'shares'} a word with the request.`,
    ...(audiences.length > 1 ? [colors.dim(pooled)] : []),
    colors.dim(WORDS_ONLY_CAVEAT),
  ];
  return joinBlocks([alignedRows(rows, columns, true), closing]);
}
