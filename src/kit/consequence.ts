import type { Outcome } from '../model/index.js';

const EFFECTS: Record<Outcome, string | undefined> = {
  tolerates: undefined,
  blanks: 'the skill loads without its frontmatter',
  skips: 'the skill is not loaded',
  aborts: 'every skill is discarded, not only this one',
};

/** The severity and effect of a finding whose cause has this outcome. */
export function consequence(outcome: Outcome): { severity: 'error' | 'warning'; effect?: string } {
  return { severity: outcome === 'tolerates' ? 'warning' : 'error', effect: EFFECTS[outcome] };
}
