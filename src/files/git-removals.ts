// Which paths a repository once had, and where they went. The questions to git do not grow with
// the number of paths: one walk lists every deletion, and one diff finds the renames among them.
import type { Removal, Removals } from '../model/index.js';
import { ancestors, baseName, dirName, once } from '../util/index.js';
import { type Changes, changesIn, destinationOf } from './git-renames.js';
import { tryGit, tryGitInBackground } from './git.js';

/** Older commits are not read. */
const MOST_COMMITS = 20_000;
const SHORT_ID = 9;

/** What a run of commits added and deleted. A commit's age is its place in the run, newest first. */
interface Timeline {
  /** For each deleted file, and each folder above one, the last commit that deleted it or from it. */
  readonly deletions: Map<string, { readonly commit: string; readonly age: number }>;
  /** For each name of a skill's folder, the age of the first commit that added one. */
  readonly skillAges: Map<string, number>;
  /** The run reaches back to the first commit that the clone has. */
  isWhole?: boolean;
}

export interface RepositoryRemovals extends Removals {
  /** Whether history was needed, and this clone has only a part of it. */
  wasShallow(): boolean;
}

/** Asks git about a project's history, and keeps the answers that no change on disk can outdate. */
export class HistoryReader {
  /** Set this to run git in the background. Until git has answered, a path seems to have no past. */
  onAnswers?: () => void;
  #running = 0;
  #past?: Timeline & { readonly head: string };
  /** What each commit changed, with its renames, for those that a question was about. */
  readonly #renames = new Map<string, Changes>();

  /**
   * The removals that lead up to the work tree, or to the index.
   * @param prefix Where the project is in the repository at `top`.
   */
  removals(top: string, prefix: string, isStaged: boolean): RepositoryRemovals {
    const format = ['-r', '-z', '--raw', '--no-abbrev', `--relative=${prefix && `${prefix}/`}`];
    const diffTree = ['diff-tree', '--stdin', ...format];
    let isShallow = false;

    const past = once(() => {
      const answer = tryGit(top, ['rev-parse', '--is-shallow-repository', 'HEAD', '--']);
      const [shallow, head = ''] = answer?.toString().split('\n') ?? [];
      isShallow = shallow === 'true';
      if (this.#past?.head === head) return this.#past;
      const timeline = (this.#past = { head, ...emptyTimeline() });
      const list = ['rev-list', '--no-merges', `--max-count=${MOST_COMMITS}`, head, '--'];
      this.#ask(top, [list], '', (commits) => {
        // Giving git the paths would make it slower, and would need a new walk for each new path.
        this.#ask(top, [[...diffTree, '--root', '--diff-filter=AD']], commits, (diff) => {
          record(changesIn(diff), timeline);
          timeline.isWhole = commits.split('\n').length <= MOST_COMMITS;
        });
      });
      return timeline;
    });
    /** What is not committed yet counts as a commit whose id is empty. */
    const uncommitted = once(() => {
      const found = { ...emptyTimeline(), changes: [] as Changes };
      const diffIndex = ['diff-index', ...format, ...(isStaged ? ['--cached'] : []), 'HEAD'];
      this.#ask(top, withRenames(diffIndex), '', (diff) => {
        const byCommit = changesIn(diff);
        record(byCommit, found);
        found.changes = byCommit.get('') ?? [];
      });
      return found;
    });
    const deletionOf = (path: string): { commit: string; age: number } | undefined =>
      uncommitted().deletions.get(path) ?? past().deletions.get(path);

    const readRenames = (commits: readonly string[]): void => {
      const unread = [...new Set(commits)].filter((id) => id && !this.#renames.has(id));
      if (unread.length === 0) return;
      for (const id of unread) this.#renames.set(id, []);
      this.#ask(top, withRenames(diffTree), `${unread.join('\n')}\n`, (diff) => {
        for (const [id, changes] of changesIn(diff)) this.#renames.set(id, changes);
      });
    };
    const removalOf = (path: string): Removal => {
      const commit = deletionOf(path)?.commit ?? '';
      const changes = commit ? (this.#renames.get(commit) ?? []) : uncommitted().changes;
      return { commit: commit.slice(0, SHORT_ID), movedTo: destinationOf(path, changes) };
    };
    return {
      has: (path) => deletionOf(path) !== undefined,
      of(paths) {
        readRenames(paths.flatMap((path) => deletionOf(path)?.commit ?? []));
        return new Map(paths.map((path) => [path, removalOf(path)]));
      },
      predates(path, skillFolder) {
        const { skillAges, isWhole } = past();
        // A skill that no commit added is not committed yet, or is older than all that were read.
        return (
          (deletionOf(path)?.age ?? 0) > (skillAges.get(skillFolder) ?? (isWhole ? 0 : Infinity))
        );
      },
      isComplete: () => past().isWhole === true && !isShallow,
      wasShallow: () => isShallow,
    };
  }

  /** Gives `use` the output of the first of these commands that succeeds, if any does. */
  #ask(
    top: string,
    [args, ...fallbacks]: string[][],
    input: string,
    use: (output: string) => void,
  ): void {
    if (!args) return;
    const options = { input, isOffline: true };
    const finish = (output?: Buffer): void =>
      output ? use(output.toString()) : this.#ask(top, fallbacks, input, use);
    if (!this.onAnswers) return finish(tryGit(top, args, options));
    this.#running++;
    void tryGitInBackground(top, args, options).then((output) => {
      finish(output);
      if (--this.#running === 0) this.onAnswers?.();
    });
  }
}

/** A partial clone lacks the old contents of files, and so can show only exact renames. */
function withRenames(diff: readonly string[]): string[][] {
  return ['-M', '-M100%'].map((how) => [...diff, how, '-l1000', '--diff-filter=ADR', '--']);
}

function emptyTimeline(): Timeline {
  return { deletions: new Map(), skillAges: new Map() };
}

/** @param byCommit Newest first. */
function record(byCommit: ReadonlyMap<string, Changes>, { deletions, skillAges }: Timeline): void {
  for (const [age, [commit, changes]] of [...byCommit].entries())
    for (const { from, to } of changes) {
      if (to?.endsWith('/SKILL.md')) skillAges.set(baseName(dirName(to)), age);
      for (const path of from === undefined ? [] : [from, ...ancestors(from)])
        if (!deletions.has(path)) deletions.set(path, { commit, age });
    }
}
