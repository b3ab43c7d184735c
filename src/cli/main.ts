import manifest from '../../package.json' with { type: 'json' };
import { commands as jobs } from '../commands/index.js';
import { settleKilledRun } from '../files/write-lock.js';
import lsp from '../lsp/command.js';
import { note, print } from '../report/output.js';
import { reasonOf, SkillsError } from '../util/index.js';
import { parseArguments } from './arguments.js';
import { commandHelp, generalHelp } from './help.js';
import { printerFor } from './printer.js';
import { unknownCommand } from './usage-errors.js';

const COULD_NOT_RUN = 2;
/** The server is built on the other commands, so it is not listed among them. */
const commands = [...jobs, lsp];

export async function main(args: readonly string[]): Promise<void> {
  // A reader such as `head`, or the terminal, may go away early. The job still ends with its own exit code.
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE' || (error.code === 'EIO' && process.stdout.isTTY)) return;
    note(`Cannot write the output: ${reasonOf(error)}.`);
    process.exit(COULD_NOT_RUN);
  });
  try {
    process.exitCode = await run(args);
  } catch (error) {
    if (process.env.SKILLS_DEBUG) throw error;
    note(
      error instanceof SkillsError
        ? error.message
        : `Unexpected failure: ${reasonOf(error)}. Set SKILLS_DEBUG=1 to see where.`,
    );
    process.exitCode = COULD_NOT_RUN;
  }
}

async function run(args: readonly string[]): Promise<number> {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const position = own.findIndex(
    (arg, index) => !arg.startsWith('-') && !/^--(?:profile|config)$/.test(own[index - 1] ?? ''),
  );
  const typed = own[position];
  if (typed === 'help') return run(['--help', ...args.toSpliced(position, 1)]);
  const command = commands.find(({ name }) => name === typed);

  if (own.includes('--version') || (typed === undefined && own.includes('-v'))) {
    print(manifest.version);
    return 0;
  }
  if (typed !== undefined && !command) throw new SkillsError(unknownCommand(typed, commands));
  if (args.length === 0 || own.includes('--help') || own.includes('-h')) {
    print(command ? commandHelp(command) : generalHelp(commands));
    return args.length === 0 ? COULD_NOT_RUN : 0;
  }
  if (!command) throw new SkillsError(unknownCommand(undefined, commands));
  const { flags, operands } = parseArguments(command, args.toSpliced(position, 1));
  const settled = settleKilledRun(process.cwd());
  if (settled) note(settled);
  if (typeof flags.output === 'string') {
    const { refuseSkillFile } = await import('../commands/output-guard.js');
    refuseSkillFile(flags.output, process.cwd(), flags.config);
  }
  return (await command.run(flags, operands, printerFor(command, flags))) ?? 0;
}
