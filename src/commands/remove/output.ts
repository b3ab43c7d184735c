import {
  changeLine,
  type ChangeStyle,
  leftoverLines,
  remarkLines,
  section,
} from '../../report/changes.js';
import { plainLine } from '../../report/text.js';
import { count, quote } from '../../util/index.js';
import type { RemovalReport } from './run.js';

/** Every reason not to go on without `--force`, if there is one. */
export function describeRefusal(removal: RemovalReport): string | undefined {
  const { name, unrecoverable, nested, project } = removal;
  const reasons = [
    ...section('Still referred to from', dependents(removal)),
    ...section('It holds other skills', nested.map(project.display)),
    ...section('Git could not bring back', unrecoverable.map(project.display)),
  ];
  if (reasons.length === 0) return undefined;
  const heading = `Skill ${quote(name)} was not removed.`;
  return [heading, ...reasons, 'Deal with these first, or add --force.'].map(plainLine).join('\n');
}

export function describeRemove(removal: RemovalReport, style: ChangeStyle): string {
  const { name, removed, updated, citations } = removal;
  const { display, colors, dryRun } = style;
  const broken = dependents(removal);
  const done = [
    ...removed.map((path) => changeLine('deleted', display(path))),
    ...updated.map((file) => changeLine('updated', display(file))),
  ];
  return [
    colors.bold(plainLine(dryRun ? `Would remove ${quote(name)}.` : `Removed ${quote(name)}:`)),
    ...(dryRun ? [] : done),
    ...remarkLines(section(`Mend ${count(broken.length, 'reference')} to it`, broken), style),
    ...remarkLines(removal.toDo, style),
    ...leftoverLines(citations, 'may mean the skill', style),
  ].join('\n');
}

function dependents({ references, links, project: { display } }: RemovalReport): string[] {
  return [
    ...references.map(({ file, line }) => `${display(file)}:${line}`),
    ...links.map((link) => `${display(link)} (a symbolic link)`),
  ];
}
