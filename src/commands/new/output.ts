import { createRequire } from 'node:module';
import path from 'node:path';
import { libraryOf } from '../../catalog/cost.js';
import { turnsOf } from '../../catalog/turns.js';
import { SCAFFOLD_MARKER, skillsCommand } from '../../kit/index.js';
import { type Finding, homeOf } from '../../model/index.js';
import {
  changeLine,
  type ChangeStyle,
  findingLine,
  leftoverLines,
  remarkLines,
} from '../../report/changes.js';
import { plainLine } from '../../report/text.js';
import { leftToDo } from '../../upkeep/manifests.js';
import { count, formatNumber, listOf, quote } from '../../util/index.js';
import type { PlannedSkill } from './plan.js';

const ADVICE = 'skills/create-skill/references/writing.md';

/** What `skills new` made, what it costs, and what to do next. */
export function describeNew(plan: PlannedSkill, style: ChangeStyle): string {
  const { draft, skill, findings, workspace, cautions, conversion } = plan;
  const { display, colors, dryRun } = style;
  const harnesses = [...new Set(skill.views.map(({ harness }) => harness.id))];
  const subject = `${quote(skill.name)} for ${listOf(harnesses, harnesses.length)}`;
  const made = draft.steps.flatMap((step) => {
    const file = display(step.path);
    if (step.kind === 'move') return changeLine('moved', `${file} -> ${display(step.to)}`);
    if (step.kind === 'write' && !draft.tree.entry(step.path)) return [];
    if (step.kind === 'link') return changeLine('linked', `${file} -> ${step.target}`);
    if (step.kind === 'remove' || step.kind === 'unlink') return changeLine('removed', file);
    return changeLine(step.kind === 'write' && step.before ? 'updated' : 'created', file);
  });
  const savings = conversion ? savingLines(plan) : [];

  const isMarker = ({ rule }: Finding): boolean => rule === 'scaffold-unfilled';
  const remarks = findings
    .filter(
      (each) => !isMarker(each) && (each.severity !== 'info' || each.rule === 'name-shadowed'),
    )
    .map((finding) => findingLine(finding, display));
  const edit = `${conversion ? 'read' : 'edit'} ${display(skill.path)}`;
  const task = findings.some(isMarker) ? `replace each ${SCAFFOLD_MARKER}` : edit;
  const next = [
    `Next: ${task}, then run ${skillsCommand('lint', display(homeOf(skill)))}.`,
    `For advice on writing a good skill, read ${shippedFile(ADVICE)}`,
  ];
  return [
    colors.bold(plainLine(dryRun ? `Would make ${subject}.` : `Made ${subject}:`)),
    ...(dryRun ? [] : made),
    ...(savings.length > 0 ? savings.map(plainLine) : [entryLine(plan)]),
    ...remarkLines([...cautions, ...remarks, ...leftToDo([skill.dir], workspace)], style),
    ...leftoverLines(conversion?.leftovers ?? [], 'may mean the file that was moved', style),
    ...(dryRun ? [] : next.map(plainLine)),
  ].join('\n');
}

function entryLine({ skill, workspace }: PlannedSkill): string {
  const [entry] = libraryOf(workspace).entriesOf(skill);
  return `It adds ${count(entry?.tokens ?? 0, 'token')} to the catalog, which is in every prompt.`;
}

/** What each harness now loads on every turn, if it read the source or lists the skill. */
function savingLines({ project, workspace, skill }: PlannedSkill): string[] {
  const earlier = turnsOf(project.workspace()).filter(({ base }) => base !== undefined);
  return turnsOf(workspace).flatMap(({ harness, base, audience, tokens }) => {
    const was = earlier.find(
      (turn) => turn.harness.id === harness.id && turn.base === base,
    )?.tokens;
    const isListed = audience?.members.some((member) => member.skill?.path === skill.path);
    if (was === undefined || (was === tokens && !isListed)) return [];
    const amount = count(Math.abs(was - tokens), 'token');
    const change = tokens < was ? `saves ${amount}` : `costs ${amount} more`;
    const unlisted = isListed ? '' : ' The skill is not in its catalog: `skills sync` can add it.';
    return `Each turn in ${harness.title}${base ? ` (${base})` : ''} ${tokens === was ? 'costs the same' : change}: ${formatNumber(was)} before, ${formatNumber(tokens)} after.${unlisted}`;
  });
}

/** Where a file of this package is on this machine. */
function shippedFile(name: string): string {
  return path.join(createRequire(import.meta.url).resolve('skillsrc/package.json'), '..', name);
}
