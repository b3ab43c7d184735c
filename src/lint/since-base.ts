import type { Rule } from '../kit/index.js';
import type { Change, Finding, Skill, Workspace } from '../model/index.js';
import { ancestors, baseName, joinPath, relativePath } from '../util/index.js';
import { earlierAudience, earlierSkills } from '../workspace/history.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { applyBaseline, type BaselineSettings } from './accept.js';
import { type BaselineEntry, compareWith, entriesFor } from './baseline.js';
import { lintWorkspace } from './lint.js';
import { EVERYTHING, type Selection } from './selection.js';

interface Pair {
  readonly now: Skill;
  readonly then: Skill;
}

/** An earlier commit, and how a full run would have judged it. */
export interface Past {
  readonly workspace: OpenWorkspace;
  /** Where the project now differs from it. */
  readonly paths: ReadonlySet<string>;
  readonly rules: readonly Rule[];
  /** Its baseline. */
  readonly entries: readonly BaselineEntry[];
}

/** The findings that an earlier commit did not have, or had only in a milder form. */
export function newSince(
  findings: readonly Finding[],
  { workspace: before, paths, rules, entries }: Past,
  workspace: Workspace,
  today: BaselineSettings,
): readonly Finding[] {
  if (findings.length === 0) return findings;
  const earlier = earlierSkills(before, workspace.skills);
  const change = { before, paths, earlier, commitMessages: [] };
  const selection = selectEarlier(findings, rules, workspace, change);
  const { withPlugins, onlyRules, onProgress } = today;
  const then = { rules, selection, withPlugins, onlyRules, onProgress };
  const found = lintWorkspace(before, then);
  // An old finding that either baseline accepts was never reported, so it cannot excuse a new one.
  const [unacceptedThen = [], unacceptedNow = []] = [entries, today.entries].map(
    (baseline) => applyBaseline(found, before, { ...then, entries: baseline }).findings,
  );
  const placeOf = ({ file, start, rule, subject }: Finding): string =>
    [file, start, rule, subject].join('\0');
  const places = new Set(unacceptedNow.map(placeOf));
  // A submodule that was removed or moved can no longer be read, so paths into it only seem to have been dead.
  const unread = [...paths]
    .filter((path) => before.files.isSubmodule(path) && !workspace.files.isSubmodule(path))
    .map((path) => `${baseName(path)}/`);
  const old = unacceptedThen.filter(
    (finding) =>
      places.has(placeOf(finding)) && !unread.some((folder) => finding.subject.includes(folder)),
  );
  // Today's rules made those entries, so no finding needs an earlier release's key to match one.
  const unaliased = findings.map((finding) => ({ ...finding, formerly: [] }));
  const since = workspace.change ? 'at the merge base' : 'in the last commit';
  return compareWith(entriesFor(asFiledToday(old, workspace, change)), unaliased, since).fresh;
}

/** An earlier commit's findings, under the paths and names that their skills have now. */
function asFiledToday(old: readonly Finding[], workspace: Workspace, change: Change): Finding[] {
  const pathNow = pathsSince(workspace, change);
  const pairs = pairsOf(workspace, change);
  const newNames = new Map(pairs.map(({ now, then }) => [then.name, now.name]));
  return old.flatMap((finding) => {
    const moved = { ...finding, owner: pathNow(finding.owner) };
    // A finding may name another skill, or a path, which has been renamed too.
    const ownName = change.before.skillAt(finding.file)?.name;
    const subject = finding.subject
      .split('`')
      .map((part) => (part === ownName ? part : (newNames.get(part) ?? pathNow(part))))
      .join('`');
    return subject === finding.subject ? [moved] : [moved, { ...moved, subject }];
  });
}

/** Only skills that have findings now need to be linted as they were. */
function selectEarlier(
  findings: readonly Finding[],
  rules: readonly Rule[],
  workspace: Workspace,
  change: Change,
): Selection {
  // A rule about an audience runs whatever is selected. Its errors still need the skill's own
  // rules, since one of those may have explained the error away.
  const ofAudiences = rules.filter(({ scope }) => scope === 'audience').map(({ id }) => id);
  const concerned = findings
    .filter(({ rule, severity }) => severity === 'error' || !ofAudiences.includes(rule))
    .map(({ file }) => workspace.skillAt(file));
  // A finding outside all skills, on a mirror link for instance, may come from any of them.
  if (concerned.includes(undefined)) return EVERYTHING;
  const maps = new Set(concerned.map((skill) => skill && change.earlier(skill)?.path));
  return { ...EVERYTHING, hasSkill: ({ path }) => maps.has(path) };
}

function pairsOf({ distinctSkills }: Workspace, change: Change): Pair[] {
  return distinctSkills.flatMap((now) => {
    const then = change.earlier(now);
    return then ? { now, then } : [];
  });
}

/** Gives today's path for one at the merge base. */
export function pathsSince(workspace: Workspace, change: Change): (path: string) => string {
  const pairs = pairsOf(workspace, change);
  const folders = new Map(
    pairs.filter(({ now }) => !now.flat).map(({ now, then }) => [then.dir, now.dir]),
  );
  const exact = new Map([
    ...workspace.audiences.flatMap((audience): [string, string][] => {
      const then = earlierAudience(audience, { change, audiences: workspace.audiences });
      return then ? [[then.path, audience.path]] : [];
    }),
    ...pairs.flatMap((pair) => movedFiles(pair, change)),
  ]);
  return (path) => {
    const from = [path, ...ancestors(path)].find((dir) => folders.has(dir)) ?? '';
    return exact.get(path) ?? joinPath(folders.get(from) ?? '', relativePath(from, path));
  };
}

/** A file that went away is taken to be a new one with the same contents. */
function movedFiles({ now, then }: Pair, { paths }: Change): [from: string, to: string][] {
  const namesThen = new Set(then.files.map(({ name }) => name));
  const namesNow = new Set(now.files.map(({ name }) => name));
  const added = now.files.filter(({ name, path }) => paths.has(path) && !namesThen.has(name));
  const gone = added.length > 0 ? then.files.filter(({ name }) => !namesNow.has(name)) : [];
  const pairs = gone.flatMap((file): [string, string][] => {
    const same = added.find(({ digest }) => digest === file.digest);
    return same ? [[file.path, same.path]] : [];
  });
  return [[then.path, now.path], ...pairs];
}
