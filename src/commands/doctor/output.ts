import { bar, type Colors, padEnd, padStart, wrapText } from '../../report/terminal.js';
import { andMore, fullness, joinBlocks, plainLine } from '../../report/text.js';
import {
  count,
  formatNumber,
  groupBy,
  largestFirst,
  listOf,
  partition,
  quote,
} from '../../util/index.js';
import type { DoctorReport, Explanation, HarnessReport, SkillRow, WindowBudget } from './report.js';

interface View {
  /** The skill that was asked about. */
  readonly name?: string;
  readonly friendly: (path: string) => string;
  readonly columns?: number;
  readonly colors: Colors;
}

type Row = Pick<SkillRow, 'name' | 'path' | keyof Explanation>;

/** The gravest first. */
const STATUSES = {
  'not-loaded': { label: 'not loaded', color: 'red' },
  cut: { label: 'cut', color: 'yellow' },
  shadowed: { label: 'shadowed', color: 'yellow' },
  hidden: { label: 'hidden', color: 'cyan' },
  listed: { label: 'listed', color: 'green' },
} as const;
const ORDER = Object.keys(STATUSES) as SkillRow['status'][];

const WIDEST_SCREEN = 100;
const LABEL_WIDTH = 12;
const INDENT = ' '.repeat(2 + LABEL_WIDTH);
const BAR_WIDTH = 20;
const NEARLY_FULL = 0.9;
const NOTABLE_SHARE = 0.1;
const MOST_UNREAD = 3;

export function prettyDoctor({ harnesses, unread }: DoctorReport, view: View): string {
  return joinBlocks([
    ...harnesses.map((harness) => {
      const hasTwin = harnesses.filter(({ profile }) => profile === harness.profile).length > 1;
      return [heading(harness, hasTwin, view), ...harnessLines(harness, view)];
    }),
    unreadLines(unread, view),
    nextStep(harnesses, view),
  ]);
}

function heading(harness: HarnessReport, hasTwin: boolean, { name, colors }: View): string {
  const { title, audience, installed, skills } = harness;
  const tally = ORDER.toReversed().flatMap((status) => {
    const amount = skills.filter((skill) => skill.status === status).length;
    return amount > 0 ? `${formatNumber(amount)} ${STATUSES[status].label}` : [];
  });
  return [
    colors.bold(plainLine(hasTwin ? `${title}, ${audience}` : title)),
    name === undefined && (tally.join(', ') || 'no skills'),
    !installed && colors.dim('(not found on this machine)'),
  ]
    .filter(Boolean)
    .join('  ');
}

function harnessLines(harness: HarnessReport, view: View): string[] {
  const { skills, budgets, caveat, absence, faults = [] } = harness;
  const { name, colors } = view;
  const isOffered = skills.some(({ status }) => status === 'listed' || status === 'cut');
  const isBudgetToBlame = budgets.some(({ cut }) =>
    skills.some((skill) => cut?.some((each) => `:${skill.name}`.endsWith(`:${each}`))),
  );
  const rows = ORDER.flatMap((status) => {
    const { label, color } = STATUSES[status];
    const all = skills.filter((skill) => skill.status === status);
    const paragraphs =
      name === undefined
        ? overviewOf(all, view)
        : all.map((row) => [...explained([row], view), ...details(row, view)]);
    return paragraphs.flatMap((lines) => labelled(label, lines, colors[color]));
  });
  const none = skills.length === 0 && name !== undefined;
  const unseen = absence ?? (none ? { reason: 'It has no skill of that name' } : {});
  const bars = budgets.flatMap((budget, index) => budgetLines(budget, index === 0, view));
  const showsBudget = name === undefined || isBudgetToBlame;
  return [
    ...faults.flatMap((fault) => labelled('setup', sentences(fault, view), colors.yellow)),
    ...rows,
    ...labelled('not seen', sentences(unseen, view), colors.dim),
    ...labelled('catalog', showsBudget ? [...bars, ...builtInShare(budgets[0], view)] : []),
    ...labelled('note', caveat && isOffered ? wrapped(caveat, view).map(colors.dim) : []),
  ];
}

/** A paragraph for each reason, and then one with the names of all that need none. */
function overviewOf(rows: readonly SkillRow[], view: View): string[][] {
  const [sound, withReason] = partition(rows, ({ reason }) => reason === undefined);
  return [
    ...byExplanation(withReason).map((same) => explained(same, view)),
    [...groupBy(sound, ({ layer }) => layer)].flatMap(([layer, same]) => {
      const names = same.map(({ name }) => name).sort();
      return wrapped(`${layer}: ${names.join(', ')}`, view);
    }),
  ];
}

