import { type Change, isWithin, type Skill, uniqueBy, type Workspace } from '../kit/index.js';
import { compareWith, entriesFor } from './baseline.js';
import type { Finding } from './finding.js';
import type { Selection } from './selection.js';

/**
 * The findings that a branch brought.
 * @param lintBefore Lints the merge base. Only skills that have findings now need a second look.
 */
export function broughtByChange(
  findings: readonly Finding[],
  workspace: Workspace,
  change: Change,
  lintBefore: (selection: Selection) => Finding[],
): Finding[] {
  if (findings.length === 0) return [];
  const files = new Set(findings.map(({ file }) => file));
  // A finding can stand outside its skill: on a mirror link, or in a linked folder.
  const concerned = uniqueBy(
    workspace.skills.filter(
      (skill) => files.has(skill.seenAt) || skill.files.some(({ path }) => files.has(path)),
    ),
    ({ path }) => path,
  );
  const pairs = concerned.flatMap((now) => {
    const then = change.earlier(now);
    return then ? { now, then } : [];
  });
  const earlierMaps = new Set(pairs.map(({ then }) => then.path));
  const before = lintBefore({
    hasSkill: ({ path }) => earlierMaps.has(path),
    hasFinding: () => true,
  });

  const moved = new Map(pairs.flatMap(({ now, then }) => movedFiles(then, now, change)));
  const renamed = pairs.filter(({ now, then }) => now.dir !== then.dir);
  const pathNow = (path: string): string => {
    const pair = renamed.find(({ then }) => isWithin(then.dir, path));
    return moved.get(path) ?? (pair ? pair.now.dir + path.slice(pair.then.dir.length) : path);
  };
  const entries = entriesFor(before).map((entry) => ({ ...entry, owner: pathNow(entry.owner) }));
  return compareWith(entries, findings, 'at the merge base').fresh;
}

/** A file that went away is taken to be a new one with the same contents. */
function movedFiles(then: Skill, now: Skill, { paths }: Change): [from: string, to: string][] {
  const [namesThen, namesNow] = [then, now].map(
    ({ files }) => new Set(files.map(({ name }) => name)),
  );
  const added = now.files.filter(({ name, path }) => paths.has(path) && !namesThen?.has(name));
  const gone = added.length > 0 ? then.files.filter(({ name }) => !namesNow?.has(name)) : [];
  const pairs = gone.flatMap((file): [string, string][] => {
    const same = added.find(({ digest }) => digest === file.digest);
    return same ? [[file.path, same.path]] : [];
  });
  return [[then.path, now.path], ...pairs];
}
