import type { Audience } from '../../model/index.js';
import type { WindowBudget } from './report.js';

/** The window of many models in use, and so the one that a shared skill should fit. */
const COMMON_WINDOW = 200_000;

/** The context window for which statuses are worked out: the chosen one, or that of the default model. */
export function windowOf({ harness }: Audience, chosen: number | undefined): number {
  return chosen ?? harness.contextWindow ?? COMMON_WINDOW;
}

/** The budget at each window that is shown, starting with `windowOf`. Empty for a harness with no limit. */
export function budgetsOf(audience: Audience, chosen: number | undefined): WindowBudget[] {
  const usual = audience.harness.contextWindow;
  const first = windowOf(audience, chosen);
  const windows = usual === undefined ? [first] : [...new Set([first, usual, COMMON_WINDOW])];
  return windows.flatMap((window) => {
    const { budget } = audience.catalogAt(window);
    return budget
      ? {
          ...budget,
          contextWindow: usual === undefined ? null : window,
          isDefaultModel: window === usual,
        }
      : [];
  });
}
