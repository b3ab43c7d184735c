import { createInterface } from 'node:readline';
import { plainLine } from '../../report/text.js';
import { SkillsError } from '../../util/index.js';

interface Options {
  /** Shown with numbers, by which they may be given. */
  readonly choices: readonly string[];
  /** Lines that are pasted together are one answer. */
  readonly isParagraph: boolean;
}

/** Lines that were typed before their question was asked. */
const typedAhead: string[] = [];

export function canAsk(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Asks on stderr, which leaves stdout to the result. */
export async function ask(question: string, { choices, isParagraph }: Options): Promise<string> {
  for (const [index, choice] of choices.entries())
    process.stderr.write(`  ${index + 1}) ${plainLine(choice)}\n`);
  if (typedAhead.length === 0) typedAhead.push(...(await readLines(`${question}: `)));
  const answer = typedAhead.splice(0, isParagraph ? Infinity : 1).join(' ');
  return (/^\d+$/.test(answer) ? choices[Number(answer) - 1] : undefined) ?? answer;
}

/** One line that is not blank, and any that arrive with it. */
function readLines(prompt: string): Promise<string[]> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt });
  const lines: string[] = [];
  return new Promise((resolve, reject) => {
    let isAnswered = false;
    terminal.on('line', (line) => {
      if (line.trim()) lines.push(line.trim());
      if (lines.length === 0) return terminal.prompt();
      setImmediate(() => {
        isAnswered = terminal.line === '';
        if (isAnswered) terminal.close();
      });
    });
    // Ctrl-C and Ctrl-D both close it.
    terminal.on('close', () => {
      if (isAnswered) return resolve(lines);
      process.stderr.write('\n');
      reject(new SkillsError('Cancelled. Nothing was changed.'));
    });
    terminal.prompt();
  });
}
