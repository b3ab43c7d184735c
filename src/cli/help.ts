import { type Command, GLOBAL_OPTIONS, type Option } from '../commands/command.js';
import { wrapWords } from '../report/terminal.js';

const WIDTH = 80;

type Row = readonly [term: string, meaning: string];

const SHARED_ROWS: readonly Row[] = [
  ...optionRows(GLOBAL_OPTIONS),
  ['-h, --help', 'Show help'],
  ['--version', 'Show the version'],
];

const WORDS: readonly Row[] = [
  ['harness', 'A program that loads skills for a model; a profile describes one'],
  ['catalog', "Every skill's name and description, which are in every prompt"],
  ['Map', "A skill's SKILL.md, loaded when the skill fires"],
  ['Atlas', "A skill's other files, read when something points to them"],
];

export function generalHelp(commands: readonly Command[]): string {
  return [
    'Lints, measures and scaffolds skills for AI agents.',
    'Usage: skills <command> [options]',
    section(
      'Commands',
      commands.map(({ name, summary }) => [name, summary]),
    ),
    section('Options', SHARED_ROWS),
    section('Words', WORDS),
    'Start with `skills lint` or `skills new`. Every command has --help.\nExit code 0: no errors. 1: errors found. 2: the job could not be done.',
  ].join('\n\n');
}

export function commandHelp(command: Command): string {
  const examples = command.examples.map(([line, meaning]) => `  # ${meaning}\n  skills ${line}`);
  return [
    `${command.summary}.`,
    `Usage: ${usageOf(command)} [options]`,
    section('Options', [...optionRows(command.options), ...SHARED_ROWS]),
    `Examples:\n${examples.join('\n\n')}`,
  ].join('\n\n');
}

export function usageOf({ name, operands }: Command): string {
  return `skills ${name} ${operands}`.trim();
}

/** A switch that is on by default is shown as the flag that turns it off. */
export function flagOf(name: string, option: Option): string {
  return option.default === true ? `--no-${name}` : `--${name}`;
}

function optionRows(options: Command['options']): Row[] {
  return Object.entries(options).map(([name, option]) => [
    [flagOf(name, option), option.value ?? []].flat().join(' '),
    option.choices ? `${option.describe}: ${choicesOf(option.choices)}` : option.describe,
  ]);
}

/** Each list of choices opens with its default. */
function choicesOf([first, ...others]: NonNullable<Option['choices']>): string {
  return [`${first} (default)`, ...others].join(', ');
}

function section(title: string, rows: readonly Row[]): string {
  const indent = Math.max(...rows.map(([term]) => term.length)) + 4;
  const lines = rows.map(
    ([term, meaning]) =>
      `  ${term}`.padEnd(indent) +
      wrapWords(meaning.split(' '), WIDTH - indent).join(`\n${' '.repeat(indent)}`),
  );
  return [`${title}:`, ...lines].join('\n');
}
