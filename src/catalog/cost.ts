import type { Audience, Budget, Skill, Workspace } from '../model/index.js';
import { memoize, sum, uniqueBy } from '../util/index.js';
import type { TokenCounter, Tokenizer } from './tokens.js';

/** Tokens in each tier. */
export interface Tiers {
  readonly catalog: number;
  readonly map: number;
  readonly atlas: number;
}

export interface SkillCost extends Tiers {
  readonly name: string;
  readonly path: string;
  /** Its Markdown files, the Map first. */
  readonly files: readonly { readonly path: string; readonly tokens: number }[];
  /** Files past the limits. */
  readonly notCounted: readonly { readonly path: string; readonly reason: string }[];
}

export interface CatalogCost {
  readonly audience: string;
  readonly profile: string;
  readonly skills: readonly string[];
  readonly characters: number;
  readonly tokens: number;
  /** The same skills' Maps and Atlas Markdown, pasted into the prompt. */
  readonly monolithicTokens: number;
  readonly saving: number;
  /** A persona's prompt or a stage's own text, which is paid for either way. */
  readonly promptTokens?: number;
  readonly budget: (Budget & { readonly headroom: number }) | null;
}

export interface CostChange extends Tiers {
  readonly name: string;
  readonly path: string;
  readonly status: 'added' | 'removed' | 'renamed' | 'changed';
  /** The earlier name and path of a renamed skill. */
  readonly from?: { readonly name: string; readonly path: string };
}

/** The JSON of `skills cost`. */
export interface CostReport {
  readonly version: 1;
  readonly tokenizer: Tokenizer;
  readonly skills: readonly SkillCost[];
  readonly catalogs: readonly CatalogCost[];
  readonly changes?: readonly CostChange[];
}

export interface CostOptions {
  readonly tokenizer: Tokenizer;
  readonly countTokens: TokenCounter;
  readonly audience?: string;
  isSelected(skill: Skill): boolean;
  /** The same question about a skill at the merge base. */
  wasSelected(skill: Skill): boolean;
  display(path: string): string;
  readonly onProgress?: (done: number, total: number) => void;
}

const NOTHING: Tiers = { catalog: 0, map: 0, atlas: 0 };

export function costOf(workspace: Workspace, options: CostOptions): CostReport {
  const now = tiersIn(workspace, options);
  const skills = now.skills.filter((skill) => options.isSelected(skill));
  const selected = new Set(skills.map(({ path }) => path));
  const isWanted = ({ kind, roots, members }: Audience): boolean => {
    if (options.audience !== undefined || skills.length === now.skills.length) return true;
    // A persona sees only some of its roots' skills.
    const seen =
      kind === 'persona' ? members.map(({ skill }) => skill) : roots.flatMap((root) => root.skills);
    return seen.some((skill) => skill && selected.has(skill.path));
  };

  return {
    version: 1,
    tokenizer: options.tokenizer,
    skills: skills.map((skill, index): SkillCost => {
      options.onProgress?.(index, skills.length);
      const { name, path } = skill;
      const documents = [skill.map, ...skill.atlas];
      return {
        name,
        path: options.display(path),
        ...now.tiersOf(skill),
        files: documents
          .filter(({ unreadable }) => !unreadable)
          .map((file) => ({ path: options.display(file.path), tokens: file.tokens })),
        notCounted: documents.flatMap((file) =>
          file.unreadable ? { path: options.display(file.path), reason: file.unreadable } : [],
        ),
      };
    }),
    catalogs: now.audiences.filter(isWanted).map(catalogCost),
    ...(workspace.change && { changes: changesOf(workspace, skills, now, options) }),
  };
}

interface Tiered {
  readonly audiences: readonly Audience[];
  /** A mirrored skill is here once. */
  readonly skills: readonly Skill[];
  entryOf(skill: Skill): string;
  tiersOf(skill: Skill): Tiers;
}

