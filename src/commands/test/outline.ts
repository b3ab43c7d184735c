// What `skills test` tells a person.
import type { Item, Outline } from '../../report/outline.js';
import { regressionItem, requestFacts, WORDS_ONLY_CAVEAT } from '../../report/routing.js';
import { count, formatNumber, groupBy, labelsAmong, largestFirst } from '../../util/index.js';
import type { TestedRequest, TestReport } from './report.js';

const MOST_SKILLS = 8;
const MOST_REQUESTS = 24;
const MOST_CONFUSIONS = 5;

export function outlineOf(report: TestReport, isVerbose: boolean, base?: string): Outline {
  const { requests, confusions, regressions, summary } = report;
  const bySkill = [...groupBy(requests, ({ path }) => path).values()];
  const labelOf = labelsAmong(
    bySkill,
    ([{ skill }]) => skill,
    ([{ path }]) => path,
  );
  const failing = largestFirst(
    bySkill.filter((all) => failuresIn(all).length > 0),
    (all) => failuresIn(all).length,
  );
  // With --base, the regressions matter more than old failures.
  const limit = (most: number): number => (isVerbose ? Infinity : base === undefined ? most : 0);
  // A judge's failures fail the run, so all are shown.
  const shown = summary.judged ? failing : failing.slice(0, limit(MOST_SKILLS));
  const mostOfEach =
    isVerbose || summary.judged ? Infinity : Math.floor(MOST_REQUESTS / shown.length);
  const rest = count(failing.length - shown.length, shown.length > 0 ? 'more skill' : 'skill');

  return {
    title: 'Routing',
    sections: {
      Skills: shown.map((all) => skillItem(labelOf(all), all, mostOfEach)),
      // A pair that shares only one request is likely chance, and is listed already.
      "Skills that take each other's requests": confusions
        .filter((pair) => pair.requests > 1)
        .slice(0, limit(MOST_CONFUSIONS))
        .map((pair) => ({
          title: pair.skills.join(' and '),
          note: count(pair.requests, 'request'),
        })),
      Regressions: regressions.map(regressionItem),
    },
    summary: summaryOf(report, base),
    remarks: [
      ...(shown.length < failing.length
        ? [`To see the failed requests of ${rest}, name a skill or add --verbose.`]
        : []),
      summary.judged
        ? 'These are the answers of the judge. A model may answer otherwise next time.'
        : WORDS_ONLY_CAVEAT,
      ...(summary.judged || base !== undefined
        ? []
        : ['The exit code is 0 whatever the result. To enforce it, add --base or --judge.']),
    ],
  };
}

function failuresIn(requests: readonly TestedRequest[]): TestedRequest[] {
  return requests.filter(({ passed }) => !passed);
}

function skillItem(title: string, all: readonly TestedRequest[], most: number): Item {
  const failed = failuresIn(all);
  const note = `${formatNumber(failed.length)} of ${count(all.length, 'request')} failed`;
  return all.some(({ unlisted }) => unlisted)
    ? { title, note: `${note}, since the skill is not in the catalog that the model sees` }
    : { title, note, facts: requestFacts(failed, most) };
}

function summaryOf({ requests, summary }: TestReport, base?: string): string[] {
  const { judged, skills, skillsWithoutRequests: untested, regressions } = summary;
  const tallies = [true, false].flatMap((isWanted) => {
    const all = requests.filter(({ shouldTrigger }) => shouldTrigger === isWanted);
    if (all.length === 0) return [];
    const passed = all.length - failuresIn(all).length;
    const share = `${formatNumber(passed)} of ${formatNumber(all.length)} passed (${Math.floor((passed / all.length) * 100)}%)`;
    const near = all.filter(({ rank }) => rank === 2 || rank === 3).length;
    return isWanted
      ? `Requests that should trigger their skill: ${share}${near > 0 && !judged ? `, and in ${formatNumber(near)} more it came second or third` : ''}.`
      : `Requests that should not trigger it: ${share}.`;
  });
  const worse = regressions > 0 ? count(regressions, 'skill does', 'skills do') : 'No skill does';
  return [
    `${count(requests.length, 'sample request')} for ${count(skills, 'skill')}${untested > 0 ? `; ${count(untested, 'other skill has', 'other skills have')} none` : ''}.`,
    ...tallies,
    ...(base === undefined ? [] : [`${worse} clearly worse than at ${base}.`]),
  ];
}
