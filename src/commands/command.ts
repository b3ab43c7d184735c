import type { ArgumentsCamelCase, InferredOptionTypes, Options } from 'yargs';
import type { ProjectOptions } from '../project/project.js';
import { markdownOutline, type Outline, prettyOutline } from '../report/outline.js';
import type { Screen } from '../report/terminal.js';
import { jsonText } from '../report/text.js';
import { quote, SkillsError } from '../util/index.js';

export interface Option extends Options {
  readonly describe: string;
  /** The placeholder that the help shows for the value, such as `FILE`. */
  readonly value?: string;
}

/** An option that takes no value. */
export function toggle(describe: string): Option & { type: 'boolean' } {
  return { type: 'boolean', describe };
}

/** @param value The placeholder that the help shows, such as `FILE`. */
export function takesText(value: string, describe: string): Option & { type: 'string' } {
  return { type: 'string', requiresArg: true, value, describe };
}

/** An option that may be repeated, with one text each time. */
export function takesTexts(
  value: string,
  describe: string,
): Option & { type: 'string'; array: true } {
  return { type: 'string', array: true, nargs: 1, value, describe };
}

export function takesNumber(value: string, describe: string): Option & { type: 'number' } {
  return { type: 'number', requiresArg: true, value, describe };
}

export const GLOBAL_OPTIONS = {
  profile: takesText('A,B', 'Use these harnesses, such as claude-code,codex, not those detected'),
  config: takesText('FILE', 'A config file to use in place of .skillsrc.json'),
};

export const FOR_OPTION = takesText(
  'AUDIENCE',
  'Only one catalog: give its folder, or an audience in the config',
);

export const USER_OPTION = toggle('Include the skills under your home folder');
export const OUTPUT_OPTION = takesText(
  'FILE',
  'Write the report to this file, in the format of its extension',
);
export const DRY_RUN_OPTION = toggle('Print a diff, and change nothing');

/** A command's flags, with what they ask of the project. */
export type Flags<O extends Record<string, Option>> = ArgumentsCamelCase<
  InferredOptionTypes<O & typeof GLOBAL_OPTIONS>
> &
  ProjectOptions;

/** The jobs by which `skills --help` sorts the commands, with their headings. */
export const COMMAND_GROUPS = {
  check: 'Check and review',
  inspect: 'See what an agent sees',
  write: 'Write and reorganise',
  ship: 'Distribute',
  setup: 'Set up',
} as const;

/** Turns a command's result into text. It imports its code when called, so that only one format loads. */
type Format<R> = (result: R, screen: Screen) => string | Promise<string>;

/** The values of `--format`, in the order of the help. `pretty` is the default. */
export type Formats<R> = { readonly pretty: Format<R> } & Readonly<Record<string, Format<R>>>;

/** For a command that gives programs a report, and people an outline of it. */
export const OUTLINE_FORMATS: Formats<{ report: object; outline: Outline }> = {
  pretty: ({ outline }, screen) => prettyOutline(outline, screen),
  json: ({ report }) => jsonText(report),
  markdown: ({ outline }) => markdownOutline(outline),
};

/** Prints a result in the format that the user chose, to stdout or to the `--output` file. */
export interface Printer<R> {
  readonly format: string;
  print(result: R): Promise<void>;
}

export interface Command<O extends Record<string, Option> = Record<string, Option>, R = never> {
  readonly name: string;
  readonly group: keyof typeof COMMAND_GROUPS;
  /** As yargs writes them: `<name> [args..]`. */
  readonly operands: string;
  readonly summary: string;
  readonly options: O;
  /** A command with formats gets the `--format` option. */
  readonly formats?: Formats<R>;
  readonly examples: readonly (readonly [command: string, meaning: string])[];
  /**
   * Imports what it needs when it runs, so that no command pays for another. It returns an exit code
   * only if that can be other than 0.
   */
  run(
    flags: Flags<O>,
    operands: readonly string[],
    printer: Printer<R>,
  ): Promise<number> | Promise<void>;
}

export function defineCommand<const O extends Record<string, Option>, R = never>(
  command: Command<O, R>,
): Command {
  const { formats, options } = command;
  if (!formats) return command;
  const format = { ...takesText('NAME', 'How to print the report'), choices: Object.keys(formats) };
  return { ...command, options: { format, ...options } };
}

/** Repeated `--arg NAME=TEXT` flags. */
export function namedValues(args: readonly string[] = []): [name: string, value: string][] {
  return args.map((arg) => {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(arg) ?? [];
    if (name === undefined)
      throw new SkillsError(`--arg takes a name, \`=\` and a value, not ${quote(arg)}.`);
    return [name, value];
  });
}

export function wholeNumber(
  flag: string,
  value: number | undefined,
  least: number,
): number | undefined {
  if (value === undefined || (Number.isInteger(value) && value >= least)) return value;
  throw new SkillsError(`${flag} takes a whole number${least > 0 ? ` of at least ${least}` : ''}.`);
}
