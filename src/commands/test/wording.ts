// What the terminal and Markdown reports both say.
import { count, formatNumber, groupBy, largestFirst } from '../../util/index.js';
import type { TestedRequest, TestReport } from './report.js';

export interface View {
  readonly base?: string;
  readonly showsAll: boolean;
}

interface SkillResult {
  /** Its name, or its path where it has a namesake. */
  readonly label: string;
  readonly verdict: string;
  readonly shown: readonly TestedRequest[];
  readonly omitted: number;
}

const MOST_SKILLS = 8;
const MOST_REQUESTS = 24;
const MOST_CONFUSIONS = 5;

/** The skills whose requests go elsewhere, the worst first, and a line on those that are left out. */
export function failuresOf(
  { requests, summary }: TestReport,
  { base, showsAll }: View,
): { skills: SkillResult[]; remark?: string } {
  const groups = [...groupBy(requests, ({ path }) => path).values()];
  const namesakes = groupBy(groups, ([{ skill }]) => skill);
  const failing = groups
    .map((all) => ({ all, failed: all.filter(({ passed }) => !passed) }))
    .filter(({ failed }) => failed.length > 0);
  // A judge's failures fail the run, so all are shown. With --base the regressions matter more than
  // old misses.
  const isWhole = showsAll || summary.judged;
  const kept = largestFirst(failing, ({ failed }) => failed.length).slice(
    0,
    isWhole ? undefined : base === undefined ? MOST_SKILLS : 0,
  );
  const each = isWhole ? Infinity : Math.floor(MOST_REQUESTS / kept.length);

  const skills = kept.map(({ all, failed }): SkillResult => {
    const [{ skill, path, unlisted }] = all;
    const shown = unlisted ? [] : failed.slice(0, each);
    return {
      label: (namesakes.get(skill)?.length ?? 0) > 1 ? path : skill,
      verdict: unlisted
        ? `is not in the catalog, so none of its ${count(failed.length, 'request')} can reach it`
        : `${formatNumber(all.length - failed.length)} of ${formatNumber(all.length)} as labelled`,
      shown,
      omitted: unlisted ? 0 : failed.length - shown.length,
    };
  });
  const rest = failing.length - kept.length;
  const subject = count(rest, kept.length > 0 ? 'more skill' : 'skill');
  return {
    skills,
    remark:
      rest > 0
        ? `Requests of ${subject} go elsewhere. Give a skill's path, or --verbose, to see them.`
        : undefined,
  };
}

/** Leaves out pairs that share only one request, which is likely chance and is listed already. */
export function worstConfusions(
  { confusions }: TestReport,
  { base, showsAll }: View,
): TestReport['confusions'] {
  const repeated = confusions.filter(({ requests }) => requests > 1);
  return showsAll ? repeated : repeated.slice(0, base === undefined ? MOST_CONFUSIONS : 0);
}

export function summaryOf({ requests, summary }: TestReport, { base }: View): string[] {
  const { judged, skills, skillsWithoutRequests, regressions } = summary;
  const wanted = requests.filter(({ shouldTrigger }) => shouldTrigger);
  const unwanted = requests.filter(({ shouldTrigger }) => !shouldTrigger);
  const part = (all: readonly TestedRequest[], places?: number): string => {
    const hits = all.filter(({ passed, rank }) => (places ? rank && rank <= places : passed));
    return `${formatNumber(hits.length)} of ${formatNumber(all.length)} (${Math.floor((hits.length / all.length) * 100)}%)`;
  };
  const isAllFirst = wanted.every(({ passed }) => passed);
  return [
    `${count(requests.length, 'request')} for ${count(skills, 'skill')}${skillsWithoutRequests > 0 ? `; ${count(skillsWithoutRequests, 'skill has', 'skills have')} none` : ''}.`,
    wanted.length > 0 &&
      `Should trigger: ${part(wanted)} do${judged || isAllFirst ? '' : `; in the top three, ${part(wanted, 3)}`}.`,
    unwanted.length > 0 && `Should not: ${part(unwanted)} go as labelled.`,
    base !== undefined &&
      `${regressions > 0 ? count(regressions, 'skill fares', 'skills fare') : 'No skill fares'} clearly worse than at ${base}.`,
  ].filter((line) => line !== false);
}

export function caveatOf({ summary }: TestReport, { base }: View): string {
  if (summary.judged)
    return 'These are the answers of the judge. A model may answer otherwise next time.';
  return base === undefined
    ? 'This counts shared words and fails nothing. Gate with --base, or ask a model with --judge.'
    : 'This counts shared words. A model reads for meaning, and may choose otherwise.';
}
