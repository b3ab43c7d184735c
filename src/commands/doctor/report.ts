import type { Standing } from '../../catalog/standing.js';
import type { Budget } from '../../model/index.js';

/** Two sentences without their full stops. */
export interface Explanation {
  readonly reason: string;
  readonly remedy?: string;
}

export interface SkillRow extends Partial<Explanation> {
  readonly name: string;
  /** `null` for a built-in. */
  readonly path: string | null;
  readonly layer: string;
  readonly status: Standing['status'];
  /** Only when one skill was asked about: the text that the model is shown. */
  readonly description?: string;
  /** Only when one skill was asked about. */
  readonly userInvocable?: boolean;
}

export interface WindowBudget extends Budget {
  /** `null` where the limit is the same for every model. */
  readonly contextWindow: number | null;
  readonly isDefaultModel: boolean;
}

export interface HarnessReport {
  readonly profile: string;
  readonly title: string;
  readonly audience: string;
  /** It was found on this machine or asked for, and is not merely named by the project's folders. */
  readonly installed: boolean;
  /** The budget for which the statuses were worked out. */
  readonly budget: WindowBudget | null;
  /** `budget`, and the same at other windows. */
  readonly budgets: readonly WindowBudget[];
  readonly caveat?: string;
  /** What is wrong with the harness's own settings, if anything. */
  readonly faults?: readonly Explanation[];
  readonly skills: readonly SkillRow[];
  /** Why it has no row at all, although another harness has. */
  readonly absence?: Explanation;
}

/** A skill that stands where none of the harnesses looks. */
export interface UnreadSkill extends Explanation {
  readonly name: string;
  readonly path: string;
}

/** The JSON of `skills doctor`. */
export interface DoctorReport {
  readonly version: 1;
  readonly harnesses: readonly HarnessReport[];
  readonly unread: readonly UnreadSkill[];
}
