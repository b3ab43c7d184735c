// Reads git's raw diffs, and tells where a file or folder went in one of them.
import { baseName, groupBy, isWithin, largestFirst } from '../util/index.js';

/** A deletion has only `from`, an addition only `to`, and a rename both. */
interface FileChange {
  readonly from?: string;
  readonly to?: string;
  /** The id of the content at `to`. All zeros for an edit that is not staged. */
  readonly blob: string;
}
export type Changes = readonly FileChange[];

/** A commit's id, or `:OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS` with one path, or two for a rename. */
const RECORD = /(\w+)\0|:\d+ \d+ \w+ (\w+) (?:R\d+\0([^\0]+)|(\w))\0([^\0]+)\0/gy;

/** Reads the output of a diff with `--raw -z`, by commit. A diff that is no commit's is under ''. */
export function changesIn(diff: string): Map<string, Changes> {
  let current: FileChange[] = [];
  const byCommit = new Map([['', current]]);
  for (const [, commit, blob = '', renamed, status, path] of diff.matchAll(RECORD)) {
    if (commit) byCommit.set(commit, (current = []));
    else current.push(status === 'D' ? { blob, from: path } : { blob, from: renamed, to: path });
  }
  return byCommit;
}

/** Where one commit renamed a file or folder to, if there is one sure answer. */
export function destinationOf(path: string, changes: Changes): string | undefined {
  const files = changes.filter(({ from }) => from !== undefined && isWithin(path, from));
  const [first] = files;
  if (first?.from === path) return isSure(first, changes) ? first.to : undefined;

  // A folder has moved if at least half of its files went to one folder, and none went elsewhere.
  const folders = files.flatMap(({ from = '', to }) => {
    const inside = from.slice(path.length);
    return to?.endsWith(inside) ? to.slice(0, -inside.length) : [];
  });
  const [together = []] = largestFirst(groupBy(folders, String).values(), ({ length }) => length);
  const [folder = ''] = together;
  const isElsewhere = (file: FileChange): boolean =>
    file.to !== undefined && !isWithin(folder, file.to) && isSure(file, changes);
  return folder && together.length * 2 >= files.length && !files.some(isElsewhere)
    ? folder
    : undefined;
}

/** git picks any of several equal files, so its pick is sure only if that one alone keeps the name. */
function isSure({ blob, from = '', to }: FileChange, changes: Changes): boolean {
  const equals = /^0+$/.test(blob) ? [] : changes.filter((each) => each.blob === blob);
  const namesakes = equals.filter((each) => baseName(each.to ?? '') === baseName(from));
  return equals.length <= 1 || (namesakes.length === 1 && namesakes[0]?.to === to);
}
