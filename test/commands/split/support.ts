import { outlineOf } from '../../../src/commands/split/outline.js';
import { planSplit, type SplitOrder } from '../../../src/upkeep/split/plan.js';
import { Draft } from '../../../src/files/draft.js';
import { type Files, filesIn, map, open } from '../../support/memory.js';

export const MAP = 'skills/demo/SKILL.md';
export const REFERENCES = 'skills/demo/references';

/** Blocks of Markdown, with a blank line between them. */
export const demo = (...blocks: string[]) => ({
  [MAP]: map('demo', { body: blocks.join('\n\n') }),
});

export const prose = (lines: number, topic = 'Note') =>
  Array.from({ length: lines }, (_, index) => `${topic} ${index} says what to do next.`).join('\n');

export const table = (rows: number) =>
  `| Code | Cause |\n|---|---|\n${prose(rows).replace(/^.*$/gm, '| E | $& |')}`;

/** Splits the skill `demo` in memory. */
export const split = (before: Files, ...sections: string[]) => splitAs(before, { sections });

export function splitAs(before: Files, order: SplitOrder) {
  const { tree, workspace } = open(before);
  const skill = workspace.skills.find(({ dirName }) => dirName === 'demo')!;
  const plan = planSplit(skill, order, workspace);
  const { moves, edits, isOverBudget } = plan;
  if (plan.obstacle) throw new Error(plan.obstacle);
  const outline = outlineOf(plan, String);
  const draft = new Draft(tree).apply(edits);
  const files = filesIn(draft.tree);
  return {
    files,
    tree: draft.tree,
    isOverBudget,
    reasons: Object.fromEntries(outline.map(({ heading, reason }) => [heading, reason])),
    map: files[skill.path],
    moved: moves.flatMap(({ sections }) => sections.map(({ title }) => title)),
    made: moves.map(({ file }) => file),
    pages: moves.map(({ file }) => files[file]),
  };
}

export const code = (lines: number, topic?: string) =>
  `\`\`\`sh\n${prose(lines, topic).replace(/^/gm, 'echo ')}\n\`\`\``;
