// What `skills diff` tells a person. Changes that are alike are told once.
import type { Tiers } from '../../catalog/cost.js';
import type { Item, Outline } from '../../report/outline.js';
import { regressionItem } from '../../report/routing.js';
import { signed } from '../../report/text.js';
import { count, escapeRegExp, formatNumber, groupBy, listOf, stem, sum } from '../../util/index.js';
import { type ChangeFact, otherFacts, skillFacts } from './facts.js';
import type { DiffReport, OtherDiff, PluginDiff, SkillDiff, Waiver } from './report.js';

interface ChangeItem extends Item {
  /** Stands for it in a list of changes that are alike. */
  readonly name: string;
  /** Two changes are alike if this is the same, and their facts are. */
  readonly sort: string;
  readonly facts?: readonly ChangeFact[];
}

/** More changes than this that are alike are told by the first. */
const MOST_ALIKE = 10;
/** New skills are alike even if their descriptions differ, so more of them are told one by one. */
const MOST_NEW = 30;
const MOST_NAMED = 5;
/** The riskiest first. */
const KINDS = {
  permissions: 'Settings',
  hooks: 'Hooks',
  mcp: 'MCP servers',
  command: 'Command file',
  subagent: 'Subagent',
  instructions: 'Instructions',
};
const TIERS = { catalog: 'catalog', map: 'SKILL.md', atlas: 'other files' } as const;

export function outlineOf(report: DiffReport): Outline {
  const { waivers, skills, settings, others, stale, plugins, regressions, routingFault } = report;
  const beside = Object.keys(KINDS).flatMap((kind) =>
    [...settings, ...others].filter((other) => other.kind === kind),
  );
  return {
    title: 'Skill changes',
    summary: summaryOf(report),
    sections: {
      // These come first, since they can hide any other change from `lint`.
      'Waivers (what lint no longer reports)': withAlikeAsOne(waivers.map(waiverChange)),
      Skills: withAlikeAsOne(skills.map(skillChange)),
      'Beside the skills': withAlikeAsOne(beside.map(otherChange)),
      'Made stale': withAlikeAsOne(stale.map(staleChange)),
      Plugins: withAlikeAsOne(plugins.map(pluginChange)),
      Routing: regressions.map(regressionItem),
    },
    remarks: routingFault === undefined ? [] : [`Routing was not compared. ${routingFault}`],
  };
}

function summaryOf(report: DiffReport): string[] {
  const { waivers, skills, settings, others, stale, plugins, regressions } = report;
  const files = new Set([...others, ...settings].map(({ path }) => path));
  const counts: (readonly [amount: number, noun: string, how?: string])[] = [
    [waivers.length, 'waiver'],
    ...[...groupBy(skills, ({ change }) => change)].map(
      ([how, same]) => [same.length, 'skill', how] as const,
    ),
    [files.size, 'other file', 'changed'],
    [stale.length, 'skill', 'made stale'],
    [plugins.length, 'plugin', 'changed'],
    [regressions.length, 'routing regression'],
  ];
  const parts = counts
    .filter(([amount]) => amount > 0)
    .map(([amount, noun, how = '']) => `${count(amount, noun)} ${how}`.trim());
  // The line about a single skill is its own summary.
  if (parts.length === 1 && skills.length === 1) return [];
  return [`${parts.join(', ') || 'No skill has changed'}${tokensOf(skills)}.`];
}

function waiverChange({ path, rule, kind, detail }: Waiver): ChangeItem {
  const title = `${rule ?? (kind === 'config' ? 'The project' : 'Every rule')} ${detail}`;
  // One line of a config may cover every skill, so each is told. A lock file has a line for each skill.
  const isOwnSort = kind === 'config' && !detail.includes(' as installed');
  return { name: path, title, note: path, sort: isOwnSort ? title : `${kind} ${rule ?? ''}` };
}

function skillChange(skill: SkillDiff): ChangeItem {
  const { name, change, from, path, files } = skill;
  const how =
    from && (from.name === name ? `moved from ${from.path}` : `renamed from ${from.name}`);
  const touched = [
    ...files.changed,
    ...files.added.map((file) => `${file} (new)`),
    ...files.removed.map((file) => `${file} (deleted)`),
  ];
  const isWhole = change === 'added' || change === 'removed';
  const listed = isWhole ? count(touched.length, 'file') : `in ${listOf(touched, MOST_NAMED)}`;
  const isOnlyMap = ['in ', 'in SKILL.md', '1 file'].includes(listed);
  return {
    name,
    title: `${name} ${how ?? change}`,
    note: `${path}${isOnlyMap ? '' : `; ${listed}`}${tokensOf([skill])}`,
    facts: change === 'removed' ? [] : skillFacts(skill),
    sort: change,
  };
}

function otherChange(other: OtherDiff): ChangeItem {
  const { kind, change, path, tokens } = other;
  const title = `${KINDS[kind]} ${change}`;
  const note = tokens === 0 ? path : `${path}; tokens: ${signed(tokens)}`;
  return { name: stem(path), title, note, facts: otherFacts(other), sort: title };
}

function staleChange({ name, path, missing }: DiffReport['stale'][number]): ChangeItem {
  const title = `${name} cites what this branch removed: ${listOf(missing, MOST_NAMED)}`;
  return { name, title, note: path, sort: missing.join() };
}

function pluginChange({ name, path, change, version: { before, after } }: PluginDiff): ChangeItem {
  const how = {
    added: `added${after === null ? '' : ` at version ${after}`}`,
    removed: 'removed',
    released: `goes from version ${before ?? 'none'} to ${after ?? 'none'}`,
    unreleased: `changed but keeps version ${after ?? ''}, so installed copies stay old`,
  };
  return { name, title: `${name} ${how[change]}`, note: path, sort: change };
}

/** "; tokens: catalog +4, SKILL.md -120", or nothing where nothing grew or shrank. */
function tokensOf(skills: readonly SkillDiff[]): string {
  const parts = Object.entries(TIERS).flatMap(([tier, label]) => {
    const amount = sum(skills, ({ tokens }) => tokens[tier as keyof Tiers]);
    return amount === 0 ? [] : `${label} ${signed(amount)}`;
  });
  return parts.length > 0 ? `; tokens: ${parts.join(', ')}` : '';
}

function withAlikeAsOne(changes: readonly ChangeItem[]): Item[] {
  const groups = groupBy(changes, ({ name, sort, facts = [] }) => {
    // Two skills that each gain a command with their own name in it gain the same.
    const ownName = new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`, 'g');
    const gists = facts.map(({ label, text, gist = text }) => label + gist.replace(ownName, ''));
    return [sort, ...gists].join('\0');
  });
  return [...groups.values()].flatMap((group): Item | Item[] => {
    const [{ title, note, sort, facts = [] }, ...rest] = group;
    if (group.length <= (sort === 'added' ? MOST_NEW : MOST_ALIKE)) return group;
    const names = listOf([...new Set(rest.map(({ name }) => name))], MOST_NEW);
    const others = { label: `${formatNumber(rest.length)} more alike`, text: names };
    return { title, note, facts: [...facts, others] };
  });
}
