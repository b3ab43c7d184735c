import { planSplit } from '../../../src/commands/split/plan.js';
import { sourceOf } from '../../../src/commands/split/source.js';
import { verdictsOn } from '../../../src/commands/split/verdicts.js';
import { Draft } from '../../../src/files/draft.js';
import { builtInRules } from '../../../src/project/rules.js';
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
export function split(before: Files, ...headings: string[]) {
  const { tree, config, workspace } = open(before);
  const skill = workspace.skills.find(({ dirName }) => dirName === 'demo')!;
  const verdicts = verdictsOn(skill, workspace, builtInRules, config);
  const { moves, edits, notes } = planSplit(sourceOf(skill, workspace, verdicts), headings);
  const draft = new Draft(tree).apply(edits);
  const files = filesIn(draft.tree);
  return {
    files,
    tree: draft.tree,
    notes,
    map: files[skill.path],
    moved: moves.map(({ section }) => section.title),
    made: moves.map(({ file }) => file),
    pages: moves.map(({ file }) => files[file]),
  };
}
