// The help pages.
import { type Command, COMMAND_GROUPS, GLOBAL_OPTIONS, type Option } from '../commands/command.js';
import { alignedRows, wrapWords } from '../report/terminal.js';

const WIDTH = 80;

const WORDS = [
  ['harness', 'A program that loads skills for a model, such as Claude Code'],
  ['profile', 'What this tool knows about one harness'],
  ['root', 'A folder where a harness looks for skills, such as .claude/skills'],
  ['catalog', "Every skill's name and description, which are in every prompt"],
  ['Map', "A skill's SKILL.md, which is loaded when the skill is used"],
  ['Atlas', "A skill's other files, which are read only when needed"],
];

const ADVICE = `Start with \`skills lint\` or \`skills new\`. Every command has --help.
Exit code 0: no errors. 1: errors found. 2: the job could not be done.`;

export function generalHelp(commands: readonly Command[]): string {
  const groups = Object.entries(COMMAND_GROUPS).map(([key, heading]) => {
    const members = commands.filter(({ group }) => group === key);
    const rows = members.map(({ name, summary }) => [name, summary]);
    return section(heading, rows);
  });
  const opening =
    'Lints, measures and scaffolds skills for AI agents.\n\nUsage: skills <command> [options]';
  return [opening, ...groups, sharedOptions(), section('Words', WORDS), ADVICE].join('\n\n');
}

export function commandHelp(command: Command): string {
  const options = optionRows(command.options);
  const examples = command.examples.map(([line, meaning]) => {
    // A line breaks only before a flag, with a backslash, so that it can still be pasted.
    const lines = wrapWords(`skills ${line}`.split(/ (?=--)/), WIDTH - 6);
    return `  # ${meaning}\n  ${lines.join(' \\\n    ')}`;
  });
  return [
    ...alignedRows([[`${command.summary}.`]], WIDTH),
    `Usage: ${usageOf(command)} [options]`,
    ...(options.length > 0 ? [section('Options', options)] : []),
    sharedOptions(),
    `Examples:\n${examples.join('\n\n')}`,
  ].join('\n\n');
}

export function usageOf({ name, operands }: Command): string {
  return `skills ${name} ${operands}`.trim();
}

/** A switch that is on by default is known by the flag that turns it off. */
export function flagName(name: string, option: Option): string {
  return option.default === true ? `no-${name}` : name;
}

function sharedOptions(): string {
  const own = [
    ['-h, --help', 'Show help'],
    ['--version', 'Show the version'],
  ];
  return section('Options of every command', [...optionRows(GLOBAL_OPTIONS), ...own]);
}

function optionRows(options: Command['options']): string[][] {
  return Object.entries(options).flatMap(([name, option]) => {
    const { value = '', choices = [], describe, hidden } = option;
    const values = choices.map((choice, index) => (index === 0 ? `${choice} (default)` : choice));
    const meaning = values.length > 0 ? `${describe}: ${values.join(', ')}` : describe;
    return hidden ? [] : [[`--${flagName(name, option)} ${value}`.trim(), meaning]];
  });
}

function section(heading: string, rows: readonly string[][]): string {
  const indented = rows.map((row) => ['', ...row]);
  return [`${heading}:`, ...alignedRows(indented, WIDTH)].join('\n');
}
