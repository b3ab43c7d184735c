// Reads one command's flags and operands.
import yargs from 'yargs';
import { Parser } from 'yargs/helpers';
import { type Command, GLOBAL_OPTIONS, wholeNumber } from '../commands/command.js';
import { skillsCommand } from '../kit/index.js';
import { quote, SkillsError } from '../util/index.js';
import { usageOf } from './help.js';
import { unknownOption, YARGS_STRINGS } from './usage-errors.js';

type Flags = Parameters<Command['run']>[0];

/** @param args Without the command's name. */
export function parseArguments(
  command: Command,
  args: readonly string[],
): { flags: Flags; operands: string[] } {
  const refuse = (fault: string): never => {
    throw new SkillsError(`${fault.trim()} Run ${skillsCommand(command.name, '--help')}.`);
  };
  const options: Command['options'] = { ...command.options, ...GLOBAL_OPTIONS };
  // An operand may also be given as a flag, as in `new --name pdf`.
  const operandNames = (command.operands.match(/\w+/g) ?? []).filter((name) => !(name in options));

  // Operands are not declared to yargs, which would parse them again and lose a lone `-`.
  const flags = yargs(withValuesAttached(args, options))
    .locale('en')
    .updateStrings(YARGS_STRINGS)
    .parserConfiguration({
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      'greedy-arrays': false,
    })
    .help(false)
    .version(false)
    .options(options)
    .middleware((given) => keepLastValues(given, options), true)
    .fail(refuse)
    .parseSync();

  const known = ['_', '$0', ...operandNames, ...Object.keys(options).flatMap(spellingsOf)];
  const unknown = Object.keys(flags).find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(unknownOption(unknown, options));

  const operands = [...operandNames.flatMap((name) => flags[name] ?? []), ...flags._].map(String);
  const slots = command.operands.split(' ').filter(Boolean);
  const extra = command.operands.includes('..') ? undefined : operands[slots.length];
  if (extra !== undefined) refuse(`Unexpected argument ${quote(extra)}.`);
  if (slots[operands.length]?.startsWith('<')) refuse(`Usage: ${usageOf(command)}.`);
  return { flags: withProjectOptions(flags as Flags), operands };
}

/** `--user`, `--base` and others already have the names that a project's options have. */
function withProjectOptions(flags: Flags & { for?: string }): Flags {
  const profiles = flags.profile?.split(',').flatMap((id) => id.trim() || []);
  wholeNumber('--context-window', flags.contextWindow, 1);
  return { ...flags, cwd: process.cwd(), audience: flags.for, profiles };
}

function spellingsOf(name: string): string[] {
  return [name, Parser.camelCase(name)];
}

/** yargs takes a value such as `- a list` for a flag, although no flag's name holds a space. */
function withValuesAttached(args: readonly string[], options: Command['options']): string[] {
  const isValue = (index: number): boolean =>
    /^-[^=]*\s/.test(args[index] ?? '') &&
    options[args[index - 1]?.replace(/^--|.*/s, '') ?? '']?.type === 'string';
  return args.flatMap((arg, index) =>
    isValue(index) ? [] : isValue(index + 1) ? `${arg}=${args[index + 1] ?? ''}` : arg,
  );
}

/** yargs gathers a repeated flag into a list. Profiles add up, and otherwise the last one wins. */
function keepLastValues(flags: Record<string, unknown>, options: Command['options']): void {
  for (const [name] of Object.entries(options).filter(([, option]) => !option.array)) {
    for (const key of spellingsOf(name)) {
      const value = flags[key];
      if (Array.isArray(value)) flags[key] = name === 'profile' ? value.join(',') : value.at(-1);
    }
  }
}
