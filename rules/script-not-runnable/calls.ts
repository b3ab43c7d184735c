// How a skill's pages start its scripts.
import type { Mention, Skill, SkillFile } from '../../src/model/index.js';
import {
  isExample,
  isInstruction,
  lineBefore,
  mayBeShell,
  runnerOf,
} from '../../src/references/index.js';
import { baseName, memoize, type Span } from '../../src/util/index.js';

export interface Call {
  readonly at: Span;
  /** The program that is given the script. Absent when the script is the command. */
  readonly runner?: string;
}

/** Where a shell expects a command: at the start, or after an operator, with any `NAME=value`. */
const COMMAND_START =
  /(?:^\s*(?:\$ )?|&& |\|\|? |; |\$\()(?:(?:sudo|exec|time|nohup|timeout \w+|if|then|do|!|[A-Z_]+=\S*) +)*["']?$/;
/** Not a comment or a description, which is what follows a name in a listing. */
const ARGUMENT = /^["']? (?:--?\w|["'<[$]|[\w./~-]+[./]\w)/;
const RUN_IT = /(?:\b(?:run|execute|call|invoke)(?:s|ning)?:?\s+|!)`["']?$/i;
/** What says that a path is to be run where it lies: `./`, a variable, or a place of installation. */
const ANCHORED = /^[.$~{<]/;
/** A hook's command in the frontmatter: the program before the path, if any, and the path. */
const HOOK_COMMAND = /\bcommand: +["'\\]*(?:(\w+) +["'\\]*)?([^\s"'\\]+(?:\\?"\/[^\s"'\\]+)?)/g;
/** Bounds the work for a script that one page names thousands of times. */
const MOST_READ = 50;

export type CallFinder = (test: (call: Call) => boolean) => Call | undefined;

/** Gives the first call that passes a test. Only one that passes is parsed, to see that it is a command. */
export function callFinder(script: SkillFile, skill: Skill): CallFinder {
  const name = baseName(script.name);
  const candidates = skill.documents
    .filter(({ text }) => text.includes(name))
    .flatMap((document) =>
      document.mentions
        .filter(({ text }) => text.endsWith(name) && namesScript(text, script, skill))
        .slice(0, MOST_READ)
        .map((mention) => ({ document, mention, at: mention, runner: runnerOf(mention) })),
    );
  const isCall = memoize(
    ({ document, mention, runner }: (typeof candidates)[number]): boolean =>
      (runner ? mention.region.kind.includes('code') : isCommand(mention, document.text)) &&
      mayBeShell(mention) &&
      !isExample(mention) &&
      isInstruction(document, skill),
  );
  const hooks = hookCalls(script, skill);
  return (test) => hooks.find(test) ?? candidates.find((each) => test(each) && isCall(each));
}

function hookCalls(script: SkillFile, skill: Skill): Call[] {
  const hooks = skill.harness.keys.includes('hooks') && skill.frontmatter.field('hooks');
  if (!hooks) return [];
  const commands = skill.map.text.slice(hooks.start, hooks.end).matchAll(HOOK_COMMAND);
  return [...commands].flatMap(({ 1: runner, 2: path = '', index }) => {
    const start = hooks.start + index;
    return namesScript(path, script, skill)
      ? { at: { file: skill.path, start, end: start }, runner }
      : [];
  });
}

function namesScript(written: string, { name }: SkillFile, { dirName }: Skill): boolean {
  return (
    written.replace(/^(?:\.|[$<{][^/]*)\//, '') === name ||
    // After a `cd`. A script that is kept elsewhere is copied into the project first.
    (written === `./${baseName(name)}` && /^(?:scripts|bin)\//.test(name)) ||
    written.endsWith(`/${dirName}/${name}`)
  );
}

/** A path alone may only name the script, and an agent then picks an interpreter for it. */
function isCommand(mention: Mention, text: string): boolean {
  const { context, start, end } = mention;
  const isAnchored = ANCHORED.test(mention.text);
  if (!mention.text.includes('/') || !(isAnchored || /["' ]/.test(text.charAt(end)))) return false;
  const { region } = mention;
  const after = text.slice(end, Math.min(region.end, end + 100));
  if (region.kind === 'inline-code') {
    const isRun = RUN_IT.test(context.before);
    const hasArguments = /^["']? \S/.test(after);
    const opens = COMMAND_START.test(text.slice(region.start, start).replace(/^`+/, ''));
    return opens && (isRun ? isAnchored || hasArguments : isAnchored && hasArguments);
  }
  const before = lineBefore(mention);
  const above = text.slice(Math.max(0, start - before.length - 3), start - before.length);
  if (region.kind !== 'code-block' || !COMMAND_START.test(before) || above.includes('\\'))
    return false;
  // A block with no language may only show where the script is.
  const isInShell = region.language !== undefined && (isAnchored || /^ \w/.test(after));
  return isInShell || mention.text.startsWith('./') || ARGUMENT.test(after);
}
