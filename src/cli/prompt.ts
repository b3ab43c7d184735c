import { createInterface } from 'node:readline';
import { SkillsError } from '../kit/index.js';
import { plainLine } from '../report/text.js';

export function canAsk(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Asks on stderr, which leaves stdout to the result. A choice may be given by its number. */
export async function ask(question: string, choices: readonly string[] = []): Promise<string> {
  for (const [index, choice] of choices.entries())
    process.stderr.write(`  ${index + 1}) ${plainLine(choice)}\n`);
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  lines.setPrompt(`${question}: `);
  lines.prompt();
  // Ctrl-C and Ctrl-D both end the lines.
  for await (const line of lines) {
    const answer = line.trim();
    if (answer) {
      lines.close();
      return (/^\d+$/.test(answer) ? choices[Number(answer) - 1] : undefined) ?? answer;
    }
    lines.prompt();
  }
  process.stderr.write('\n');
  throw new SkillsError('Cancelled. Nothing was changed.');
}
