import * as listed from '../../rules/index.js';
import type { Rule } from '../kit/index.js';
import { compareText } from '../util/index.js';

export const builtInRules: readonly Rule[] = Object.values<Rule>(listed).sort((a, b) =>
  compareText(a.id, b.id),
);
