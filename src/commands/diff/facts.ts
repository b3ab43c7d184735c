// What to tell a person about a change, in the order of its risk. Both formats for people share it.
import { diffArrays } from 'diff';
import type { Tiers } from '../../catalog/cost.js';
import {
  count,
  dirName,
  formatNumber,
  groupBy,
  isWithin,
  listOf,
  relativePath,
  sum,
} from '../../util/index.js';
import type { DiffReport, Invoker, SkillDiff } from './report.js';
import { isAnyCommand } from './risk.js';

export interface Fact {
  readonly label: string;
  /** May hold a skill's text. */
  readonly text: string;
  /** The agent can now do something that it could not. */
  readonly isRisk?: boolean;
}

/** Longer than any harness lets a description be. */
const LONGEST_TEXT = 2000;
const MOST_FILES = 8;
/** In a shorter description, a reader finds the edit unaided. */
const LONG_DESCRIPTION = 200;
const MOST_EDITED_WORDS = 40;

export function headline({ skills }: DiffReport): string {
  const byChange = groupBy(skills, ({ change }) => change);
  const counts = (['added', 'removed', 'renamed', 'changed'] as const).flatMap((change) => {
    const amount = byChange.get(change)?.length;
    return amount ? `${formatNumber(amount)} ${change}` : [];
  });
  return skills.length === 0
    ? 'No skill has changed'
    : `${count(skills.length, 'skill')}: ${counts.join(', ')}`;
}

/** Empty where nothing grew or shrank. */
export function totalTokens({ skills }: DiffReport): string {
  const total = (tier: keyof Tiers): number => sum(skills, ({ tokens }) => tokens[tier]);
  return tokensText({ catalog: total('catalog'), map: total('map'), atlas: total('atlas') });
}

export function factsOf(skill: SkillDiff): Fact[] {
  const facts = [
    ...(skill.change === 'removed' ? [] : [...gains(skill), ...reach(skill)]),
    ...wording(skill),
    ...(skill.change === 'removed' ? [] : [...losses(skill), ...files(skill)]),
    { label: 'Tokens', text: tokensText(skill.tokens) },
  ];
  return facts.filter(({ text }) => text).map((fact) => ({ ...fact, text: shortened(fact.text) }));
}

function gains({ commands, hooks, grants, scripts, path }: SkillDiff): Fact[] {
  const dir = dirName(path);
  const names = scripts.map((file) => (isWithin(dir, file) ? relativePath(dir, file) : file));
  const byReach = groupBy(grants.added, isAnyCommand);
  return [
    ...commands.added.map((text) => ({ label: 'Runs on load', text })),
    ...hooks.added.map((text) => ({ label: 'New hook', text })),
    { label: 'May run anything', text: byReach.get(true)?.join(', ') ?? '' },
    { label: 'May now use', text: byReach.get(false)?.join(', ') ?? '' },
    { label: 'Scripts touched', text: listOf(names, MOST_FILES) },
  ].map((fact) => ({ ...fact, isRisk: true }));
}

function reach({ change, invokers, audiences }: SkillDiff): Fact[] {
  const isNew = change === 'added';
  const was = invokers && !isNew ? ` (was ${invokersText(invokers.before)})` : '';
  return [
    {
      label: 'Invoked by',
      text: invokers || isNew ? invokersText(invokers?.after ?? []) + was : '',
    },
    { label: isNew ? 'Seen by' : 'Now seen by', text: listOf(audiences.added, MOST_FILES) },
    { label: 'No longer seen by', text: listOf(audiences.removed, MOST_FILES) },
  ];
}

function wording({ change, description, frontmatter }: SkillDiff): Fact[] {
  const { before, after } = description ?? {};
  const valueText = (value: unknown): string => (value === null ? 'unset' : JSON.stringify(value));
  const descriptions =
    description && change !== 'added' && change !== 'removed'
      ? [
          { label: 'Description was', text: before ?? '(none)' },
          { label: 'Description is', text: after ?? '(none)' },
          ...editedWords(before ?? '', after ?? ''),
        ]
      : [{ label: 'Description', text: before ?? after ?? '' }];
  return [
    ...descriptions,
    ...frontmatter.map((each) => ({
      label: 'Frontmatter',
      text: `${each.key} is ${valueText(each.after)} (was ${valueText(each.before)})`,
    })),
  ];
}

/** Points out a small edit in a long description. */
function editedWords(before: string, after: string): Fact[] {
  if (Math.min(before.length, after.length) < LONG_DESCRIPTION) return [];
  const parts =
    diffArrays(before.split(/\s+/), after.split(/\s+/), { maxEditLength: MOST_EDITED_WORDS }) ?? [];
  const phrases = (how: 'added' | 'removed'): string =>
    parts.flatMap((part) => (part[how] ? part.value.join(' ') : [])).join(' … ');
  return [
    { label: 'Words added', text: phrases('added') },
    { label: 'Words dropped', text: phrases('removed') },
  ];
}

function losses({ commands, hooks, grants }: SkillDiff): Fact[] {
  const lost = [
    ...grants.removed,
    ...hooks.removed.map((hook) => `the hook ${hook}`),
    ...commands.removed.map((command) => `${command} on load`),
  ];
  return [{ label: 'Gives up', text: lost.join(', ') }];
}

function files({ files: { added, changed, removed } }: SkillDiff): Fact[] {
  return Object.entries({ added, changed, removed }).map(([how, names]) => ({
    label: `Files ${how}`,
    text: listOf(names, MOST_FILES),
  }));
}

function invokersText(invokers: readonly Invoker[]): string {
  const names = listOf(invokers.map((invoker) => `the ${invoker}`));
  return invokers.length === 1 ? `${names} only` : names || 'no one';
}

function tokensText({ catalog, map, atlas }: Tiers): string {
  const signed = (amount: number): string =>
    `${amount > 0 ? '+' : '-'}${formatNumber(Math.abs(amount))}`;
  return Object.entries({ catalog, Map: map, Atlas: atlas })
    .filter(([, amount]) => amount !== 0)
    .map(([tier, amount]) => `${tier} ${signed(amount)}`)
    .join(', ');
}

function shortened(text: string): string {
  const more = text.length - LONGEST_TEXT;
  return more > 0 ? `${text.slice(0, LONGEST_TEXT)}… (${count(more, 'more character')})` : text;
}
