import yargs from 'yargs';
import manifest from '../../package.json' with { type: 'json' };
import { type Command, GLOBAL_OPTIONS } from '../commands/command.js';
import { commands } from '../commands/index.js';
import { note, print } from '../report/output.js';
import { reasonOf, SkillsError } from '../util/index.js';
import { commandHelp, generalHelp } from './help.js';
import { optimiseLater } from './optimiser.js';
import { unknownCommand, usageError } from './usage-errors.js';

const COULD_NOT_RUN = 2;

export async function main(args: readonly string[]): Promise<void> {
  optimiseLater();
  // A reader such as `head` may close the pipe early, which is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') note(`Cannot write the output: ${reasonOf(error)}.`);
    process.exit(error.code === 'EPIPE' ? process.exitCode : COULD_NOT_RUN);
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
  return runCommand(command, args.toSpliced(position, 1));
}

async function runCommand(command: Command, args: readonly string[]): Promise<number> {
  let exitCode = 0;
  await yargs(withValuesAttached(args, command))
    .locale('en')
    .parserConfiguration({
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      'greedy-arrays': false,
      'populate--': true,
    })
    .help(false)
    .version(false)
    .options({ ...GLOBAL_OPTIONS, ...command.options })
    .middleware((flags) => keepLastValues(flags, command), true)
    .strict()
    .exitProcess(false)
    .fail((message: string | null, error?: Error) => {
      throw error && error.name !== 'YError'
        ? error
        : new SkillsError(usageError(message ?? '', args, command));
    })
    // Unless it is the default command, yargs lays out its own help on every run, which is slow.
    .command(`$0 ${command.operands}`.trim(), false, {}, async (flags) => {
      const names = command.operands.match(/\w+/g) ?? [];
      const operands = [
        ...names.flatMap((name) => flags[name] ?? []),
        ...[flags['--'] ?? []].flat(),
      ].map(String);
      exitCode = await command.run(flags as Parameters<Command['run']>[0], operands);
    })
    .parseAsync();
  return exitCode;
}

/** yargs takes a value such as `- a list` for a flag, although no flag's name holds a space. */
function withValuesAttached(args: readonly string[], command: Command): string[] {
  const isValue = (index: number): boolean =>
    /^-[^=]*\s/.test(args[index] ?? '') &&
    command.options[args[index - 1]?.replace(/^--|.*/s, '') ?? '']?.type === 'string';
  return args.flatMap((arg, index) =>
    isValue(index) ? [] : isValue(index + 1) ? `${arg}=${args[index + 1] ?? ''}` : arg,
  );
}

/** yargs gathers a repeated flag into a list. Profiles add up, and otherwise the last one wins. */
function keepLastValues(flags: Record<string, unknown>, command: Command): void {
  const options = Object.entries({ ...GLOBAL_OPTIONS, ...command.options });
  for (const [name] of options.filter(([, option]) => !('array' in option))) {
    for (const key of [name, name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())]) {
      const value = flags[key];
      if (Array.isArray(value)) flags[key] = name === 'profile' ? value.join(',') : value.at(-1);
    }
  }
}
