// Commands in a skill's text that run a task, such as `npm run build` or `make test`.
import type { Document, Mention } from '../model/index.js';
import { LazyMention } from '../parse/markdown/mentions.js';
import { lineAround, memoizeWeakly, wordList } from '../util/index.js';
import { mayBeShell } from './commands.js';

/** Who defines a task. npm, pnpm, Yarn and Bun all run the scripts of a `package.json`. */
export type TaskTool = 'npm' | 'make' | 'just' | 'task';

export interface TaskCall {
  readonly document: Document;
  /** The task's name. */
  readonly mention: Mention;
  readonly tool: TaskTool;
  /** The program as written, such as `pnpm`. */
  readonly program: string;
  /** The name may be a program's, as in `pnpm tsc`, or an ordinary word, as in "make sure". */
  readonly isAmbiguous: boolean;
  /** The folders that the command is sent to, by `cd` or by an option. */
  readonly folders: readonly string[];
}

type Word = readonly [text: string, index: number];

const COMMAND = /(?<![\w./-])(npm|pnpm|yarn|bun|make|just|task)((?: +[^\s`;&|)#]+){1,20})/g;
/** Where a shell expects a command: at the start, or after an operator, with any `NAME=value`. */
const COMMAND_START = /(?:^\s*(?:[$>] )?|`|&& |\|\| |; |\()(?:(?:time|[A-Z_]+=\S*) +)*$/;
const TASK_NAME = /^[a-z_](?:[\w:-]*\w)?$/i;
const FOLDER_OPTIONS = wordList('-C --dir --directory --prefix --cwd -d --working-directory');
/** Other options that take the next word as their value. `workspace` is Yarn's. */
const VALUE_OPTIONS = wordList('--filter -F --workspace workspace --loglevel --jobs -j --set');
/** With these, the task need not be there, is defined in another file, or is not run. */
const EXCUSING_OPTION =
  /^(?:--if-present|-[fgt]|--(?:file|makefile|justfile|taskfile|global|help|list\S*|init|completions?))(?:=|$)/;
/** A package manager's own commands, of those that projects also use as names of scripts. */
const OWN_COMMANDS = wordList(`
  add audit clean-install config create deploy dlx doctor env exec init install link list outdated
  pack patch prune publish rebuild remove setup update upgrade version why`);
/** How far above a command a `cd` is looked for. */
const CD_REACH = 2000;

export const taskCallsIn = memoizeWeakly((document: Document): TaskCall[] =>
  document.find(COMMAND).flatMap((command) => {
    const [program = '', rest = ''] = command.groups;
    const [before] = lineAround(document.text, command, 200);
    const isAtStart = COMMAND_START.test(before);
    const tool = (['make', 'just', 'task'] as const).find((each) => each === program) ?? 'npm';
    if (!isAtStart && tool !== 'npm') return [];

    const { operands, folders } = readArguments(rest, program);
    const hasRun = tool === 'npm' && /^run(?:-script)?$/.test(operands[0]?.[0] ?? '');
    // Make takes several targets. For the others, what follows the task is its arguments.
    const named = operands.slice(Number(hasRun), tool === 'make' ? undefined : Number(hasRun) + 1);
    const { kind, language, start } = command.region;
    const isProse = !kind.includes('code');
    if (isProse ? !hasRun : !isAtStart || !mayBeShell(command)) return [];

    // A block with no language may hold sentences, such as "make the test pass".
    const mayBeSentence = kind === 'code-block' && !language && operands.length > 1;
    const isAmbiguous =
      isProse || (tool === 'npm' ? !hasRun || /yarn|bun/.test(program) : mayBeSentence);
    const above = document.text.slice(Math.max(start, command.start - CD_REACH), command.start);
    const entered = [...above.matchAll(/\bcd +([^\s;&|)`]+)/g)].map(([, dir = '']) => dir);
    return named.flatMap(([text, index]): TaskCall | [] => {
      const name = isProse ? text.replace(/[.,:]$/, '') : text;
      if (!TASK_NAME.test(name) || (tool === 'npm' && !hasRun && isOwnCommand(program, name)))
        return [];
      const mention = new LazyMention(document, command.end - rest.length + index, name);
      return { document, mention, tool, program, isAmbiguous, folders: [...entered, ...folders] };
    });
  }),
);

/** Parts the words after a program into folders, and operands with their places in `text`. */
function readArguments(text: string, program: string): { operands: Word[]; folders: string[] } {
  const operands: Word[] = [];
  const folders: string[] = [];
  let option = '';
  for (const { 0: word, index } of text.matchAll(/(?:"[^"]*"?|'[^']*'?|[^\s"'])+/g)) {
    // What follows is for the task, for the shell, or a remark.
    if (word === '--' || (/^(?:\d?[<>[(]|[-–—→]+$)/.test(word) && !option)) break;
    if (EXCUSING_OPTION.test(word)) return { operands: [], folders };
    const [name = '', value] = word.split('=');
    const takesValue =
      [...FOLDER_OPTIONS, ...VALUE_OPTIONS].includes(word) || (word === '-w' && program === 'npm');
    if (FOLDER_OPTIONS.includes(option)) folders.push(word);
    else if (value && FOLDER_OPTIONS.includes(name)) folders.push(value);
    else if (!option && !takesValue && value === undefined && !word.startsWith('-'))
      operands.push([word, index]);
    option = takesValue && !option ? word : '';
  }
  return { operands, folders };
}

/** Without `run`, npm runs only the script `test`. The others run any that is not a command of theirs. */
function isOwnCommand(program: string, name: string): boolean {
  if (program === 'npm') return name !== 'test';
  return (
    OWN_COMMANDS.includes(name) || /^(?:bun (?:build|test)|yarn check)$/.test(`${program} ${name}`)
  );
}
