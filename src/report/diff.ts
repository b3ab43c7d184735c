import { createPatch, OMIT_HEADERS } from 'diff';
import type { Draft } from '../files/draft.js';
import { decode } from '../files/encoding.js';
import { LARGEST_TEXT } from '../files/tree.js';
import type { DraftStep } from '../files/writer.js';
import type { Display } from '../util/index.js';
import type { Colors } from './terminal.js';
import { disarmControls, plainLine } from './text.js';

/** Comparing takes time in the square of the lines that differ. */
const MOST_CHANGED_LINES = 4000;

/** What `--dry-run` prints. */
export function diffOf({ steps, tree }: Draft, display: Display, colors: Colors): string {
  const name = (path: string): string => plainLine(display(path));
  const shown = steps.map((step): DraftStep =>
    step.kind === 'copy' && tree.size(step.path) <= LARGEST_TEXT
      ? { ...step, kind: 'write', content: tree.readBytes(step.path) }
      : step,
  );
  const sections = merged(shown).flatMap((step): string[] => {
    if (step.kind !== 'write') return entryLines(step, name).map(colors.bold);

    const [before, after] = [step.before && decode(step.before), decode(step.content)];
    const header = [
      `--- ${before ? `a/${name(step.path)}` : '/dev/null'}`,
      `+++ b/${name(step.path)}`,
    ].map(colors.bold);
    if (after.unreadable ?? before?.unreadable)
      return [...header, `(${step.content.length} bytes of binary data)`];
    const isRecoded = before && (before.encoding !== after.encoding || before.bom !== after.bom);
    const maxEditLength = before ? MOST_CHANGED_LINES : Infinity;
    const options = { headerOptions: OMIT_HEADERS, maxEditLength };
    const patch = createPatch('', before?.text ?? '', after.text, undefined, undefined, options);
    const hunks = patch?.split(/\r?\n/).filter(Boolean) ?? ['(too many changed lines to show)'];
    return [
      ...header,
      ...(isRecoded ? ['(saved as UTF-8 without a byte order mark)'] : []),
      ...hunks.map((line) => paint(line, colors)),
    ];
  });
  return sections.join('\n');
}

function entryLines(
  step: Exclude<DraftStep, { kind: 'write' }>,
  name: (path: string) => string,
): string[] {
  const path = name(step.path);
  if (step.kind === 'move') return [`rename from ${path}`, `rename to ${name(step.to)}`];
  if (step.kind === 'copy') return [`copy from ${name(step.from)}`, `copy to ${path}`];
  if (step.kind === 'remove') return [`deleted ${path}`];
  if (step.kind === 'mode') return [`chmod +x ${path}`];
  return [`${step.kind === 'link' ? 'new' : 'deleted'} link ${path} -> ${plainLine(step.target)}`];
}

/** Several passes of fixes may write one file. */
function merged(steps: readonly DraftStep[]): DraftStep[] {
  const result: DraftStep[] = [];
  const written = new Map<string, number>();
  for (const step of steps) {
    const index = step.kind === 'write' ? written.get(step.path) : undefined;
    const earlier = index === undefined ? undefined : result[index];
    if (index !== undefined && earlier?.kind === 'write' && step.kind === 'write' && step.before)
      result[index] = { ...earlier, content: step.content };
    else written.set(step.path, result.push(step) - 1);
  }
  return result;
}

function paint(line: string, colors: Colors): string {
  const color = { '+': colors.green, '-': colors.red, '@': colors.cyan }[line.charAt(0)] ?? String;
  // A CI runner reads commands after leading spaces.
  return color(/^\s*::|##\[/.test(line) ? plainLine(line) : disarmControls(line));
}
