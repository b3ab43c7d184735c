import {
  type ChangeStyle,
  leftoverLines,
  relocationLines,
  unlistedLines,
} from '../../report/changes.js';
import { plainLine } from '../../report/text.js';
import { quote } from '../../util/index.js';
import type { MoveReport } from './run.js';

export function describeMove(report: MoveReport, style: ChangeStyle): string {
  const { display, colors, dryRun } = style;
  const paths = `${quote(display(report.from))} to ${quote(display(report.to))}`;
  return [
    colors.bold(plainLine(dryRun ? `Would move ${paths}.` : `Moved ${paths}:`)),
    ...relocationLines(report, style),
    ...unlistedLines(report.choices, style),
    ...leftoverLines(report.leftovers, 'may depend on the old path', style),
  ].join('\n');
}
