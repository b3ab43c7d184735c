// The same requests against the catalog at the merge base, and against today's.
import type { Audience, Skill, Workspace } from '../model/index.js';
import { groupBy, once, sum, uniqueBy } from '../util/index.js';
import { earlierAudience, removedSkills } from '../workspace/history.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { type Contest, contestsIn } from './contest.js';
import { outcomeOf, type RequestResult, resultOf, type RoutedRequest } from './outcomes.js';
import { type SampleOptions, samplesIn } from './trigger-sets.js';

export interface BeforeAndAfter<T> {
  readonly before: T;
  readonly after: T;
}

/** A skill whose requests fare clearly worse than at the base. It is plain JSON. */
export interface Regression {
  readonly skill: string;
  readonly path: string;
  /** How many requests it has. */
  readonly requests: number;
  /** How many of them passed. */
  readonly passed: BeforeAndAfter<number>;
  /** As the model sees it; `null` where the skill is not in the catalog. */
  readonly description: BeforeAndAfter<string | null>;
  /** The requests that passed at the base and no longer do, or else those that rank lower. */
  readonly lost: readonly RequestResult[];
  /** The new or reworded skills that took them. `before` is `null` for a new one. */
  readonly rivals: readonly { name: string; description: BeforeAndAfter<string | null> }[];
}

type Pair = BeforeAndAfter<RoutedRequest>;

/** Any small edit can change who is first, so the skill's share must also fall by this much. */
const CLEAR_FALL = 0.12;

/** For a workspace that was opened with a base. It is empty without trigger sets, and throws if one is damaged. */
export function routingRegressions(workspace: OpenWorkspace, options: SampleOptions): Regression[] {
  const contestOf = contestsIn(workspace);
  const outcomes = samplesIn(workspace, options).samples.map((sample) =>
    outcomeOf(sample, contestOf(sample.skill)),
  );
  return regressionsAmong(outcomes, workspace, options);
}

/** @param audience The one in whose catalog `outcomes` were ranked, if not each skill's own. */
export function regressionsAmong(
  outcomes: readonly RoutedRequest[],
  workspace: Workspace,
  { display }: SampleOptions,
  audience?: Audience,
): Regression[] {
  const { change } = workspace;
  const audienceBefore = audience && earlierAudience(audience, workspace);
  if (!change || (audience && !audienceBefore)) return [];
  const contestBefore = contestsIn(change.before, audienceBefore);
  const removed = once(() => removedSkills(workspace));

  return [...groupBy(outcomes, ({ sample }) => sample.skill)].flatMap(([skill, now]) => {
    const earlier = change.earlier(skill) ?? replacedBy(skill, now, removed(), contestBefore);
    if (!earlier) return [];
    const contest = contestBefore(earlier);
    const pairs = now.map((after) => ({
      after,
      before: outcomeOf(after.sample, contest, earlier),
    }));
    if (!losesItsOwn(pairs) && !takesOthers(pairs)) return [];

    const lost = lostAmong(pairs);
    const takers = new Set(lost.flatMap(({ first, own }) => (first && first !== own ? first : [])));
    const rivals = [...takers].flatMap(({ name, path, description: after }) => {
      const rival = workspace.skills.find((each) => each.path === path);
      const was = rival && change.earlier(rival);
      const entrant = was
        ? contest.entrantOf(was)
        : contest.entrants.find((each) => each.name === name);
      const before = entrant?.description ?? null;
      return before === after ? [] : { name, description: { before, after } };
    });
    const descriptionAt = (when: keyof Pair): string | null =>
      pairs[0]?.[when].own?.description ?? null;
    return {
      skill: skill.name,
      path: display(skill.path),
      requests: pairs.length,
      passed: { before: passes(pairs, 'before'), after: passes(pairs, 'after') },
      description: { before: descriptionAt('before'), after: descriptionAt('after') },
      lost: lost.map(resultOf),
      rivals,
    };
  });
}

/**
 * A skill that was renamed and rewritten looks new, but its requests tell what it was: the removed
 * skill of its root that was first for half of them.
 */
function replacedBy(
  { root }: Skill,
  outcomes: readonly RoutedRequest[],
  removed: readonly Skill[],
  contestOf: (skill: Skill) => Contest,
): Skill | undefined {
  const wanted = outcomes.filter(({ sample }) => sample.shouldTrigger);
  const candidates = removed.filter((skill) => skill.root.path === root.path);
  const winners = uniqueBy(candidates, contestOf).flatMap((skill) =>
    wanted.map(({ sample }) => outcomeOf(sample, contestOf(skill), skill).first?.path),
  );
  const wins = groupBy(winners, (path) => path);
  return candidates.find(({ path }) => (wins.get(path)?.length ?? -1) >= wanted.length / 2);
}

const passes = (pairs: readonly Pair[], when: keyof Pair): number =>
  pairs.filter((pair) => pair[when].passed).length;
const netLoss = (pairs: readonly Pair[]): number =>
  passes(pairs, 'before') - passes(pairs, 'after');

function fallsClearly(pairs: readonly Pair[], share: (of: RoutedRequest) => number): boolean {
  const total = (when: keyof Pair): number => sum(pairs, (pair) => share(pair[when]));
  return total('after') <= total('before') * (1 - CLEAR_FALL);
}

function isReworded(pairs: readonly Pair[]): boolean {
  return pairs.some(({ before, after }) => before.own?.description !== after.own?.description);
}

/** Positive if the skill stands lower than it did. A fall from second place counts more than one from tenth. */
function slipOf({ before, after }: Pair): number {
  return 1 / (before.rank ?? Infinity) - 1 / (after.rank ?? Infinity);
}

/** Whether a skill loses first places, or was reworded and slips down the order. */
function losesItsOwn(pairs: readonly Pair[]): boolean {
  const wanted = pairs.filter(({ after }) => after.sample.shouldTrigger);
  const loss = netLoss(wanted);
  const isLower = loss > 0 || (loss === 0 && isReworded(wanted) && sum(wanted, slipOf) > 0);
  return isLower && fallsClearly(wanted, ({ share }) => share);
}

/**
 * Whether a reworded skill now wins half of the requests that should not trigger it, without a like
 * gain in its own.
 */
function takesOthers(pairs: readonly Pair[]): boolean {
  const unwanted = pairs.filter(({ after }) => !after.sample.shouldTrigger);
  return (
    isReworded(unwanted) &&
    netLoss(unwanted) >= Math.max(2, unwanted.length / 2) &&
    netLoss(pairs) > 0 &&
    fallsClearly(unwanted, ({ share }) => 1 - share)
  );
}

function lostAmong(pairs: readonly Pair[]): RoutedRequest[] {
  const flipped = pairs.filter(({ before, after }) => before.passed && !after.passed);
  const slipped = pairs.filter((pair) => pair.after.sample.shouldTrigger && slipOf(pair) > 0);
  return (flipped.length > 0 ? flipped : slipped).map(({ after }) => after);
}