function tiersIn(workspace: Workspace, { audience: only, countTokens }: CostOptions): Tiered {
  const audiences = workspace.audiences.filter(({ name }) => only === undefined || name === only);
  const members = new Set(
    audiences.flatMap((audience) => audience.members).map(({ skill }) => skill?.path),
  );
  // A skill's entry is the one in its own root's catalog, not a mirror's.
  const entries = audiences
    .flatMap(({ catalog }) => catalog.entries)
    .flatMap(({ member: { skill }, text }) => (skill ? { skill, text } : []));
  const ranked = entries.toSorted(
    (a, b) => a.skill.views.indexOf(a.skill) - b.skill.views.indexOf(b.skill),
  );
  const entryByPath = new Map(
    uniqueBy(ranked, ({ skill }) => skill.path).map(({ skill, text }) => [skill.path, text]),
  );
  const entryOf = ({ path }: Skill): string => entryByPath.get(path) ?? '';
  return {
    audiences,
    skills: uniqueBy(workspace.skills, ({ path }) => path).filter(
      ({ path }) => only === undefined || members.has(path),
    ),
    entryOf,
    tiersOf: memoize((skill: Skill) => ({
      catalog: countTokens(entryOf(skill)),
      map: skill.map.tokens,
      atlas: sum(skill.atlas, ({ tokens }) => tokens),
    })),
  };
}

function catalogCost({ name, harness, catalog, brief }: Audience): CatalogCost {
  const { entries, text, tokens, budget } = catalog;
  const monolithicTokens = sum(
    entries.flatMap(({ member }) =>
      member.skill ? [member.skill.map, ...member.skill.atlas] : [],
    ),
    (document) => document.tokens,
  );
  return {
    audience: name,
    profile: harness.id,
    skills: entries.map(({ member }) => member.listing.name),
    characters: text.length,
    tokens,
    monolithicTokens,
    saving:
      monolithicTokens > 0 ? Math.round((1 - tokens / monolithicTokens) * 10_000) / 10_000 : 0,
    ...(brief && { promptTokens: brief.tokens }),
    budget: budget ? { ...budget, headroom: budget.limit - budget.used } : null,
  };
}

function changesOf(
  { change }: Workspace,
  skills: readonly Skill[],
  now: Tiered,
  options: CostOptions,
): CostChange[] {
  if (!change) return [];
  const then = tiersIn(change.before, options);
  const earlierByPath = new Map(then.skills.map((skill) => [skill.path, skill]));
  const earlierOf = (skill: Skill): Skill | undefined =>
    earlierByPath.get(change.earlier(skill)?.path ?? '');
  const describe = ({ name, path }: Skill): { name: string; path: string } => ({
    name,
    path: options.display(path),
  });
  const difference = (after: Tiers, before: Tiers): Tiers => ({
    catalog: after.catalog - before.catalog,
    map: after.map - before.map,
    atlas: after.atlas - before.atlas,
  });

  const present = skills.flatMap((skill): CostChange[] => {
    const earlier = earlierOf(skill);
    if (!earlier) return [{ ...describe(skill), status: 'added', ...now.tiersOf(skill) }];
    const isRenamed = earlier.path !== skill.path || earlier.name !== skill.name;
    // Most skills are untouched, and need no second count.
    const isTouched = now.entryOf(skill) !== then.entryOf(earlier) || !hasSameText(skill, earlier);
    const tiers = isTouched ? difference(now.tiersOf(skill), then.tiersOf(earlier)) : NOTHING;
    if (isRenamed)
      return [{ ...describe(skill), status: 'renamed', from: describe(earlier), ...tiers }];
    return Object.values(tiers).some(Boolean)
      ? [{ ...describe(skill), status: 'changed', ...tiers }]
      : [];
  });
  const surviving = new Set(now.skills.map(earlierOf));
  const removed = then.skills.filter(
    (skill) => !surviving.has(skill) && options.wasSelected(skill),
  );
  return [
    ...present,
    ...removed.map((skill): CostChange => ({
      ...describe(skill),
      status: 'removed',
      ...difference(NOTHING, then.tiersOf(skill)),
    })),
  ];
}

/** By text, since a linked file can change while git sees no change at its path. */
function hasSameText(a: Skill, b: Skill): boolean {
  return (
    a.documents.length === b.documents.length &&
    a.documents.every(({ text }, index) => text === b.documents[index]?.text)
  );
}
