import type { ChangeStyle } from '../../report/changes.js';
import { plainLine } from '../../report/text.js';
import { count, listOf, partition, quote, sum } from '../../util/index.js';
import type { PackFault } from './check.js';
import type { PackResult } from './run.js';

const MOST_LEFT_OUT = 10;

/** The refusals come last, where they are seen. */
export function describePack(results: readonly PackResult[], options: ChangeStyle): string {
  const [packed, refused] = partition(results, ({ faults }) => faults.length === 0);
  const total = `${options.dryRun ? 'Would pack' : 'Packed'} ${packed.length} of ${count(results.length, 'skill')}.`;
  return [
    ...packed.flatMap((result) => describePacked(result, options)),
    ...refused.flatMap((result) => describeRefused(result, options)),
    ...(results.length > 1 ? [options.colors.bold(total)] : []),
  ].join('\n');
}

function describePacked(result: PackResult, { display, dryRun }: ChangeStyle): string[] {
  const { name, archive, shipped } = result;
  const { files, leftOut } = result.bundle;
  const bytes = sum(files, ({ real }) => shipped.size(real));
  return [
    `${dryRun ? 'Would write' : 'Wrote'} ${display(archive)} (${count(files.length, 'file')}, ${count(bytes, 'byte')} unpacked)`,
    ...(dryRun ? files.map((file) => `  ${name}/${file.name}`) : []),
    ...(leftOut.length > 0
      ? [`  left out: ${listOf(leftOut, dryRun ? Infinity : MOST_LEFT_OUT)}`]
      : []),
  ].map(plainLine);
}

function describeRefused(result: PackResult, { display, colors }: ChangeStyle): string[] {
  const { name, archive, faults, isOutdated } = result;
  const lines = ({ file, line = 1, message, help, rule }: PackFault, index: number): string[] => [
    plainLine(`  ${display(file)}:${line} ${message}${rule ? ` [${rule}]` : ''}`),
    ...(help && help !== faults[index + 1]?.help
      ? [`    ${colors.cyan('help:')} ${plainLine(help)}`]
      : []),
  ];
  return [
    colors.red(plainLine(`No archive for ${quote(name)}:`)),
    ...faults.flatMap(lines),
    ...(isOutdated ? [plainLine(`  ${display(archive)} is from an earlier run.`)] : []),
  ];
}