function byExplanation<T extends Row>(rows: readonly T[]): [T, ...T[]][] {
  return [...groupBy(rows, ({ reason, remedy }) => JSON.stringify([reason, remedy])).values()];
}

/**
 * One paragraph for skills that share a reason: their names, the path if there is only one, the
 * reason and the remedy.
 */
function explained(rows: readonly [Row, ...Row[]], view: View, most = Infinity): string[] {
  const { colors, friendly } = view;
  const [first] = rows;
  const place = first.path === null ? 'built in' : friendly(first.path);
  const names = rows.map(({ name }) => name);
  return [
    ...(rows.length === 1
      ? [`${colors.bold(plainLine(first.name))}  ${colors.dim(plainLine(place))}`]
      : wrapped(listOf(names, most), view).map(colors.bold)),
    ...sentences(first, view),
  ];
}

function sentences({ reason, remedy }: Partial<Explanation>, view: View): string[] {
  return [
    ...(reason === undefined ? [] : wrapped(`${reason}.`, view)),
    ...(remedy === undefined ? [] : wrapped(`→ ${remedy}.`, view).map(view.colors.cyan)),
  ];
}

function details({ description, userInvocable, status }: SkillRow, view: View): string[] {
  return [
    ...(description ? wrapped(`The model sees: "${description}"`, view) : []),
    ...(userInvocable === false && status !== 'hidden' ? ['You cannot invoke it by name.'] : []),
  ];
}

function budgetLines(budget: WindowBudget, isInForce: boolean, view: View): string[] {
  const { used, limit, unit, contextWindow, isDefaultModel, cut = [] } = budget;
  const share = used / Math.max(limit, 1);
  const paint = view.colors[share > 1 ? 'red' : share > NEARLY_FULL ? 'yellow' : 'green'];
  const filled = bar(share, BAR_WIDTH);
  const gauge = paint(filled) + view.colors.dim('░'.repeat(BAR_WIDTH - filled.length));
  const window = contextWindow === null ? '' : `, ${formatNumber(contextWindow)} window`;
  const model = isDefaultModel ? ', default model' : window;
  const line = `${gauge} ${padStart(fullness(share), 4)} of ${formatNumber(limit)} ${unit}${model}`;
  // For the window in use, each skill that is cut has its own row already.
  if (isInForce || cut.length === 0) return [line];
  const remark = `There, ${listOf(cut.map(quote))} would be cut.`;
  return [line, ...wrapped(remark, view).map(view.colors.dim)];
}

/** Built-in skills get a line when they explain why a catalog of a few skills is so full. */
function builtInShare(budget: WindowBudget | undefined, { colors }: View): string[] {
  const { builtIn = 0, limit = 0, unit = '' } = budget ?? {};
  return builtIn > limit * NOTABLE_SHARE
    ? [colors.dim(`Built-in skills take ${formatNumber(builtIn)} ${unit} of that.`)]
    : [];
}

function unreadLines(unread: DoctorReport['unread'], view: View): string[] {
  if (unread.length === 0) return [];
  const groups = largestFirst(byExplanation(unread), ({ length }) => length);
  const rest = groups.slice(MOST_UNREAD).flat().length;
  return [
    `${view.colors.bold('Elsewhere')}  ${count(unread.length, 'skill')} out of reach`,
    ...groups
      .slice(0, MOST_UNREAD)
      .flatMap((same) => labelled('not seen', explained(same, view, 5))),
    ...andMore(rest, INDENT, '(--format json has all)'),
  ];
}

function nextStep(harnesses: readonly HarnessReport[], { name, colors }: View): string[] {
  if (name === undefined) return [colors.dim("For one skill's story, run `skills doctor NAME`.")];
  const isSound = harnesses.some(({ skills }) =>
    skills.some(({ status, reason, path }) => status === 'listed' && !reason && path),
  );
  return isSound
    ? [
        'Where it is listed, the model chooses it by its description alone.',
        'If it does not fire, see its rivals with `skills match "YOUR REQUEST" --user`.',
      ]
    : [];
}

function labelled(
  label: string,
  lines: readonly string[],
  paint: Colors['dim'] = String,
): string[] {
  const opening = `  ${paint(padEnd(label, LABEL_WIDTH))}`;
  return lines.map((line, index) => (index === 0 ? opening : INDENT) + line);
}

function wrapped(text: string, { columns = 80 }: View): string[] {
  const room = Math.max(Math.min(columns, WIDEST_SCREEN) - INDENT.length, 30);
  return wrapText(text, room);
}
