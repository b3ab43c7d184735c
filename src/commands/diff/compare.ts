// How one skill differs from what it was at the merge base.
import { isDeepStrictEqual } from 'node:util';
import { hookLines } from '../../analysis/index.js';
import { invokersOf, type Skill } from '../../model/index.js';
import type { BeforeAndAfter } from '../../routing/regressions.js';
import { groupBy } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { Branch, Pair } from './branch.js';
import { fileComparer } from './files.js';
import { difference, gainsIn, grantChanges, keyChanges } from './gains.js';
import type { Invoker, SkillDiff } from './report.js';

type Compared = Omit<SkillDiff, 'tokens'>;

/** The comparison gives nothing for a skill that is as it was. */
export function comparer(branch: Branch): (pair: Pair<Skill>) => Compared | undefined {
  const { workspace, before } = branch;
  const { display } = branch.project;
  const compareFiles = fileComparer(branch);
  const [audiencesNow, audiencesThen] = [audiencesIn(workspace), audiencesIn(before)];

  return (pair) => {
    const { now, then, latest } = pair;
    const { files, scripts, fresh } = compareFiles(now, then);
    const earlier = then ? [...before.reviewedFiles(then).map(({ path }) => path), ...scripts] : [];
    const audiences = difference(audiencesThen(then), audiencesNow(now));
    const keys = now && then ? keyChanges(then.frontmatter.data, now.frontmatter.data) : [];
    const change = changeOf(pair);
    const found = {
      name: latest.name,
      path: display(latest.path),
      change,
      from:
        then && change === 'renamed' ? { name: then.name, path: display(then.path) } : undefined,
      description: ifChanged(descriptionOf(then), descriptionOf(now)),
      invokers: ifChanged(invokersIn(then), invokersIn(now)),
      audiences,
      ...grantChanges(then?.views ?? [], now?.views ?? []),
      hooks: difference(hooksOf(then), hooksOf(now)),
      scripts: scripts.map(display),
      ...gainsIn([...new Set([...fresh, ...scripts])], earlier, branch),
      frontmatter: keys.filter(({ key }) => key !== 'description'),
      files,
    };
    const differences = [audiences, files, found.commands];
    const isSame =
      change === 'changed' &&
      !found.invokers &&
      files.changed.length + scripts.length === 0 &&
      differences.every(({ added, removed }) => added.length + removed.length === 0);
    return isSame ? undefined : found;
  };
}

function changeOf({ now, then }: Pair<Skill>): SkillDiff['change'] {
  if (!now || !then) return now ? 'added' : 'removed';
  return now.name === then.name && now.path === then.path ? 'changed' : 'renamed';
}

function ifChanged<T>(before: T, after: T): BeforeAndAfter<T> | undefined {
  return isDeepStrictEqual(before, after) ? undefined : { before, after };
}

/** As the catalog has it, which may be the first paragraph where the key is missing. */
function descriptionOf(skill: Skill | undefined): string | null {
  const text = skill?.listing?.description ?? skill?.frontmatter.string('description')?.value;
  return text?.trim() || null;
}

function hooksOf(skill: Skill | undefined): string[] {
  return skill?.views.flatMap(({ frontmatter }) => hookLines(frontmatter.data.hooks)) ?? [];
}

function invokersIn(skill: Skill | undefined): Invoker[] {
  const views = skill?.views.map(invokersOf) ?? [];
  return (['model', 'user'] as const).filter((invoker) => views.some((view) => view[invoker]));
}

/** A forced profile also takes roots that its harness never reads, and those are left out. */
function audiencesIn({ audiences, adopted }: OpenWorkspace): (skill?: Skill) => string[] {
  const isRead = ({ root }: Skill): boolean =>
    !adopted.includes(root) && root.presence !== 'unlikely';
  const seats = audiences.flatMap(({ name, harness, members }) => {
    const label = `${name || '.'} (${harness.id})`;
    return members.flatMap(({ skill }) =>
      skill && isRead(skill) ? { path: skill.path, label } : [],
    );
  });
  const byPath = groupBy(seats, ({ path }) => path);
  return (skill) => (skill && byPath.get(skill.path)?.map(({ label }) => label)) ?? [];
}
