import { codePoints, quote } from '../util/index.js';

/** What a harness accepts as a skill's name. An empty grammar accepts any. */
export interface NameGrammar {
  readonly pattern?: RegExp;
  /** The pattern in words. */
  readonly allows?: string;
  readonly maxLength?: number;
  /** No name may contain one. */
  readonly reservedWords?: readonly string[];
  /** The harness's own slash commands, which hide a skill of that name. */
  readonly commands?: readonly string[];
}

/** The Agent Skills specification's grammar. */
export const PORTABLE_NAMES: NameGrammar = {
  pattern: /^(?!-)(?!.*--)[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}-]+(?<!-)$/u,
  allows: 'lower-case letters, digits and single inner hyphens',
  maxLength: 64,
};

/** Why a name is not allowed, worded to follow it. */
export function nameFault(grammar: NameGrammar, name: string): string | undefined {
  const { pattern, allows = '', maxLength = Infinity, reservedWords = [], commands = [] } = grammar;
  const normal = name.trim().normalize('NFKC');
  const lower = normal.toLowerCase();
  const word = reservedWords.find((each) => lower.includes(each));
  if (codePoints(normal) > maxLength)
    return `is ${codePoints(normal)} characters, over the limit of ${maxLength}`;
  if (pattern && !pattern.test(normal)) return `may hold only ${allows}`;
  if (word) return `holds the reserved word ${quote(word)}`;
  return commands.includes(lower)
    ? `is taken by the command ${quote(`/${lower}`)}, so only ${quote(`$${lower}`)} reaches the skill`
    : undefined;
}
