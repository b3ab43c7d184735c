import { type RequestResult, resultOf, type RoutedRequest } from '../../routing/outcomes.js';
import type { Regression } from '../../routing/regressions.js';
import { compareText, type Display, groupBy, largestFirst } from '../../util/index.js';

export interface TestedRequest extends RequestResult {
  readonly skill: string;
  readonly path: string;
  /** The trigger set that holds it. */
  readonly file: string;
  /** The other skill that it is for, where its row names one. */
  readonly expected?: string;
  readonly passed: boolean;
  /** The model is not told of the skill, so no request can reach it. */
  readonly unlisted?: true;
}

/** The JSON of `skills test`. */
export interface TestReport {
  readonly version: 1;
  readonly requests: readonly TestedRequest[];
  /** Pairs of skills that take each other's requests, the worst first. */
  readonly confusions: readonly { readonly skills: readonly string[]; readonly requests: number }[];
  readonly regressions: readonly Regression[];
  readonly summary: {
    readonly requests: number;
    readonly failed: number;
    /** Those that have requests. */
    readonly skills: number;
    readonly skillsWithoutRequests: number;
    readonly regressions: number;
    readonly judged: boolean;
  };
}

export function testedRequest(routed: RoutedRequest, display: Display): TestedRequest {
  const { skill, file, belongsTo } = routed.sample;
  return {
    skill: skill.name,
    path: display(skill.path),
    file: display(file),
    ...resultOf(routed),
    expected: belongsTo,
    passed: routed.passed,
    unlisted: routed.own ? undefined : true,
  };
}

export function confusionsIn(requests: readonly TestedRequest[]): TestReport['confusions'] {
  const pairs = requests.flatMap(({ skill, first, shouldTrigger, passed, unlisted }) =>
    shouldTrigger && !passed && !unlisted && first !== null
      ? [[skill, first].sort(compareText)]
      : [],
  );
  const groups = groupBy(pairs, (pair) => pair.join('\n')).values();
  const confusions = [...groups].map((same) => ({ skills: same[0], requests: same.length }));
  return largestFirst(confusions, ({ requests }) => requests);
}
