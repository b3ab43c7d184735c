import { plainLine } from '../../report/text.js';
import type { InitPlan } from './plan.js';

/** What `skills init` did, and what is left to do. */
export function initReport({ written, kept }: InitPlan, display: (path: string) => string): string {
  return [
    ...written.flatMap(({ path, advice }) => [
      `Wrote ${display(path)}`,
      ...advice.map((line) => `  ${line}`),
    ]),
    ...kept.flatMap(({ path, lacks }) =>
      lacks === undefined
        ? `Kept ${display(path)}`
        : [`Kept ${display(path)}. Add this to it:`, ...lacks.trimEnd().split('\n')],
    ),
  ]
    .map(plainLine)
    .join('\n');
}
