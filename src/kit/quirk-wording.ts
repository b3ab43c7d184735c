// The words and the fix for each way in which a file trips a loader. The rules and `doctor` use them.
// A baseline knows most of these findings by their message: see `lint/earlier-releases.ts`.
import {
  type Document,
  firstUndecoded,
  type Frontmatter,
  type Outcome,
  type Quirk,
  replace,
  type TextFile,
} from '../model/index.js';
import { lineEnding, lineOf, wholeFile } from '../util/index.js';
import type { Problem } from './rule.js';

type Described = Problem & { readonly help: string };

const SAVE_ALL = 'Run `skills lint --fix` to save each as plain UTF-8';

const QUIRKS: Record<Quirk, (document: Document, yaml: Frontmatter) => Described> = {
  bom: describeEncoding,
  notUtf8: describeEncoding,
  crlf: ({ path }) => ({
    at: wholeFile(path),
    cause: 'crlf',
    message: 'The frontmatter has CRLF line endings',
    help: 'Save the file with LF, and add `SKILL.md text eol=lf` to `.gitattributes`',
  }),
  spaceAfterFence: ({ path: file, text }) => {
    const at = { file, start: 3, end: text.search(/[\r\n]/) };
    const message = 'The opening `---` has a space after it';
    return { at, message, help: 'Remove the space', edits: [replace(at, '')] };
  },
  endsAtFence: ({ path: file, text }) => {
    const at = { file, start: text.length, end: text.length };
    const message = 'The closing `---` has no line break after it';
    return { at, message, help: 'Add a line break', edits: [replace(at, lineEnding(text))] };
  },
  noFrontmatter: ({ frontmatter }) => ({
    at: frontmatter,
    message: '`SKILL.md` has no frontmatter, so the skill has no description',
    help: 'Start the file with these four lines: `---`, `name: ...`, `description: ...` and `---`',
  }),
  brokenFence: describeFences,
  unquotedValue: (_, yaml) => describeYaml(yaml, 'Put the whole value in quotes'),
  badYaml: (_, yaml) => describeYaml(yaml, 'Correct the YAML; a value may only need quotes'),
};

const EFFECTS: Record<Outcome, string | undefined> = {
  tolerates: undefined,
  blanks: 'the skill loads without its frontmatter',
  skips: 'the skill is not loaded',
  aborts: 'every skill is discarded, not only this one',
};

/** The severity and effect of a finding whose cause has this outcome. */
export function consequence(outcome: Outcome): Pick<Problem, 'severity' | 'effect'> {
  return { severity: outcome === 'tolerates' ? 'warning' : 'error', effect: EFFECTS[outcome] };
}

/** @param yaml The loader's own reading, if its YAML library differs from ours. */
export function describeQuirk(quirk: Quirk, map: Document, yaml = map.frontmatter): Described {
  return QUIRKS[quirk](map, yaml);
}

/** For a file that is not plain UTF-8. */
export function describeEncoding(file: TextFile): Described {
  const { path, encoding } = file;
  const undecoded = firstUndecoded(file);
  // Saving a file with bytes that could not be decoded would lose them.
  const edits = undecoded < 0 ? [{ kind: 'save-as-utf8', file: path } as const] : [];
  const shared = { at: wholeFile(path), edits };
  if (encoding === 'windows-1252')
    return {
      ...shared,
      subject: 'not UTF-8',
      message: `File is not valid UTF-8: line ${lineOf(file, undecoded)} has bytes of another encoding`,
      help: 'Open it in the encoding that it was written in, such as Windows-1252, and save it as UTF-8',
      foldsByHelp: true,
    };
  const isUtf8 = encoding === 'utf-8';
  return {
    ...shared,
    message: isUtf8 ? 'File starts with a byte order mark (BOM)' : 'File is UTF-16, not UTF-8',
    help: 'Save it as UTF-8 without a byte order mark',
    cause: isUtf8 ? 'bom' : 'utf-16',
    causeHelp: SAVE_ALL,
  };
}

function describeFences({ frontmatter: at, text }: Document): Described {
  if (at.status === 'unclosed') {
    const message = 'The frontmatter is never closed';
    return { at, message, help: 'Add a line of `---` after its last key' };
  }
  if (at.start === 0) {
    const message = 'The frontmatter does not open with exactly `---`';
    return { at, message, help: 'Make its first and last lines three plain hyphens, not indented' };
  }
  const isBlank = text.slice(0, at.start).trim() === '';
  const canMoveUp = isBlank && /^---\s/.test(text.slice(at.start));
  return {
    at,
    message: `The frontmatter is not first: ${isBlank ? 'a blank line' : 'other text'} stands above it`,
    help: 'Make `---` the first line of the file',
    edits: canMoveUp ? [replace({ file: at.file, start: 0, end: at.start }, '')] : [],
  };
}

function describeYaml(yaml: Frontmatter, help: string): Described {
  const { at = yaml, message } = yaml.fault ?? {};
  return { at, message: `The frontmatter is not valid YAML${message ? `: ${message}` : ''}`, help };
}
