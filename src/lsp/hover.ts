// What a description or a section costs.
import { type Hover, MarkupKind } from 'vscode-languageserver';
import type { MapLimits } from '../analysis/index.js';
import { layersByFile, optionsInForce } from '../lint/settings.js';
import type { Audience, Section, Skill, TokenCounter } from '../model/index.js';
import { plainLine } from '../report/text.js';
import { count, encloses, formatNumber, isMarkdown, largestFirst } from '../util/index.js';
import { type Cursor, rangeIn, type Session } from './session.js';

export function hoverAt({ session, workspace, path, document, offset }: Cursor): Hover | null {
  const skill = workspace.skillAt(path);
  if (!skill || !isMarkdown(path)) return null;
  const page = workspace.files.document(path);
  const { countTokens } = workspace.measures;
  // Plain text, since an audience is named by the user.
  const hover = (span: { start: number; end: number }, lines: string[]): Hover => ({
    range: rangeIn(document, span),
    contents: { kind: MarkupKind.PlainText, value: lines.map(plainLine).join('\n') },
  });

  const isMap = path === skill.path;
  const description = isMap ? page.frontmatter.field('description') : undefined;
  const field = description && { start: description.key.start, end: description.end };
  if (field && encloses(field, offset) && typeof description.value === 'string') {
    const tokens = count(countTokens(description.value), 'token');
    const shares = workspace.audiences.flatMap((audience) =>
      shareOfCatalog(skill, audience, countTokens),
    );
    const cost = shares.length > 0 ? 'in every prompt' : 'and no catalog shows it to the model';
    return hover(field, [`This description is ${tokens}, ${cost}.`, ...shares]);
  }

  const section = page.sections.find(({ heading }) => encloses(heading, offset));
  if (!section) return null;
  const text = page.text.slice(section.start, section.end);
  const tokens = countTokens(text);
  const size = { ...section, tokens, lines: text.trimEnd().split('\n').length };
  const [whole, when] = isMap ? ['the Map', 'on every use'] : ['this file', 'on demand'];
  return hover(section.heading, [
    `This section is ${count(tokens, 'token')}, loaded ${when}: ${percent(tokens, page.tokens)} of ${whole}.`,
    ...(isMap ? shareOfMapBudget(size, skill, session) : []),
  ]);
}

function shareOfCatalog(
  skill: Skill,
  { name, harness, catalog }: Audience,
  countTokens: TokenCounter,
): string[] {
  const entry = catalog.entries.find(({ member }) => member.skill?.path === skill.path);
  if (!entry) return [];
  const { budget } = catalog;
  const tokens = countTokens(entry.text);
  const share = budget
    ? `${percent(budget.unit === 'tokens' ? tokens : entry.text.length, budget.limit)} of the budget of ${formatNumber(budget.limit)} ${budget.unit}`
    : `${percent(tokens, catalog.tokens)} of the catalog`;
  return [`In ${name} (${harness.id}) its entry is ${count(tokens, 'token')}: ${share}.`];
}

/** A section's share of the Map's budget, in whichever unit makes that largest. */
function shareOfMapBudget(
  size: Section & { tokens: number; lines: number },
  skill: Skill,
  { project, live }: Session,
): string[] {
  const layers = layersByFile(project.config.layers)(skill.path);
  const rule = live.rules.find(({ id }) => id === 'map-budget');
  const limits = optionsInForce<MapLimits>(rule, skill, layers)
    .flatMap((options) =>
      (['lines', 'bytes', 'tokens'] as const).map((unit) => ({ unit, limit: options[unit] })),
    )
    .filter(({ limit }) => limit > 0);
  const [tightest] = largestFirst(limits, ({ unit, limit }) => size[unit] / limit);
  if (!tightest) return [];
  const { unit, limit } = tightest;
  const share = percent(size[unit], limit);
  return [`It takes ${share} of the Map's budget of ${formatNumber(limit)} ${unit}.`];
}

function percent(part: number, whole: number): string {
  const share = (100 * part) / Math.max(whole, 1);
  return `${share < 10 ? share.toFixed(1) : Math.round(share)}%`;
}
