import type { ArgumentsCamelCase, Argv, InferredOptionTypes, Options } from 'yargs';
import type { ProjectOptions } from '../app/project.js';
import { quote, SkillsError } from '../kit/index.js';

export const GLOBAL_OPTIONS = {
  profile: {
    type: 'string',
    requiresArg: true,
    describe: 'Harnesses to use in place of detection, as in claude-code,codex',
  },
  config: {
    type: 'string',
    requiresArg: true,
    describe: 'A config file to use in place of .skillsrc.json',
  },
} as const satisfies Record<string, Options>;

export const FOR_OPTION = {
  type: 'string',
  requiresArg: true,
  describe: 'An audience: a root, plugin or stage by its path, or a name from the config',
} as const;
export const USER_OPTION = {
  type: 'boolean',
  describe: 'Include the skills under your home folder',
} as const;
export const OUTPUT_OPTION = {
  type: 'string',
  requiresArg: true,
  describe: 'Write the report to this file',
} as const;
export const DRY_RUN_OPTION = {
  type: 'boolean',
  describe: 'Print a diff, and change nothing',
} as const;
export const ARG_OPTION = { type: 'string', array: true, nargs: 1 } as const;

export type Flags<O extends Record<string, Options>> = ArgumentsCamelCase<
  InferredOptionTypes<O & typeof GLOBAL_OPTIONS>
>;

export interface Command<O extends Record<string, Options> = Record<string, Options>> {
  readonly name: string;
  /** As yargs writes them: `<name> [args..]`. */
  readonly operands: string;
  readonly summary: string;
  readonly options: O;
  readonly examples: readonly (readonly [command: string, meaning: string])[];
  /** Imports what it needs when it runs, so that no command pays for another. Returns the exit code. */
  run(flags: Flags<O>, operands: readonly string[]): Promise<number>;
}

export function defineCommand<const O extends Record<string, Options>>(
  command: Command<O>,
): Command {
  return command;
}

export function describeCommand(parser: Argv, { options, examples }: Command): Argv {
  return parser
    .options(options)
    .example(examples.map(([command, meaning]) => [`$0 ${command}`, meaning] as const));
}

export function projectOptions({
  profile,
  config,
}: {
  profile?: string;
  config?: string;
}): ProjectOptions {
  return {
    cwd: process.cwd(),
    config,
    profiles: profile
      ?.split(',')
      .map((id) => id.trim())
      .filter(Boolean),
  };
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
  throw new SkillsError(`${flag} takes a whole number of at least ${least}.`);
}
