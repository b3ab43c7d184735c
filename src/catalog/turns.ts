// What is in the prompt on every turn, before any skill fires.
import type { Audience, Companion, CompanionUse, Harness, Workspace } from '../model/index.js';
import { isWithin, stem, sum, uniqueBy, withUnixLines } from '../util/index.js';

export interface Instruction {
  readonly file: Companion;
  readonly use: CompanionUse;
  readonly tokens: number;
  /** The harness stops reading after `use.mostBytes`, and `tokens` counts only that far. */
  readonly isCut: boolean;
}

/** One harness's prompt in one place. All figures are tokens. */
export interface Turn {
  readonly harness: Harness;
  /** Absent where the harness has instructions and no skills. */
  readonly audience?: Audience;
  /** The folder that the harness is started in. A plugin, a stage or a persona has none. */
  readonly base?: string;
  readonly instructions: readonly Instruction[];
  readonly catalogTokens: number;
  /** The subagents that the model is told of. */
  readonly subagents: readonly { path: string; name: string; description: string }[];
  readonly subagentTokens: number;
  /** All of the above, and the prompt of a stage or persona. */
  readonly tokens: number;
}

type Place = Pick<Turn, 'harness' | 'audience' | 'base'>;

export function turnsOf(workspace: Workspace): Turn[] {
  const { countTokens } = workspace.measures;
  const uses = workspace.companions.flatMap((file) => file.uses.map((use) => ({ file, use })));
  const turnAt = (place: Place): Turn => {
    const { harness, audience } = place;
    const read = uses.filter(({ use }) => use.harness.id === harness.id && reaches(use, place));
    const instructions = uniqueBy(
      read.filter(({ use }) => use.isAlwaysOn),
      ({ file, use }) => (use.skipsCopies ? file.document.text : file),
    ).map(({ file, use }): Instruction => {
      const { text, bytes } = file.document;
      const isCut = bytes > (use.mostBytes ?? Infinity);
      const kept = isCut && Buffer.from(withUnixLines(text)).toString('utf8', 0, use.mostBytes);
      return { file, use, isCut, tokens: kept ? countTokens(kept) : file.document.tokens };
    });
    const listed = new Set(read.filter(({ use }) => use.isListed).map(({ file }) => file));
    const subagents = [...listed].map(listingOf);
    const subagentTokens = sum(subagents, (each) =>
      countTokens(`${each.name}: ${each.description}`),
    );
    const catalogTokens = audience?.catalog.tokens ?? 0;
    const prompt = sum(instructions, ({ tokens }) => tokens) + (audience?.brief?.tokens ?? 0);
    const tokens = catalogTokens + subagentTokens + prompt;
    return { ...place, instructions, catalogTokens, subagents, subagentTokens, tokens };
  };

  const shownByInstructions = new Set(
    uses
      .filter(({ use }) => use.base === '' && !use.isBorrowed && use.isAlwaysOn)
      .flatMap(({ use, file }) => (file.document.bytes > 0 ? use.harness : [])),
  );
  const isInUse = ({ kind, roots, harness }: Audience): boolean =>
    kind !== 'root' ||
    shownByInstructions.has(harness) ||
    roots.some(({ presence }) => presence !== 'unlikely');
  const places = placesOf(workspace.audiences.filter(isInUse));
  // Where no program has skills at the project's top, only its instructions can show one.
  const withoutSkills = places.some(({ base }) => base === '') ? [] : [...shownByInstructions];
  return [...withoutSkills.map((harness) => ({ harness, base: '' })), ...places].map(turnAt);
}

function placesOf(audiences: readonly Audience[]): Place[] {
  const readByMore = new Set(
    audiences.filter(({ harness }) => harness.kind !== 'standard').map(({ name }) => name),
  );
  // A standard has no prompt. It stands in only for a folder that no known harness reads.
  return audiences
    .filter(({ harness, name }) => harness.kind !== 'standard' || !readByMore.has(name))
    .map((audience) => {
      const { harness, kind, roots } = audience;
      const own = roots.find(({ layer }) => layer === 'project');
      const base = own?.conventional ? own.base : '';
      return { harness, audience, ...(kind === 'root' && harness.kind === 'program' && { base }) };
    });
}

/** A harness that is started in a subfolder also reads the instructions of the folders above. */
function reaches({ layer, base }: CompanionUse, place: Place): boolean {
  if (layer === 'plugin')
    return place.audience?.roots.some((root) => root.plugin?.dir === base) ?? false;
  return place.base !== undefined && (layer === 'user' || isWithin(base, place.base));
}

function listingOf({ path, document: { frontmatter } }: Companion): Turn['subagents'][number] {
  const fields = frontmatter.repaired ?? frontmatter;
  const description = fields.string('description')?.value ?? '';
  return { path, name: fields.string('name')?.value ?? stem(path), description };
}
