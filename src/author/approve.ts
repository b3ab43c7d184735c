import { Draft } from '../files/draft.js';
import type { FileTree } from '../files/tree.js';
import {
  listOf,
  nearest,
  quote,
  type Skill,
  SkillsError,
  uniqueBy,
  type Workspace,
} from '../kit/index.js';
import { APPROVALS_NAME, serializeApprovals } from '../workspace/approvals.js';

export interface ApprovalPlan {
  readonly draft: Draft;
  /** The Maps of the skills that were new or had changed. */
  readonly approved: readonly string[];
  /** The Maps of skills that are gone, whose records are removed. */
  readonly dropped: readonly string[];
}

/** Records skills as they are. Without `chosen` it records all, and forgets those that are gone. */
export function planApproval(
  tree: FileTree,
  workspace: Workspace,
  chosen?: readonly Skill[],
): ApprovalPlan {
  const before = workspace.approvals ?? new Map<string, ReadonlyMap<string, string>>();
  const current = new Map(
    uniqueBy(chosen ?? workspace.skills, ({ path }) => path).map(({ path, files }) => [
      path,
      new Map(files.map(({ name, digest }) => [name, digest])),
    ]),
  );
  const after = new Map([...(chosen ? before : []), ...current]);
  return {
    draft: new Draft(tree).put(APPROVALS_NAME, serializeApprovals(after)),
    approved: [...current]
      .filter(([path, files]) => !areSame(files, before.get(path)))
      .map(([path]) => path),
    dropped: [...before.keys()].filter((path) => !after.has(path)),
  };
}

function areSame(files: ReadonlyMap<string, string>, other?: ReadonlyMap<string, string>): boolean {
  return files.size === other?.size && [...files].every(([name, hash]) => other.get(name) === hash);
}

/**
 * The one skill that a name or a path means. To approve a namesake too would pass it unread.
 * @param path What `word` is as a project path.
 */
export function skillToApprove(
  workspace: Workspace,
  word: string,
  path: string,
  display: (path: string) => string,
): Skill {
  const having = (isIt: (skill: Skill) => boolean): Skill[] =>
    uniqueBy(workspace.skills.filter(isIt), (skill) => skill.path);
  const real = workspace.files.realPath(path);
  const [skill, ...others] =
    [
      having(({ name }) => name === word),
      having(
        (each) => each.path === path || each.path === real || (!each.flat && each.dir === real),
      ),
      having(({ dirName }) => dirName === word),
    ].find(({ length }) => length > 0) ?? [];

  if (!skill) {
    const guess = nearest(
      word,
      workspace.skills.map(({ name }) => name),
    );
    const hint = guess ? `Did you mean ${quote(guess)}?` : 'Run `skills list` to see them all.';
    throw new SkillsError(`No skill has the name or path ${quote(word)}. ${hint}`);
  }
  if (others.length === 0) return skill;
  const paths = [skill, ...others].map((each) => quote(display(each.path)));
  throw new SkillsError(
    `Several skills are named ${quote(word)}. Give the path of each that you approve: ${listOf(paths, 8)}.`,
  );
}
