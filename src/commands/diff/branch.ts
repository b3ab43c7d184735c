// The two sides that `skills diff` compares.
import type { Selection } from '../../lint/selection.js';
import type { Change } from '../../model/index.js';
import type { Project } from '../../project/project.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

export interface Branch extends Change {
  readonly project: Project;
  readonly workspace: OpenWorkspace;
  readonly before: OpenWorkspace;
  /** What the path arguments select in `workspace`. */
  readonly selection: Selection;
}

/** One thing on both sides. What was added has no `then`, and what was removed has no `now`. */
export interface Pair<T> {
  readonly now?: T;
  readonly then?: T;
  /** `now`, or else `then`. */
  readonly latest: T;
}

/** @param read Gives the things of one side, by the key that pairs them. */
export function pairedByKey<T>(
  { workspace, before }: Branch,
  read: (side: OpenWorkspace) => (readonly [key: string, item: T])[],
): Pair<T>[] {
  const [present, earlier] = [new Map(read(workspace)), new Map(read(before))];
  const all = [...new Map([...earlier, ...present])];
  return all.map(([key, latest]) => ({ latest, now: present.get(key), then: earlier.get(key) }));
}
