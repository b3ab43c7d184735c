// What to say about a command line that cannot be run.
import { existsSync } from 'node:fs';
import { type Command, GLOBAL_OPTIONS, type Option } from '../commands/command.js';
import { skillsCommand } from '../kit/index.js';
import { listOf, nearest, quote } from '../util/index.js';
import { flagOf, usageOf } from './help.js';

/** What other tools call our commands. */
const SYNONYMS = new Map(
  Object.entries({
    check: 'lint',
    validate: 'lint',
    fix: 'lint --fix',
    baseline: 'lint --update-baseline',
    create: 'new',
    ls: 'list',
    mv: 'rename',
    tokens: 'cost',
    explain: 'rules',
  }),
);

export function unknownCommand(typed: string | undefined, commands: readonly Command[]): string {
  const names = commands.map(({ name }) => name);
  const all = `The commands are ${listOf(names, names.length)}.`;
  if (typed === undefined) return `Give a command. ${all}`;
  const meant = SYNONYMS.get(typed) ?? nearest(typed, names);
  const guess = meant ? quote(meant) : existsSync(typed) ? skillsCommand('lint', typed) : undefined;
  return `Unknown command ${quote(typed)}.${guess ? ` Did you mean ${guess}?` : ''} ${all}`;
}

/** @param complaint As yargs words it. */
export function usageError(complaint: string, args: readonly string[], command: Command): string {
  return `${faultIn(complaint, args, command)} Run ${skillsCommand(command.name, '--help')}.`;
}

function faultIn(complaint: string, args: readonly string[], command: Command): string {
  const options: Record<string, Option> = { ...command.options, ...GLOBAL_OPTIONS };
  if (complaint.startsWith('Not enough non-option')) return `Usage: ${usageOf(command)}.`;

  const [, lacking, invalid] =
    /^Not enough arguments following: (\S+)|^Invalid values:\s+Argument: ([^,]+)/.exec(complaint) ??
    [];
  const name = lacking ?? invalid;
  if (name !== undefined) {
    const { choices, value = 'VALUE' } = options[name] ?? {};
    if (!choices) return `--${name} needs a value: \`--${name} ${value}\`.`;
    const given = /Given: "(.*?)", Choices/s.exec(complaint)?.[1];
    const takes = listOf(choices.map(String), choices.length, 'or');
    return `--${name} takes ${takes}${given === undefined ? '' : `, not ${quote(given)}`}.`;
  }

  const unknown = /^Unknown arguments?: ([^,]+)/.exec(complaint)?.[1];
  if (unknown === undefined) return `${complaint.replace(/\s+/g, ' ')}.`;
  if (args.includes(unknown)) return `Unexpected argument ${quote(unknown)}.`;
  const flag = `${unknown.length > 1 ? '--' : '-'}${unknown}`;
  const guess = flagMeant(unknown, options);
  return `Unknown option ${quote(flag)}.${guess ? ` Did you mean ${quote(guess)}?` : ''}`;
}

/** By a value (`--json`), by spelling, or by a part of its name (`--baseline`). */
function flagMeant(typed: string, options: Record<string, Option>): string | undefined {
  const entries = Object.entries(options);
  const chooser = entries.find(([, { choices }]) => choices?.includes(typed));
  if (chooser) return `--${chooser[0]} ${typed}`;
  const flags = entries.map(([name, option]) => flagOf(name, option));
  return (
    nearest(`--${typed}`, flags) ?? flags.find((flag) => typed.length > 2 && flag.includes(typed))
  );
}
