// What the help pages hold. yargs lays them out.
import yargs, { type Argv } from 'yargs';
import { type Command, COMMAND_GROUPS, GLOBAL_OPTIONS, type Option } from '../commands/command.js';

/** yargs has these, and its published types lack them. */
interface UsageSettings {
  usage(message: null): void;
  usageConfiguration(settings: { 'hide-types': boolean }): void;
}

const WIDTH = 80;

const WORDS = `Words:
  harness\t  A program that loads skills for a model; a profile describes one
  catalog\t  Every skill's name and description, which are in every prompt
  Map\t  A skill's SKILL.md, loaded when the skill fires
  Atlas\t  A skill's other files, read when something points to them`;

const ADVICE = `Start with \`skills lint\` or \`skills new\`. Every command has --help.
Exit code 0: no errors. 1: errors found. 2: the job could not be done.`;

export async function generalHelp(commands: readonly Command[]): Promise<string> {
  const parts = [
    'Lints, measures and scaffolds skills for AI agents.',
    'Usage: skills <command> [options]',
  ];
  // yargs puts all of a page's commands under one heading, so each group is a page.
  for (const [group, heading] of Object.entries(COMMAND_GROUPS)) {
    const page = blankPage().updateStrings({ 'Commands:': `${heading}:` });
    for (const { name, summary } of commands.filter((command) => command.group === group))
      page.command(name, summary);
    parts.push(await page.getHelp());
  }
  parts.push(await withSharedOptions(blankPage()).epilogue(WORDS).getHelp(), ADVICE);
  return parts.filter(Boolean).join('\n\n');
}

export function commandHelp(command: Command): Promise<string> {
  const page = blankPage().usage(`${command.summary}.\n\nUsage: ${usageOf(command)} [options]`);
  withSharedOptions(withOptions(page, 'Options:', command.options));
  for (const [line, meaning] of command.examples)
    page.example(`# ${meaning}\nskills ${line}\n`, '');
  return page.getHelp();
}

export function usageOf({ name, operands }: Command): string {
  return `skills ${name} ${operands}`.trim();
}

/** A switch that is on by default is known by the flag that turns it off. */
export function flagName(name: string, option: Option): string {
  return option.default === true ? `no-${name}` : name;
}

function blankPage(): Argv {
  const page = yargs([]) as Argv & UsageSettings;
  page.usage(null);
  page.usageConfiguration({ 'hide-types': true });
  return page.locale('en').scriptName('').help(false).version(false).wrap(WIDTH);
}

function withSharedOptions(page: Argv): Argv {
  const group = 'Options of every command:';
  return withOptions(page, group, GLOBAL_OPTIONS)
    .option('help', { group, alias: 'h', describe: 'Show help' })
    .option('version', { group, describe: 'Show the version' });
}

/** Shows `--output FILE`, which says more than yargs' `--output [string]`. */
function withOptions(page: Argv, group: string, options: Command['options']): Argv {
  for (const [name, option] of Object.entries(options)) {
    const { value, choices, describe, hidden } = option;
    page.option([flagName(name, option), value ?? []].flat().join(' '), {
      group,
      hidden,
      describe: choices ? `${describe}: ${choicesOf(choices)}` : describe,
    });
  }
  return page;
}

/** Each list of choices opens with its default. */
function choicesOf([first, ...others]: NonNullable<Option['choices']>): string {
  return [`${first} (default)`, ...others].join(', ');
}
