// What a cost report says, apart from how any format draws it. No text here is escaped yet.
import type {
  CatalogCost,
  CostChange,
  CostReport,
  SkillCost,
  Tiers,
} from '../../../catalog/cost.js';
import type { Budget } from '../../../model/index.js';
import { count, formatNumber, groupBy, largestFirst, listOf, sum } from '../../../util/index.js';

export interface Column {
  readonly heading: string;
  readonly isNumeric?: boolean;
}

export interface Row {
  readonly cells: readonly string[];
  /** How much of a bar to fill, from 0 to 1. */
  readonly share?: number;
  readonly remark?: string;
  readonly isOver?: boolean;
}

export interface Table {
  readonly title: string;
  /** How to read it. */
  readonly caption?: string;
  readonly columns: readonly Column[];
  /** Those that matter most come first, since a format may show only a few. */
  readonly rows: readonly Row[];
  /** It was asked for, so a terminal shows every row. */
  readonly isWhole?: boolean;
  /** Stands under the rows, however many are shown. */
  readonly footer?: readonly string[];
}

export interface Gauge extends Budget {
  readonly audience: string;
  readonly headroom: number;
  /** Over 1 when the catalog does not fit. */
  readonly share: number;
  readonly remark?: string;
}

export interface BudgetGroup {
  readonly title: string;
  readonly caption: string;
  readonly gauges: readonly Gauge[];
}

export const TIERS = [
  { key: 'catalog', name: 'Catalog', paid: 'on every turn' },
  { key: 'map', name: 'Map', paid: 'when its skill fires' },
  { key: 'atlas', name: 'Atlas', paid: 'on demand' },
] as const;

/** With more skills than this, a list of their files would bury the rest. */
const MOST_SKILLS_WITH_FILES = 3;

const numeric = (heading: string): Column => ({ heading, isNumeric: true });
const TIER_COLUMNS = TIERS.map(({ name }) => numeric(name));

export function headline({ skills, tokenizer }: CostReport): string {
  return `${count(skills.length, 'skill')}, in ${tokenizer} tokens`;
}

/** The tables of a text report, in reading order. */
export function costTables(report: CostReport): Table[] {
  return [
    totalsTable(report),
    changesTable(report),
    ...budgetGroups(report).map(budgetTable),
    audiencesTable(report),
    costliestTable(report),
    filesTable(report),
    notCountedTable(report),
  ].flatMap((table) => table ?? []);
}

export function totalOf(items: readonly Tiers[]): Tiers {
  return {
    catalog: sum(items, ({ catalog }) => catalog),
    map: sum(items, ({ map }) => map),
    atlas: sum(items, ({ atlas }) => atlas),
  };
}

/** What one use of a skill costs before it reads any Atlas file. */
export function costOfUse({ catalog, map }: Tiers): number {
  return catalog + map;
}

/** A skill's name, or its folder where another skill has that name too. */
function labelsFor<T extends Pick<SkillCost, 'name' | 'path'>>(
  skills: readonly T[],
): (skill: T) => string {
  const byName = groupBy(skills, ({ name }) => name);
  return ({ name, path }) =>
    byName.get(name)?.length === 1 ? name : path.replace(/\/skill\.md$/i, '');
}

export function unlistedRemark(skills: readonly SkillCost[]): string | undefined {
  const unlisted = skills.filter(({ catalog }) => catalog === 0).length;
  if (unlisted === 0) return undefined;
  return `${count(unlisted, 'skill is', 'skills are')} in no catalog: hidden from the model, shadowed or not loaded.`;
}

function totalsTable({ skills }: CostReport): Table {
  const total = totalOf(skills);
  const hasRivals = skills.length > 1;
  return {
    title: 'Totals',
    caption: unlistedRemark(skills),
    columns: [
      { heading: 'Tier' },
      numeric('Tokens'),
      { heading: 'Paid' },
      ...(hasRivals ? [{ heading: 'Largest' }, numeric('Tokens')] : []),
    ],
    rows: TIERS.map(({ key, name, paid }) => {
      const [first] = largestFirst(skills, (skill) => skill[key]);
      const largest = first?.[key] ? [first.name, formatNumber(first[key])] : ['', ''];
      return { cells: [name, formatNumber(total[key]), paid, ...(hasRivals ? largest : [])] };
    }),
  };
}

export function changesTable({ changes }: CostReport): Table | undefined {
  if (!changes) return undefined;
  const labelOf = labelsFor(changes);
  const signedTiers = (tiers: Tiers): string[] => TIERS.map(({ key }) => signed(tiers[key]));
  const sizeOf = (change: CostChange): number => sum(TIERS, ({ key }) => Math.abs(change[key]));
  return {
    title: 'Change since the merge base',
    caption: changes.length === 0 ? "No skill's cost changed." : undefined,
    columns: [{ heading: 'Skill' }, { heading: 'Change' }, ...TIER_COLUMNS],
    rows: largestFirst(changes, sizeOf).map((change) => ({
      cells: [labelOf(change), change.status, ...signedTiers(change)],
      remark:
        change.from &&
        `Was ${change.from.name === change.name ? change.from.path : change.from.name}.`,
    })),
    footer: changes.length > 1 ? ['Net', '', ...signedTiers(totalOf(changes))] : undefined,
  };
}

