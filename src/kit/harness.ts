import type { Document } from './document.js';
import type { Skill } from './model.js';
import type { NameGrammar } from './names.js';
import type { Span } from './span.js';

/** Ways in which a Map departs from plain UTF-8 with valid YAML frontmatter. */
export type Quirk =
  | 'bom'
  | 'crlf'
  | 'notUtf8'
  | 'spaceAfterFence'
  | 'endsAtFence'
  | 'noFrontmatter'
  | 'brokenFence'
  | 'unquotedValue'
  | 'badYaml';

/**
 * What a loader does about it: reads the file as meant, loads the skill without its frontmatter,
 * skips the skill, or gives up on all skills.
 */
export type Outcome = 'tolerates' | 'blanks' | 'skips' | 'aborts';

/** The facts about a harness that rules may use. */
export interface Harness {
  /** The profile's id. */
  readonly id: string;
  readonly outcomes: Readonly<Record<Quirk, Outcome>>;
  /** Where the loader takes a skill's name from. */
  readonly namedBy: 'frontmatter' | 'folder';
  readonly names: NameGrammar;
  /** The function through which one skill loads another, such as `load_skill`. */
  readonly loadCall?: string;
  /** Frontmatter keys that mean something to it. */
  readonly keys: readonly string[];
  /** Names with equal keys are one name to the loader. */
  nameKey(name: string): string;
}

/** A skill as its loader understands it. */
export interface Listing {
  readonly name: string;
  readonly description: string;
  /** Loaded, but left out of the catalog. */
  readonly hidden?: boolean;
  readonly category?: string;
  readonly args?: readonly Argument[];
}

export interface Argument {
  readonly name: string;
  readonly help: string;
  readonly at: Span;
}

/** Text that a harness replaces or runs when it stands in a Map. */
export interface Placeholder extends Span {
  readonly text: string;
  /** `inert` text only looks like a placeholder. An `undeclared` one is filled only if supplied. */
  readonly kind:
    'all-arguments' | 'position' | 'argument' | 'undeclared' | 'variable' | 'command' | 'inert';
  /** The argument, position or variable that it names, or the command. */
  readonly name: string;
}

/** A place or shape that a loader skips or refuses. */
export interface Refusal {
  readonly at: Span;
  readonly message: string;
  readonly help: string;
  readonly outcome: Exclude<Outcome, 'blanks'>;
  /** Inferred or undocumented, or very likely intended, so only a warning. */
  readonly doubtful?: boolean;
  /** Names the cause, where loaders word one cause differently. */
  readonly subject?: string;
}

export function isSameName(harness: Harness, a: string, b: string): boolean {
  return harness.nameKey(a) === harness.nameKey(b);
}

/** By its name or its folder's. Where the two differ, that is the skill's finding and not the caller's. */
export function goesBy(skill: Skill, text: string, harness = skill.harness): boolean {
  return isSameName(harness, skill.name, text) || isSameName(harness, skill.dirName, text);
}

const HAS_QUIRK: Record<Quirk, (map: Document) => boolean> = {
  bom: ({ bom, encoding }) => bom && encoding === 'utf-8',
  notUtf8: ({ encoding }) => encoding !== 'utf-8',
  crlf: ({ text, bodyStart }) => text.slice(0, bodyStart).includes('\r'),
  spaceAfterFence: ({ text, bodyStart }) => bodyStart > 0 && /^---[ \t]/.test(text),
  endsAtFence: ({ text, bodyStart }) => bodyStart > 0 && !/[\r\n]/.test(text.charAt(bodyStart - 1)),
  noFrontmatter: ({ frontmatter }) => frontmatter.status === 'absent',
  brokenFence: ({ frontmatter }) =>
    frontmatter.status === 'unclosed' || frontmatter.status === 'misplaced',
  unquotedValue: ({ frontmatter }) => frontmatter.repaired !== undefined,
  badYaml: ({ frontmatter }) => frontmatter.status === 'invalid' && !frontmatter.repaired,
};

export function quirksOf(map: Document): Quirk[] {
  return (Object.keys(HAS_QUIRK) as Quirk[]).filter((quirk) => HAS_QUIRK[quirk](map));
}

const EFFECTS: Record<Outcome, string | undefined> = {
  tolerates: undefined,
  blanks: 'the skill loads without its frontmatter',
  skips: 'the skill is not loaded',
  aborts: 'every skill is discarded, not only this one',
};

/** The severity and effect of a finding whose cause has this outcome. */
export function consequence(outcome: Outcome): { severity: 'error' | 'warning'; effect?: string } {
  return { severity: outcome === 'tolerates' ? 'warning' : 'error', effect: EFFECTS[outcome] };
}

/** The skill's folder, or its file if it is flat. */
export function homeOf({ flat, path, dir }: Skill): string {
  return flat ? path : dir;
}

/** In code, or in capitals, an undeclared name is more likely a shell variable. */
export function isUndeclaredArgument(
  { kind, name, start }: Placeholder,
  document: Document,
): boolean {
  return kind === 'undeclared' && /[a-z]/.test(name) && document.regionAt(start).kind === 'prose';
}
