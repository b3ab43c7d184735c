import yargs from 'yargs';
import manifest from '../../package.json' with { type: 'json' };
import { listOf, nearest, quote, reasonOf, SkillsError } from '../kit/index.js';
import { type Command, describeCommand, GLOBAL_OPTIONS } from './command.js';
import { commands } from './commands/index.js';
import { note } from './output.js';

const COULD_NOT_RUN = 2;

export async function main(args: readonly string[]): Promise<void> {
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
  let exitCode = 0;
  const position = args.findIndex(
    (arg, index) => !arg.startsWith('-') && !/^--(?:profile|config)$/.test(args[index - 1] ?? ''),
  );
  if (args[position] === 'help') return run([...args.toSpliced(position, 1), '--help']);
  const named = commands.find(({ name }) => name === args[position]);
  // Unless it is the default command, yargs lays out a command's help on every run, which is slow.
  const isDirect = named !== undefined && !args.some((arg) => arg === '--help' || arg === '-h');
  const parser = yargs(withValuesAttached(isDirect ? args.toSpliced(position, 1) : args, named))
    .scriptName('skills')
    .usage('Lints, measures and scaffolds skills for AI agents.\n\nUsage: $0 <command> [options]')
    .locale('en')
    .parserConfiguration({
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      'greedy-arrays': false,
      'populate--': true,
    })
    .options(GLOBAL_OPTIONS)
    .middleware((flags) => keepLastValues(flags, named), true)
    .version(manifest.version)
    .alias('help', 'h')
    .epilogue('Exit code 0: no errors. 1: errors found. 2: the job could not be done.')
    .wrap(Math.min(process.stdout.columns || 100, 100))
    .strict()
    .demandCommand(isDirect ? 0 : 1, '')
    .exitProcess(false)
    .fail((message: string | null, error?: Error) => {
      throw error && error.name !== 'YError'
        ? error
        : new SkillsError(usageError(message ?? '', args, named));
    });

  // Or it would take a skill named `help` for a request.
  if (isDirect) parser.help(false);
  for (const command of isDirect ? [named] : commands) {
    parser.command(
      `${isDirect ? '$0' : command.name} ${command.operands}`.trim(),
      command.summary,
      (inner) => describeCommand(inner, command),
      async (flags) => {
        const names = command.operands.match(/\w+/g) ?? [];
        const operands = [
          ...names.flatMap((name) => flags[name] ?? []),
          ...[flags['--'] ?? []].flat(),
        ].map(String);
        exitCode = await command.run(flags as Parameters<Command['run']>[0], operands);
      },
    );
  }
  if (args.length > 0) await parser.parseAsync();
  else parser.showHelp('log');
  return args.length > 0 ? exitCode : COULD_NOT_RUN;
}

/** yargs takes a value such as `- a list` for a flag, although no flag's name holds a space. */
function withValuesAttached(args: readonly string[], command?: Command): string[] {
  const isValue = (index: number): boolean =>
    /^-[^=]*\s/.test(args[index] ?? '') &&
    command?.options[args[index - 1]?.replace(/^--|.*/s, '') ?? '']?.type === 'string';
  return args.flatMap((arg, index) =>
    isValue(index) ? [] : isValue(index + 1) ? `${arg}=${args[index + 1] ?? ''}` : arg,
  );
}

/** yargs gathers a repeated flag into a list. Profiles add up, and otherwise the last one wins. */
function keepLastValues(flags: Record<string, unknown>, command?: Command): void {
  const options = Object.entries({ ...GLOBAL_OPTIONS, ...command?.options });
  for (const [name] of options.filter(([, option]) => !('array' in option))) {
    for (const key of [name, name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())]) {
      const value = flags[key];
      if (Array.isArray(value)) flags[key] = name === 'profile' ? value.join(',') : value.at(-1);
    }
  }
}

function usageError(message: string, args: readonly string[], command?: Command): string {
  const unknown = /^Unknown arguments?: ([^,]+)/.exec(message)?.[1];
  const suggest = (guess?: string): string => (guess ? ` Did you mean ${quote(guess)}?` : '');
  if (!command) {
    const names = commands.map(({ name }) => name);
    const typed = args.find((arg) => !arg.startsWith('-') && message.includes(arg));
    const opening = typed
      ? `Unknown command ${quote(typed)}.${suggest(nearest(typed, names))}`
      : 'Give a command.';
    return `${opening} The commands are ${listOf(names, names.length)}.`;
  }
  const usage = `Run ${quote(`skills ${command.name} --help`)}.`;
  if (message.startsWith('Not enough non-option'))
    return `Usage: skills ${command.name} ${command.operands}. ${usage}`;
  if (unknown === undefined) return `${message.replace(/\s+/g, ' ')}. ${usage}`;
  if (args.includes(unknown)) return `Unexpected argument ${quote(unknown)}. ${usage}`;
  const flags = Object.keys({ ...GLOBAL_OPTIONS, ...command.options }).map((name) => `--${name}`);
  const flag = `${unknown.length > 1 ? '--' : '-'}${unknown}`;
  return `Unknown option ${quote(flag)}.${suggest(nearest(flag, flags))} ${usage}`;
}