/** Audiences by harness, so that ninety plugins need its limit and its rule only once. */
export function budgetGroups({ catalogs }: CostReport): BudgetGroup[] {
  const gauges = catalogs.flatMap(({ audience, profile, budget }) =>
    budget ? { ...budget, audience, profile, share: budget.used / Math.max(budget.limit, 1) } : [],
  );
  const fullestFirst = largestFirst(gauges, ({ share }) => share);
  return [...groupBy(fullestFirst, ({ profile }) => profile)].map(([profile, group]) => {
    const { limit, unit, overflow } = group.at(-1) ?? group[0];
    const over = group.filter(({ headroom }) => headroom < 0).length;
    const tally = over > 0 && group.length > 1 ? `Over it: ${over} of ${group.length}. ` : '';
    return {
      title: `Budget in ${profile}: ${formatNumber(limit)} ${unit}`,
      caption: `${tally}Past the limit, ${overflow}.`,
      gauges: group.map((gauge) => ({
        ...gauge,
        remark: gauge.headroom < 0 ? overflowRemark(gauge, overflow) : undefined,
      })),
    };
  });
}

function overflowRemark({ overflow, cut = [] }: Budget, usual: string): string {
  const verdict = overflow === usual ? 'Over budget.' : `Over budget: ${overflow}.`;
  return cut.length > 0 ? `${verdict} This affects ${listOf(cut, 5)}.` : verdict;
}

function budgetTable({ title, caption, gauges }: BudgetGroup): Table {
  return {
    title,
    caption,
    columns: [{ heading: 'Audience' }, numeric('Used'), numeric('Headroom'), numeric('Full')],
    rows: gauges.map(({ audience, used, headroom, share, remark }) => ({
      cells: [audience, formatNumber(used), formatNumber(headroom), fullness(share)],
      share: Math.min(share, 1),
      remark,
      isOver: headroom < 0,
    })),
  };
}

/** Rounded away from 100%, which would hide on which side of the limit it is. */
export function fullness(share: number): string {
  return `${formatNumber((share > 1 ? Math.ceil : Math.floor)(share * 100))}%`;
}

export function audiencesTable({ catalogs }: CostReport): Table | undefined {
  if (catalogs.length === 0) return undefined;
  const hasPrompts = catalogs.some(({ promptTokens }) => promptTokens !== undefined);
  const byName = groupBy(catalogs, ({ audience }) => audience);
  const labelOf = ({ audience, profile }: CatalogCost): string =>
    byName.get(audience)?.length === 1 ? audience : `${audience} (${profile})`;
  return {
    title: 'Prompt size by audience',
    caption: `Monolithic: every Map and Atlas file pasted in.${hasPrompts ? " Both sizes, and the saving, include the audience's own prompt." : ''}`,
    columns: [
      { heading: 'Audience' },
      numeric('Skills'),
      ...(hasPrompts ? [numeric('Prompt')] : []),
      numeric('Monolithic'),
      numeric('With catalog'),
      numeric('Saving'),
    ],
    rows: largestFirst(catalogs, ({ tokens, promptTokens = 0 }) => tokens + promptTokens).map(
      (catalog) => {
        const { skills, tokens, monolithicTokens, promptTokens: own = 0 } = catalog;
        const sizes = [...(hasPrompts ? [own] : []), own + monolithicTokens, own + tokens];
        return {
          cells: [
            labelOf(catalog),
            ...[skills.length, ...sizes].map(formatNumber),
            monolithicTokens > 0 ? percent(1 - (own + tokens) / (own + monolithicTokens)) : '',
          ],
        };
      },
    ),
  };
}

function costliestTable({ skills }: CostReport): Table | undefined {
  const ranked = largestFirst(skills, costOfUse);
  const [first] = ranked;
  if (!first) return undefined;
  const labelOf = labelsFor(skills);
  return {
    title: 'Costliest skills',
    caption: 'By catalog entry plus Map, which every use pays.',
    columns: [{ heading: 'Skill' }, ...TIER_COLUMNS],
    rows: ranked.map((skill) => ({
      cells: [labelOf(skill), ...TIERS.map(({ key }) => formatNumber(skill[key]))],
      share: costOfUse(skill) / Math.max(costOfUse(first), 1),
    })),
  };
}

function filesTable({ skills }: CostReport): Table | undefined {
  if (skills.length > MOST_SKILLS_WITH_FILES) return undefined;
  const files = largestFirst(
    skills.flatMap((skill) => skill.files),
    ({ tokens }) => tokens,
  );
  const [first] = files;
  if (!first) return undefined;
  return {
    title: 'Files',
    isWhole: true,
    columns: [{ heading: 'File' }, numeric('Tokens')],
    rows: files.map(({ path, tokens }) => ({
      cells: [path, formatNumber(tokens)],
      share: tokens / Math.max(first.tokens, 1),
    })),
  };
}

export function notCountedTable({ skills }: CostReport): Table | undefined {
  const files = skills.flatMap(({ notCounted }) => notCounted);
  if (files.length === 0) return undefined;
  return {
    title: 'Not counted',
    columns: [{ heading: 'File' }],
    rows: files.map(({ path, reason }) => ({ cells: [path], remark: `This file ${reason}.` })),
  };
}

function signed(amount: number): string {
  return `${amount > 0 ? '+' : ''}${formatNumber(amount)}`;
}

/** Never 100%, since something is always left to pay. */
function percent(share: number): string {
  return `${Math.min(share * 100, 99.9).toFixed(1)}%`;
}
