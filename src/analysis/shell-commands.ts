// The shell commands and the hosts that a file names, for a reviewer to read. Nothing here judges them.
import type { Nodes } from 'mdast';
import type { Document } from '../model/index.js';
import { baseName, fileTypeOf, INTERPRETERS, isOfKind, SHELLS, wordList } from '../util/index.js';
import { isScript } from './capabilities.js';
import { TEXT_LANGUAGES } from './look-up/content.js';

const SHELL_LANGUAGES = [...SHELLS, ...wordList('shell console terminal shell-session ps1 bat !')];
/** Programs that reach another machine. */
const NETWORK = wordList('curl wget ssh scp sftp rsync nc ncat telnet ftp iwr irm');
/** Programs that a reviewer wants to see first: they also install, delete, or run other text. */
const FAR_REACHING = [
  ...NETWORK,
  ...wordList('sudo rm dd chmod eval base64 npx bunx uvx pip brew'),
];
/** Outside a shell block, text is taken for a command if it starts with one of these. */
const KNOWN_PROGRAMS = new Set([
  ...SHELLS,
  ...INTERPRETERS,
  ...FAR_REACHING,
  ...wordList(`git gh npm pnpm yarn uv pip3 pipx python3 poetry cargo go make just docker kubectl helm
    terraform aws gcloud az apt apt-get dotnet mvn gradle psql cat cp mv mkdir ls find grep rg sed tar`),
]);
/** A line that starts with one of these runs no program, unless it also pipes or substitutes. */
const SHELL_SYNTAX =
  /^(?:(?:fi|done|esac|else|then|do|for|case|function|local|export|readonly|declare|set|shift|return|exit|break|continue|echo|printf|cd|true|(?:if|elif|while) !? ?\[+)(?![\w.-])|[\w-]+(?: ?\(\)|: )|\w+\+?=(?:"[^"]*"|'[^']*'|\(.*|\S*)$|\S+\)(?: |$)|[^\w./~$"(!]|\.\.\.|[A-Z_]+$|\/[\w:-]+(?: |$))/;
const RUNS_MORE =
  /\$\((?!\()|(?:[;&]|\|\|?|^\S+\)) *(?:(?:then|do) )?(?!(?:echo|printf|exit|return|then|do|true|fi|continue|break|shift)\b|\w+=)[a-z.]|>>? ?"?[~$]/;
/** How other languages start a program. */
const STARTS_PROGRAM =
  /\b(?:subprocess\.(?:run|call|check_\w+|Popen|getoutput)|os\.(?:system|popen|exec\w*)|(?<![.\w])(?:exec(?:File)?(?:Sync)?|spawn(?:Sync)?|execa|system|shell_exec)|(?:child_process|cp|Bun)\.(?:exec|spawn)\w*|exec\.Command|Command::new|Deno\.Command)\(/;
const PIPE_TO_RUNNER =
  /(?<!\|)\| ?(?:sudo )?(?:\w*sh|iex|python3?|node|perl|ruby)(?: -s\b| -$|$|[;)&])/;
const IRREVERSIBLE = / (?:--force|--hard|push|publish|delete|destroy)\b/;
const DOWNLOAD_IN_PROSE = /\b(?:curl|wget) (?:-|https?:)[^\n]{0,400}/g;
const HOST =
  /(?:\b(?:https?|wss?|s?ftp|ssh|git):\/\/(?:[^\s/@]{1,200}@)?|\bgit@|\/dev\/tcp\/)((?:[\p{L}\d-]{1,63}\.){1,9}[\p{L}\d-]{1,63})/giu;
const BARE_HOST = new RegExp(
  String.raw`\b(?:${NETWORK.join('|')})(?: -\S+)* (?<!-[oOTiF] |--output )(?:\w+@)?((?:[a-z\d-]{1,63}\.){1,9}[a-z\d]{1,63})(?=[/: ]|$)`,
  'g',
);

/** Each command is on one line, with single spaces, so that a new layout makes no new command. */
export function commandsIn(file: Document): string[] {
  const { path, text } = file;
  if (isOfKind(path, 'page')) return commandsInPage(file);
  if (!isScript(path, () => text)) return [];
  const type = fileTypeOf(path);
  const isShell = type ? type.isShell : !/^#!.*(?:python|node|ruby|perl)/.test(text);
  return isShell ? shellLines(text) : programCalls(text);
}

function commandsInPage(page: Document): string[] {
  const visit = (node: Nodes): string[] => {
    if ('children' in node) return node.children.flatMap(visit);
    if (node.type === 'code') return commandsInBlock(node.value, node.lang?.toLowerCase() ?? '');
    // In a table, a pipe is written with a backslash.
    if (node.type === 'inlineCode')
      return shellLines(node.value.replaceAll(' \\| ', ' | ')).filter(looksLikeCommand);
    // An agent reads an HTML comment, which a rendered page hides.
    if (node.type === 'html') return commandsInBlock(node.value.replace(/<!--|-->|`/g, '\n'), '');
    return node.type === 'text' ? (node.value.match(DOWNLOAD_IN_PROSE) ?? []) : [];
  };
  return visit(page.tree);
}

/** The hosts in the commands, then those in the texts. Only in a command may a host lack a scheme. */
export function hostsIn(commands: readonly string[], texts: readonly string[]): string[] {
  return [
    ...commands.flatMap((command) => [...command.matchAll(HOST), ...command.matchAll(BARE_HOST)]),
    ...texts.flatMap((text) => [...text.matchAll(HOST)]),
  ].map(([, host = '']) => host.toLowerCase());
}

/**
 * For choosing what to show of a long list: 4 for a pipe into a shell or an interpreter, 2 for the
 * network, and 1 for installing, deleting and the like, added up.
 */
export function reachOfCommand(command: string): number {
  const words = command.split(/[\s|;&("'`[]+/).map((word) => baseName(word));
  const programs = command.split(/[|;&(`]/).map(programOf);
  return (
    4 * Number(PIPE_TO_RUNNER.test(command)) +
    2 * Number(words.some((word) => NETWORK.includes(word))) +
    Number(programs.some((program) => FAR_REACHING.includes(program)) || IRREVERSIBLE.test(command))
  );
}

/** `git` for `A=$(git log)` and for `if ! git diff`. */
export function programOf(command: string): string {
  return (
    /^\s*(?:\w+=["$(]+|\w+=\S* |(?:if|elif|while|then|do|!) )*["'[]*([^\s("']*)/.exec(
      command,
    )?.[1] ?? ''
  );
}

function commandsInBlock(code: string, language: string): string[] {
  const isShell = SHELL_LANGUAGES.includes(language);
  if (!isShell && !TEXT_LANGUAGES.has(language)) return programCalls(code);
  // Where some lines have a prompt, the others are likely what those printed.
  const typed =
    isShell && !/^[ \t]*\$ /m.test(code) ? code : code.replace(/^(?<!\\\n)(?![ \t]*\$ ).*/gm, '');
  const sure = new Set(shellLines(typed));
  return shellLines(code).filter((line) => sure.has(line) || looksLikeCommand(line));
}

function shellLines(code: string): string[] {
  return code
    .replace(/\r\n?/g, '\n')
    .replace(/\\\n|(?<=\||&&) *\n(?!\s*\|)/g, ' ')
    .replace(/^(?![^\n]*sh\b)([^\n]*<<-? ?['"]?(\w+)[^\n]*)\n[^]*?^\s*\2$/gm, '$1')
    .split('\n')
    .map((line) => oneLine(line).replace(/^\$ | # [^"']*$/g, ''))
    .filter((line) => line && !line.startsWith('#'))
    .filter((line) => !SHELL_SYNTAX.test(line) || RUNS_MORE.test(withoutQuotedText(line)));
}

/** Quoted text stays where it holds a substitution. */
function withoutQuotedText(line: string): string {
  return line.replace(/'[^']*'|"[^"]*"/g, (quoted) =>
    /^".*\$\(|^"\$/.test(quoted) ? quoted : '""',
  );
}

function looksLikeCommand(line: string): boolean {
  const [program = '', ...rest] = line.replace(/^(?:[A-Z_]+=\S* )+/, '').split(' ');
  const isPath = /^(?:\.\/|"?\$\{?\w+\}?"?\/|(?:scripts|bin)\/)/.test(program);
  const hasFlag = /^[a-z][\w-]*$/.test(program) && /^(?:[\w./:-]+ )*--?[a-z]/i.test(rest.join(' '));
  return rest.length > 0 && (KNOWN_PROGRAMS.has(program) || isPath || hasFlag);
}

/** A call whose arguments start on the next line is given with the lines up to its first `]` or `)`. */
function programCalls(code: string): string[] {
  const lines = code.split('\n');
  return lines.flatMap((line, index) => {
    const start = line.search(STARTS_PROGRAM);
    if (start < 0) return [];
    const call = [line.slice(start), ...lines.slice(index + 1, index + 12)].join(' ');
    return oneLine(/[([]\s*$/.test(line) ? call.replace(/([\])]).*/s, '$1') : line.slice(start));
  });
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
