import { changeLine, type ChangeStyle, remarkLines, section } from '../../report/changes.js';
import { plainLine } from '../../report/text.js';
import { count, listOf } from '../../util/index.js';
import type { SyncReport } from './run.js';

export function describeSync(report: SyncReport, { display, colors, dryRun }: ChangeStyle): string {
  const { mirroring, changes, refusing, canLink } = report;
  const { quoted } = report.project;
  const [{ from, to }, skills] = [mirroring, mirroring.bySkill.size];
  const subject = `${count(skills, 'skill')} from ${quoted(from)} to ${listOf(to.map(quoted), to.length)}`;
  const warnings = [
    ...section(
      `${dryRun ? 'Would replace' : 'Replaced'} what was different, and was never in ${quoted(from)}`,
      report.ownWork.map(display),
    ),
    ...section(
      'Not copied, since git ignores the skill and would add its copy',
      report.withheld.map(({ path }) => display(path)),
    ),
  ];
  if (changes.length === 0 && warnings.length === 0)
    return plainLine(
      `Nothing to change: the mirrors of ${count(skills, 'skill')} in ${quoted(from)} are up to date.`,
    );

  const reasons = canLink
    ? [...refusing].map((root) => `${quoted(root)} gets copies, since its loader refuses links.`)
    : ['This system cannot make symbolic links, so the mirrors are copies.'];
  const done = changes.map(({ action, path }) => changeLine(action, display(path)));
  return [
    colors.bold(plainLine(dryRun ? `Would sync ${subject}.` : `Synced ${subject}:`)),
    ...(dryRun ? [] : done),
    ...reasons.map(plainLine),
    ...remarkLines(warnings, { colors }),
  ].join('\n');
}
