// A description also says what its skill is not for. Those words must attract no request.

const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。！？])/u;
const BRACKETED = /\([^()]*\)/g;

/** "Do not use" gives an order only at the start of a clause: not in "when hooks do not trigger". */
const CLAUSE_START = String.raw`(?<=^|[^\w\s]\s{0,3}|\n|\b(?:but|and|so|it|skill) )`;
const NEGATION = String.raw`(?:(?:do|does|should|must) not|(?:do|does|should)n['’]t|never|not to|avoid)`;
const USE = String.raw`(?:us(?:e|ed|ing)|trigger(?:ed)?|invoked?|activated?|apply|load|fire|call|run|cover|handle)`;
/** Opens the part of a sentence that says what the skill is not for. */
const DISCLAIMER = new RegExp(
  [
    String.raw`\b${CLAUSE_START}(?:${NEGATION}(?: be)? ${USE}|skip (?:for|when|if))\b`,
    String.raw`\b(?:do not|don['’]t) use (?:for|when|this)\b`,
    String.raw`\bnot (?:for|intended|meant|when)\b`,
  ].join('|'),
  'i',
);
/** Ends a disclaimer before its sentence does. */
const NEW_CLAIM = /[;\n][^\S\n]*(?=(?:use|trigger)(?: it| this| this skill| only)? when\b)/i;
/** Captures the name in "use NAME", "see the NAME skill" or "that is NAME". */
const REFERRAL =
  /(?:\b(?:use|see|prefer|try|that['’]s|that is|(?:defer|route|belong|go|hand)\w* to)\s|→|->)\s*(?:the )?(?=([`/$]?)(?:[\w-]+:)?([\w-]+)( skill| instead|[.)]?$)?)/gi;

/**
 * The passages of a description that say what the skill is for.
 * @param isRival Whether a name is that of another skill in the catalog.
 */
export function claimsOf(description: string, isRival: (name: string) => boolean): string[] {
  // A name of one plain word, such as `pdf`, may be meant as that word.
  const refersToRival = (text: string): boolean =>
    [...text.matchAll(REFERRAL)].some(
      ([, mark, name = '', ending]) =>
        isRival(name) && (mark !== '' || name.includes('-') || ending !== undefined),
    );

  return description
    .split(SENTENCE_END)
    .flatMap((sentence) => sentence.split(NEW_CLAIM))
    .map((sentence) =>
      sentence.replace(BRACKETED, (aside) =>
        DISCLAIMER.test(aside) || refersToRival(aside) ? '' : aside,
      ),
    )
    .flatMap((sentence) => sentence.slice(0, DISCLAIMER.exec(sentence)?.index).split(';'))
    .filter((clause) => clause.trim() !== '' && !refersToRival(clause));
}
