// What a branch adds that keeps findings from being reported.
import { DEFAULT_CONFIG } from '../../config/config.js';
import { BASELINE_NAME, readBaseline } from '../../lint/baseline.js';
import { pathsSince } from '../../lint/since-base.js';
import { lockEntriesOf, SEVERITY_RANK } from '../../model/index.js';
import { profileOf } from '../../profiles/profile.js';
import { groupBy, isMarkdown, uniqueBy, unlessRefused } from '../../util/index.js';
import { APPROVALS_NAME, readApprovals } from '../../workspace/approvals.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { Branch } from './branch.js';
import { configWaivers } from './loosened.js';
import type { Waiver } from './report.js';

/** A waiver on one side of the change. It is new unless the merge base has one that covers it. */
interface Held extends Waiver {
  /** The file that it lets pass. */
  readonly about: string;
  /** What else it must share with an earlier one, beside its kind, its rule and that file's skill. */
  readonly key: string;
  /** An earlier one must allow at least as much. */
  readonly extent?: number;
}

const APPROVAL = { path: APPROVALS_NAME, rule: 'approval-stale', kind: 'approval' } as const;

export function waiversOf(branch: Branch): Waiver[] {
  const { project, workspace, before, selection } = branch;
  const pathNow = pathsSince(workspace, branch);
  // A comment may move within its skill, and a record follows a skill that is moved.
  const identity = ({ kind, rule, key }: Held, about: string): string => {
    const skill = kind === 'suppression' ? workspace.skillAt(about) : undefined;
    return [kind, rule, key, skill?.path ?? about].join('\0');
  };
  const earlier = groupBy(heldIn(before, branch), (old) => identity(old, pathNow(old.about)));
  const added = heldIn(workspace, branch).filter((held) => {
    const candidates = earlier.get(identity(held, held.about)) ?? [];
    const index = candidates.findIndex(({ extent = 0 }) => extent >= (held.extent ?? 0));
    if (index >= 0) candidates.splice(index, 1);
    return index < 0 && (held.kind === 'config' || selection.hasFinding(held.about));
  });

  const isApproving = ({ files }: OpenWorkspace): boolean => files.kind(APPROVALS_NAME) === 'file';
  const ended: Waiver = { ...APPROVAL, detail: 'is off, since its file is deleted' };
  const profiles = new Set(workspace.roots.map((root) => profileOf(root).rules));
  const earlierConfig = unlessRefused(() => project.earlier()[0]?.config()) ?? DEFAULT_CONFIG;
  return [
    ...configWaivers(project.config, earlierConfig, [...profiles]),
    ...(isApproving(before) && !isApproving(workspace) ? [ended] : []),
    ...uniqueBy(added, ({ path, rule, detail }) => [path, rule, detail].join('\0')),
  ].map(({ path, rule, kind, detail }) => ({ path: project.display(path), rule, kind, detail }));
}

function heldIn(workspace: OpenWorkspace, { paths }: Branch): Held[] {
  const approvals = unlessRefused(() => readApprovals(workspace.reader.tree)) ?? [];
  return [
    ...installations(workspace),
    ...[...paths].flatMap((path) => suppressionsIn(path, workspace)),
    ...baselineEntries(workspace),
    ...[...approvals].map(([about, digests]) => ({
      ...APPROVAL,
      about,
      key: [...digests].join(),
      detail: `is settled by a new approval of ${about}`,
    })),
  ];
}

/** An installed skill is spared all but errors, whether a lock file or its own metadata says that it is one. */
function installations({ locks, distinctSkills }: OpenWorkspace): Held[] {
  const installed = (path: string, key: string, detail: string): Held => ({
    path,
    rule: null,
    kind: 'config',
    about: path,
    key,
    detail,
  });
  const marked = distinctSkills.filter(
    (skill) => skill.origin === 'installed' && lockEntriesOf(skill, locks).length === 0,
  );
  return [
    ...locks.flatMap(({ path, entries }) =>
      entries.map(({ folder, source }) =>
        installed(path, folder + source, `takes ${folder} as installed from ${source}`),
      ),
    ),
    ...marked.map(({ path, name }) => installed(path, '', `takes ${name} as installed`)),
  ];
}

/** A comment is known by the line that it covers. */
function suppressionsIn(path: string, workspace: OpenWorkspace): Held[] {
  const { files, companions } = workspace;
  if (!isMarkdown(path) || files.kind(path) !== 'file') return [];
  if (!workspace.skillAt(path) && !companions.some((each) => each.path === path)) return [];
  const { text, suppressions } = files.document(path);
  return suppressions.map(({ rule = null, covers, toEndOfFile }) => {
    const line = text.slice(covers.start, covers.end).trim().split('\n').at(-1)?.trim() ?? '';
    const detail = `is silenced for${toEndOfFile ? ' the rest of the file' : `: ${line}`}`;
    return { path, rule, kind: 'suppression', about: path, key: detail, detail };
  });
}

/** An entry accepts more if its count, its severity or any of its sizes is raised. */
function baselineEntries({ reader }: OpenWorkspace): Held[] {
  const entries = unlessRefused(() => readBaseline(reader.tree)) ?? [];
  return entries.flatMap(({ owner, rule, subject, severity, count, limits }) => {
    const sizes = Object.entries(limits);
    const detail = `is accepted in ${owner}: ${subject}${sizes.map(([unit, size]) => `, up to ${size} ${unit}`).join('')}`;
    const held = { path: BASELINE_NAME, rule, kind: 'baseline', about: owner, detail } as const;
    const extents = Object.entries({ count, severity: SEVERITY_RANK[severity], ...limits });
    return extents.map(([name, extent]) => ({ ...held, key: subject + name, extent }));
  });
}
