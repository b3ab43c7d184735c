// The edits that would take most out of every prompt. Whether one is wise is for the reader to judge.
import { subsectionsOf } from '../../analysis/index.js';
import type { Instruction, Turn } from '../../catalog/turns.js';
import { shellWord } from '../../kit/index.js';
import type { CatalogEntry, Document, Section, TokenCounter } from '../../model/index.js';
import {
  type Display,
  groupBy,
  largestFirst,
  stem,
  toKebabCase,
  uniqueBy,
} from '../../util/index.js';
import type { Saving } from './report.js';

const EDITS_PER_HARNESS = 3;
/** In tokens: about what a new skill's catalog entry and the line that points to it cost. */
const COST_OF_A_SKILL = 60;
/** In tokens. A smaller saving is not worth an edit. */
const LEAST_SAVING = 20;
/** In characters: two lines, which is enough to say what a skill does and when to use it. */
const SHORT_DESCRIPTION = 200;
/** A heading by which the author says that a section must hold on every turn. */
const INSISTENT = /\b(?:critical|important|mandatory|must|never|always)\b/i;

type Proposal = Omit<Saving, 'profiles'>;
type Described = Turn['subagents'][number];

interface Tools {
  readonly countTokens: TokenCounter;
  readonly display: Display;
}

export function savingsOf(turns: readonly Turn[], tools: Tools): Saving[] {
  const keyOf = ({ path, edit, command }: Proposal): string => command ?? `${path} ${edit}`;
  const shortening = ({ path, name, description }: Described): Proposal => ({
    tokens: tools.countTokens(description.slice(SHORT_DESCRIPTION)),
    path: tools.display(path),
    edit: `Shorten the description of "${name}"`,
  });
  const offered = [...groupBy(turns, ({ harness }) => harness.id)].flatMap(([profile, own]) => {
    const edits = own.flatMap(({ instructions, audience, subagents }) => [
      ...instructions.flatMap((instruction) => movesOutOf(instruction, tools)),
      ...[...(audience?.catalog.entries ?? []).flatMap(asShown), ...subagents].map(shortening),
    ]);
    const worthwhile = uniqueBy(edits, keyOf).filter(({ tokens }) => tokens >= LEAST_SAVING);
    const ranked = largestFirst(worthwhile, ({ tokens }) => tokens);
    return ranked.map((edit, rank) => ({ edit, profile, rank }));
  });
  const best = [...groupBy(offered, ({ edit }) => keyOf(edit)).values()]
    .filter((same) => same.some(({ rank }) => rank < EDITS_PER_HARNESS))
    .map((same) => ({ ...same[0].edit, profiles: same.map(({ profile }) => profile) }));
  return largestFirst(best, ({ tokens }) => tokens);
}

/** Each main section of an instruction file could be a skill. So could a whole rule or import. */
function movesOutOf(
  { file, use, tokens }: Instruction,
  { countTokens, display }: Tools,
): Proposal[] {
  if (use.layer === 'user') return [];
  const { document, kind } = file;
  const path = display(file.path);
  const move = (what: string, size: number, title: string, from: string): Proposal => {
    const name = /^[a-z\d-]{1,64}$/.exec(toKebabCase(title))?.[0] ?? 'NAME';
    const command = `skills new ${name} --from ${shellWord(from)}`;
    return { tokens: size - COST_OF_A_SKILL, path, edit: `Make a skill of ${what}`, command };
  };
  if (kind === 'instructions')
    return topicsOf(document)
      .filter(({ title }) => !INSISTENT.test(title))
      .map(({ title, slug, start, end }) =>
        move(`"${title}"`, countTokens(document.text.slice(start, end)), title, `${path}#${slug}`),
      );
  return /\.mdc?$/.test(path)
    ? [move(path, tokens, stem(path), path)]
    : [{ tokens, path, edit: `Link to ${path} in place of importing it with @` }];
}

/** The outermost sections. A level-1 heading that stands alone, or has subsections, is a title. */
function topicsOf({ sections, text }: Document): Section[] {
  const outermost = subsectionsOf({ start: -1, end: text.length }, sections);
  return outermost.flatMap((section) => {
    const parts = subsectionsOf(section, sections);
    return section.depth === 1 && (parts.length > 0 || outermost.length === 1) ? parts : section;
  });
}

/** A harness may show less than the whole description. An installed skill's is not ours to edit. */
function asShown({ member: { source, listing }, text }: CatalogEntry): Described[] {
  if (!source || source.origin === 'installed') return [];
  const description = listing.description.slice(0, text.length - listing.name.length);
  return [{ path: source.path, name: listing.name, description }];
}
