// The ways in which a script fails to start after a checkout.
import type { Problem } from '../../src/kit/index.js';
import { type Files, replace, type SkillFile } from '../../src/model/index.js';
import {
  baseName,
  extension,
  fileTypeOf,
  INTERPRETERS,
  lineEnding,
  quote,
  SHELLS,
  withoutVersion,
} from '../../src/util/index.js';
import type { Call, CallFinder } from './calls.js';

interface Fault extends Pick<Problem, 'help' | 'edits' | 'unsafe'> {
  readonly kind: string;
  readonly call: Call;
  /** Completes "…, but". */
  readonly fact: string;
}

const SHELL = /^(?:(?:ba|z)?sh|source)$/;
/** A program on one machine: under a home folder, a package manager's prefix or a drive. */
const LOCAL_PROGRAM = /^(?:\/(?:Users|home|opt\/(?:homebrew|local|\w*conda\d?))\/|[A-Za-z]:|~|\.)/;
/** Syntax that `sh` rejects where it is dash, as on Debian and Ubuntu. */
const BASH_ONLY =
  /^[ \t]*(?:(?:if|elif|while) (?:! )?\[\[ |(?:local |declare -\w )?\w+=\(|function \w+(?: *\(\))?\s*\{|source \S)/m;
/** Text that a script prints or hands to another program. If nothing ends it, it runs to the end of the file. */
const HERE_DOCUMENT = /(?<!<)<<-? ?["']?([A-Za-z_]\w*)\b[^]*?(?:\n[ \t]*\1$|(?![^]))/gm;

/** Whether the file is of a type that Unix starts by its `#!` line. */
export function startsByShebang({ name }: SkillFile): boolean {
  if (extension(name)) return fileTypeOf(name)?.interpreter !== undefined;
  return /^(?:scripts|bin)\//.test(name);
}

export function faultsOf(script: SkillFile, files: Files, find: CallFinder): Fault[] {
  const { path: file, name, content } = script;
  const { text } = content;
  const shebang = /^#! ?(.*)/.exec(text)?.[1]?.trim();
  const { interpreter, runners = [] } = fileTypeOf(name) ?? {};
  const isShell = SHELL.test(interpreter ?? '') || /\b(?:ba|z)?sh\b/.test(shebang ?? '');
  const isDirect = ({ runner }: Call): boolean => runner === undefined;
  const faults: Fault[] = [];
  const add = (test: (call: Call) => boolean, fault: Omit<Fault, 'call'>): void => {
    const call = find(test);
    if (call) faults.push({ ...fault, call });
  };

  const real = files.realPath(file) ?? file;
  // git is asked last, so that most runs never start it.
  if (find(isDirect) && lacksRunBit(real, files))
    add(isDirect, {
      kind: 'mode',
      fact: 'it is not executable in git',
      help: 'Run `chmod +x` on it, or on Windows `git add --chmod=+x`, and commit the change',
      edits: files.seesRunBit() ? [{ kind: 'set-executable', file: real }] : [],
    });
  const mindsCrlf = (call: Call): boolean =>
    isDirect(call) ? isShell || shebang !== undefined : SHELL.test(call.runner ?? '');
  if (/^[^\n]*\r\n/.test(text) && find(mindsCrlf) && files.shipsCrlf(real))
    add(mindsCrlf, {
      kind: 'crlf',
      fact: 'its lines end in CRLF, which a Unix shell takes as part of each command',
      help: `Save it with LF, and keep it so with ${quote(`${extension(name) ? `*${extension(name)}` : baseName(name)} text eol=lf`)} in \`.gitattributes\``,
    });
  if (content.bom && shebang !== undefined)
    add(isDirect, {
      kind: 'bom',
      fact: 'a byte order mark hides its `#!` line',
      help: 'Save it as UTF-8 without the mark',
      edits: [{ kind: 'save-as-utf8', file }],
    });
  // A shell runs a file with no `#!` line as its own, which suits a shell script.
  if (shebang === undefined && interpreter && !isShell) {
    const line = `#!/usr/bin/env ${interpreter}`;
    const isLate = /^\s*#!\//m.test(text.slice(0, 2000));
    add(isDirect, {
      kind: 'shebang',
      fact: isLate ? 'its `#!` line is not the first' : 'it has no `#!` line',
      help: isLate
        ? 'Move that line to the very top'
        : `Start it with ${quote(line)}, or call it with ${quote(interpreter)}`,
      edits: isLate ? [] : [replace({ file, start: 0, end: 0 }, line + lineEnding(text))],
      unsafe: true,
    });
  }
  if (shebang !== undefined && LOCAL_PROGRAM.test(shebang))
    add(isDirect, {
      kind: 'local-program',
      fact: `its \`#!\` line names ${quote(shebang)}, which other machines lack`,
      help: `Write ${quote(`#!/usr/bin/env ${baseName(shebang.split(' ')[0] ?? '')}`)}`,
    });
  const env = { file, start: text.indexOf('env '), end: text.indexOf('env ') + 3 };
  if (shebang !== undefined && /^\/usr\/bin\/env [^-\s]\S* +\S/.test(shebang))
    add(isDirect, {
      kind: 'env-arguments',
      fact: 'Linux reads all that follows `env` in its `#!` line as one name',
      help: `Write ${quote(`#!${shebang.replace('env ', 'env -S ')}`)}`,
      edits: [replace(env, 'env -S')],
    });
  if (isShell && BASH_ONLY.test(text) && BASH_ONLY.test(text.replace(HERE_DOCUMENT, '')))
    add((call) => call.runner === 'sh' || (isDirect(call) && /\bsh$/.test(shebang ?? '')), {
      kind: 'bash-only',
      fact: 'it uses syntax that only Bash has, and is given to `sh`',
      help: 'Name `bash` in the call and in its `#!` line',
    });
  if (interpreter)
    add(({ runner }) => runner !== undefined && isForAnotherLanguage(runner, runners), {
      kind: 'language',
      fact: `it is a script for ${quote(interpreter)}`,
      help: `Call it with ${quote(interpreter)}`,
    });
  return faults;
}

/** On Windows only a tracked file has a mode. */
function lacksRunBit(path: string, files: Files): boolean {
  const hasMode = files.hasGit() && (files.seesRunBit() || files.isTracked(path));
  return hasMode && !files.isExecutable(path);
}

/** `bun`, `uv run` and `cat` take files of several languages, so they are never the wrong runner. */
function isForAnotherLanguage(runner: string, fitting: readonly string[]): boolean {
  // `source` runs a file in the user's shell, which may be Bash or Zsh.
  const name = runner === 'source' ? 'zsh' : withoutVersion(runner);
  return name !== 'bun' && [...SHELLS, ...INTERPRETERS].includes(name) && !fitting.includes(name);
}
