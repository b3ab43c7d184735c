// The tables about the skills themselves.
import type { SkillId, Tiers } from '../../../catalog/cost.js';
import { numeric, type Row, type Table } from '../../../report/table.js';
import {
  count,
  formatNumber,
  groupBy,
  labelsAmong,
  largestFirst,
  sum,
} from '../../../util/index.js';
import type { CatalogCost, CostReport, SkillCost } from '../report.js';
import { isCatalogOf, titlesOf } from './turns.js';

export const TIERS = ['catalog', 'map', 'atlas'] as const;
export const TIER_COLUMNS = ['Catalog', 'Map', 'Atlas'].map(numeric);
/** With more skills than this, a list of their files would bury the rest. */
const MOST_SKILLS_WITH_FILES = 3;

/** The name that the model knows a skill by. */
export function fullName({ name, plugin }: SkillId): string {
  return plugin === undefined || name.startsWith(`${plugin}:`) ? name : `${plugin}:${name}`;
}

/** A skill's name, or its folder where another skill has that name too. */
export function labelsFor(skills: readonly SkillId[]): (skill: SkillId) => string {
  return labelsAmong(skills, fullName, ({ path }) => path.replace(/\/skill\.md$/i, ''));
}

/** What one use of a skill costs before it reads any Atlas file. */
export function costOfUse({ catalog, map }: Tiers): number {
  return catalog + map;
}

/** The skills that can fire, the costliest first. The others are in no total and no ranking. */
export function rankedSkills({ skills }: CostReport): SkillCost[] {
  return largestFirst(
    skills.filter(({ inEffect }) => inEffect),
    costOfUse,
  );
}

/** Ends each row with its tokens, and with a bar that the largest row fills. */
function withBars(rows: readonly { cells: string[]; tokens: number }[]): Row[] {
  const scale = Math.max(1, ...rows.map(({ tokens }) => tokens));
  return rows.map(({ cells, tokens }) => ({
    cells: [...cells, formatNumber(tokens)],
    share: tokens / scale,
  }));
}

/** For each harness, the most that one prompt can hold: its largest own catalog, and every plugin's. */
function catalogsByHarness({ turns, catalogs }: CostReport): [string, CatalogCost[]][] {
  const paid = catalogs.filter((catalog) => turns.some((turn) => isCatalogOf(turn, catalog)));
  const bySize = largestFirst(paid, ({ tokens }) => tokens);
  return [...groupBy(bySize, ({ profile }) => profile)].map(([profile, all]) => {
    const own = all.find(({ plugin }) => plugin === undefined);
    return [profile, all.filter((catalog) => catalog === own || catalog.plugin !== undefined)];
  });
}

/** No prompt holds the catalogs of two harnesses, so each harness has a total of its own. */
export function totalsTable(report: CostReport): Table {
  const skills = rankedSkills(report);
  const harnesses = catalogsByHarness(report);
  const entries = skills.flatMap((skill) => skill.entries);
  const totals = [
    ...harnesses.map(([id, catalogs]) => ({
      cells: [harnesses.length > 1 ? `Catalog in ${titlesOf([id])}` : 'Catalog', 'on every turn'],
      // A whole catalog also holds command files, and the harness's framing.
      tokens: report.partial
        ? sum(entries, ({ profile, tokens }) => (profile === id ? tokens : 0))
        : sum(catalogs, ({ tokens }) => tokens),
    })),
    { cells: ['Map', 'when its skill fires'], tokens: sum(skills, ({ map }) => map) },
    { cells: ['Atlas', 'on demand'], tokens: sum(skills, ({ atlas }) => atlas) },
  ];
  const hidden = skills.filter((skill) => skill.entries.length === 0).length;
  const plugins = new Set(skills.flatMap(({ plugin }) => plugin ?? [])).size;
  const remarks = [
    !report.partial && pastingRemark(harnesses[0]?.[1] ?? []),
    plugins > 1 && `All ${formatNumber(plugins)} plugins count as installed.`,
    hidden > 0 &&
      `${count(hidden, 'skill is', 'skills are')} hidden from the model, so in no catalog.`,
  ];
  return {
    title: 'The skills, by tier',
    caption: remarks.filter(Boolean).join(' '),
    columns: [{ heading: 'Tier' }, { heading: 'Paid', isFixed: true }, numeric('Tokens')],
    rows: skills.length > 0 ? withBars(totals) : [],
  };
}

function pastingRemark(catalogs: readonly CatalogCost[]): string | undefined {
  const listed = sum(catalogs, ({ tokens }) => tokens);
  const pasted = sum(catalogs, ({ monolithicTokens }) => monolithicTokens);
  if (pasted <= listed) return undefined;
  // Never 100%, since something is always left to pay.
  const saving = Math.min(100 - (100 * listed) / pasted, 99.9).toFixed(1);
  return `Pasting every skill in would cost ${formatNumber(pasted)} a turn: the catalog saves ${saving}%.`;
}

export function costliestTable(report: CostReport): Table {
  const skills = rankedSkills(report);
  const scale = Math.max(1, ...skills.slice(0, 1).map(costOfUse));
  const labelOf = labelsFor(skills);
  return {
    title: 'Costliest skills',
    caption: 'By catalog entry plus Map, which every use pays.',
    columns: [{ heading: 'Skill' }, ...TIER_COLUMNS],
    rows: skills.map((skill) => ({
      cells: [labelOf(skill), ...TIERS.map((tier) => formatNumber(skill[tier]))],
      share: costOfUse(skill) / scale,
    })),
  };
}

export function filesTable({ skills }: CostReport): Table {
  const files = skills.length > MOST_SKILLS_WITH_FILES ? [] : skills.flatMap(({ files }) => files);
  const rows = files.map(({ path, tokens }) => ({ cells: [path], tokens }));
  return {
    title: 'Files',
    isWhole: true,
    columns: [{ heading: 'File' }, numeric('Tokens')],
    rows: withBars(largestFirst(rows, ({ tokens }) => tokens)),
  };
}

export function notCountedTable({ skills }: CostReport): Table {
  const idle = skills.filter(({ inEffect }) => !inEffect).length;
  const caption = `${count(idle, 'skill is', 'skills are')} not loaded, or shadowed by another; skills doctor says why.`;
  return {
    title: 'Not counted',
    caption: idle > 0 ? caption : undefined,
    columns: [{ heading: 'File' }],
    rows: skills.flatMap(({ path, inEffect, notCounted }): Row[] => [
      ...notCounted.map((file) => ({ cells: [file.path], remark: `This file ${file.reason}.` })),
      ...(inEffect || notCounted.some((file) => file.path === path) ? [] : [{ cells: [path] }]),
    ]),
  };
}
