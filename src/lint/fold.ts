// The last stage: settles which findings share a cause. It drops none.
import {
  type Finding,
  homeOf,
  type Skill,
  type WiderCause,
  type Workspace,
} from '../model/index.js';
import { groupBy, memoize, relativePath, uniqueBy, withoutLocale } from '../util/index.js';

/** Two alike may be chance. Three are a habit. */
const LEAST_FOR_A_HABIT = 3;
const OPENING_LENGTH = 300;

type Group = readonly [Finding, ...Finding[]];

export function foldCauses(findings: readonly Finding[], workspace: Workspace): Finding[] {
  const joined = joinCopies(findings, workspace);
  const widened = widerCausesOf([...groupBy(joined, ({ cause }) => cause).values()]);
  const folded = joined.map((finding) => {
    const wider = widened.get(finding.cause);
    return wider
      ? { ...finding, cause: wider.key, causeMessage: wider.message, causeHelp: wider.help }
      : finding;
  });
  const settled = new Map(folded.map(({ settles, cause }) => [settles, cause]));
  return folded.map((finding) => {
    const cause = settled.get(finding.cause);
    return cause === undefined ? finding : { ...finding, cause, isSymptom: true };
  });
}

/** A fault that was copied with its skill takes the cause that it has in the first copy. */
function joinCopies(findings: readonly Finding[], workspace: Workspace): Finding[] {
  const copyKeys = memoize(copyKeysOf);
  const firsts = new Map<string, { finding: Finding; skill: Skill }>();
  return findings.map((finding) => {
    const { rule, owner, subject } = finding;
    const skill = workspace.skillAt(owner);
    if (!skill) return finding;
    const fault = [rule, relativePath(homeOf(skill), owner), subject].join('\0');
    const keys = copyKeys(skill).map((key) => `${fault}\0${key}`);
    const first = keys.map((key) => firsts.get(key)).find(Boolean) ?? { finding, skill };
    for (const key of keys) firsts.set(key, first);
    if (first.skill === skill) return finding;
    return { ...finding, cause: first.finding.cause, widerCauses: first.finding.widerCauses };
  });
}

/**
 * Two skills are copies if they have one of these keys in common: a path that differs only by a locale
 * or a harness's dot-folder, or the name with the description or the opening of the body.
 */
function copyKeysOf(skill: Skill): string[] {
  const { frontmatter, map, dirName } = skill;
  const place = homeOf(skill)
    .split('/')
    // A skill's own name may look like a locale: `hr`, `ship-it`.
    .map((name) => (name === skill.name ? name : withoutLocale(name)))
    .filter((name) => /^[^.]/.test(name));
  const opening = map.body.trimStart().slice(0, OPENING_LENGTH);
  const texts = [
    frontmatter.string('description')?.value,
    opening.length === OPENING_LENGTH && opening,
  ];
  return [place.join('/'), ...texts.flatMap((text) => (text ? `${dirName}\0${text}` : []))];
}

/** For each cause that is part of a wider one, that wider cause. */
function widerCausesOf(groups: readonly Group[]): Map<string, WiderCause> {
  const offers = groups.flatMap((group) =>
    sharedByAll(group).map((wider) => ({ cause: group[0].cause, wider })),
  );
  const withEnough = (all: typeof offers): typeof offers => {
    const byKey = groupBy(all, ({ wider }) => wider.key);
    return all.filter(
      ({ wider: { key, least = LEAST_FOR_A_HABIT } }) => (byKey.get(key)?.length ?? 0) >= least,
    );
  };
  // Each cause joins the first wider cause that it names, which may leave a later one with too few
  // members.
  const chosen = uniqueBy(withEnough(offers), ({ cause }) => cause);
  return new Map(withEnough(chosen).map(({ cause, wider }) => [cause, wider]));
}

function sharedByAll(group: Group): WiderCause[] {
  return group[0].widerCauses.filter(({ key }) =>
    group.every(({ widerCauses }) => widerCauses.some((wider) => wider.key === key)),
  );
}
