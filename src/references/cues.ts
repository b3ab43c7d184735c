// What the words around a path say about it. The words themselves are in `cue-words.ts`.
import type { Document, LinkReference, Mention, MentionContext } from '../model/index.js';
import { contextAt } from '../parse/markdown/context.js';
import { followsRunner } from './commands.js';
import * as words from './cue-words.js';

/** How far above a cell its table's head is looked for. */
const TABLE_REACH = 8000;

/** Whether the reader is sent to the file: "see X", or X heads an entry in a list of resources. */
export function isCued({ context }: Mention): boolean {
  return (
    words.SENDING.test(context.before) ||
    words.LOCATING.test(context.before) ||
    (context.leadsItem &&
      words.RESOURCE_HEADING.test(`${context.heading} ${withoutCode(context.leadIn)}`))
  );
}

/** "Run X", "copy X": weaker than a cue, since the same is said of the user's files. */
export function isPutToUse({ context }: Mention): boolean {
  const parts = context.before.split(words.USING);
  return parts.length > 1 && words.APPOSITION.test(parts.at(-1) ?? '');
}

/** Whether the reader is told to read or use the file, in either of those ways. */
export function isCalledFor(mention: Mention): boolean {
  return isCued(mention) || isPutToUse(mention);
}

/** A folder's name inside a path is not a word of the sentence. */
function withoutCode(text: string): string {
  return text.replace(/`[^`]*[^`/]`/g, '');
}

/** Whether the path is given as an example: "such as X", "Bad: X". */
export function isExample({ context: { before, leadIn } }: Mention): boolean {
  const unfinished = before.replace(words.FINISHED_EXAMPLE, '');
  return words.EXAMPLE.test(unfinished) || words.EXAMPLE.test(leadIn);
}

/** Whether the reader is told to make, move or remove the file, so that it need not exist yet. */
export function isToBeMade(mention: Mention): boolean {
  const { before, leadIn } = mention.context;
  if (isPutToUse(mention) || isInlineRun(mention)) return false;
  // In "to add a page, see X" the later verb governs the path.
  const governing = before.split(words.SENDING).at(-1)?.split(words.MEANS).at(-1) ?? '';
  const isSentThere = governing.length < before.length;
  return (
    words.MAKING.test(governing.replace(words.NAME_OF_TASK, '')) ||
    (!isSentThere && words.LIST_OF_PRODUCTS.test(leadIn))
  );
}

/** Whether the text does not claim that the file is there: it is an example, or is to be made. */
export function isHypothetical(mention: Mention): boolean {
  return isExample(mention) || isToBeMade(mention);
}

/** A runner counts only in inline code: in running text, `source` and `node` are ordinary words. */
function isInlineRun(mention: Mention): boolean {
  return followsRunner(mention) && /`[^`]+$/.test(mention.context.before);
}

/** Whether the text allows that the file may be absent: "if it exists", "(coming soon)". */
export function isGuarded({ context }: Mention): boolean {
  const { before, after, leadIn } = context;
  return (
    [before, after, leadIn, context.heading].some((text) => words.IF_PRESENT.test(text)) ||
    words.DOES_NOT_EXIST.test(after) ||
    isOnItsWay(context) ||
    (words.OPEN_CONDITION.test(before) && words.CLOSES_ON_PRESENCE.test(after))
  );
}

function isOnItsWay({ before, after, leadIn, heading }: MentionContext): boolean {
  // What is said of the next file named is not said of this one.
  const [ownWords = ''] = after.split(words.NEXT_FILE);
  return (
    words.ON_ITS_WAY.test(ownWords) ||
    [before, leadIn, heading].some((text) =>
      words.LIST_OF_PLANS.test(text.replace(/^\s*[-*+] /, '')),
    )
  );
}

/** Whether the text expects nothing to be there: it calls the thing optional or gone, or is a comment. */
export function allowsAbsence(mention: Mention, document: Document): boolean {
  return (
    isGuarded(mention) || isSaidToBeGone(mention, document) || isCommentedOut(mention, document)
  );
}

/** Whether the text itself says that the path is gone, or gives it as an old place: "X was removed". */
export function isSaidToBeGone(mention: Mention, { text }: Document): boolean {
  const { before, after, leadIn, heading } = mention.context;
  const labels = [leadIn, heading, columnHead(text, mention.start)];
  return (
    words.GONE_BEFORE.test(before) ||
    words.GONE_AFTER.test(after) ||
    labels.some((label) => words.LABEL_OF_THE_PAST.test(label))
  );
}

/** The head of the column that a place stands in, or '' outside a table. */
function columnHead(text: string, offset: number): string {
  const lines = text.slice(Math.max(0, offset - TABLE_REACH), offset).split('\n');
  const head = lines[lines.findLastIndex((line) => !line.trimStart().startsWith('|')) + 1];
  return head?.split('|')[(lines.at(-1) ?? '').split('|').length - 1] ?? '';
}

/** Whether the file itself is written: "save the plan to X", but not "add a route to X". */
export function isOutput({ context }: Mention): boolean {
  return words.OUTPUT_BEFORE.test(context.before);
}

/** Whether a link leads to a file that is said to be yet to come. */
export function isAnnounced({ link, document }: LinkReference): boolean {
  return isOnItsWay(contextAt(document, link));
}

/** "Run X from this skill", "the bundled X". */
export function isSaidToBeBundled({ context: { before, after } }: Mention): boolean {
  return words.BUNDLED_BEFORE.test(before) || words.BUNDLED_AFTER.test(after);
}

/** Whether the file is said to be someone else's: "the pdf skill's X". */
export function isAnotherOwners({ context }: Mention): boolean {
  const before = context.before.replace(words.EARLIER_ITEMS, '');
  return words.ANOTHER_OWNER.test(before) && !words.THIS_SKILLS.test(before);
}

/** Whether a path is a pattern or a stand-in, and not the name of one file. */
export function isPlaceholderPath(path: string): boolean {
  return isPlaceholderFragment(path) || words.STAND_IN.test(path) || words.OWNED_NAME.test(path);
}

/** Headings are ordinary words, "Your first run" among them, so only symbols mark a stand-in. */
export function isPlaceholderFragment(fragment: string): boolean {
  return /[*<>{}$\]%|]|\.\.\.|…/.test(fragment);
}

/** Whether a file's paths describe what it will become, or what it is a sample of. */
export function isTemplateFile(nameInSkill: string): boolean {
  // `examples.md` is a page about samples, which it keeps in fences.
  return /template|sample|example(?!s\.md$)|expected|fixture/i.test(nameInSkill);
}

/** Whether a file is a record of the past, whose paths need not hold today. */
export function isHistoryFile(nameInSkill: string): boolean {
  return /(?:^|\/)(?:changelog|history|benchmark)\.[a-z]+$/i.test(nameInSkill);
}

export function isCommentedOut({ region, start }: Mention, { text }: Document): boolean {
  if (region.kind !== 'html') return false;
  const before = text.slice(region.start, start);
  return before.lastIndexOf('<!--') > before.lastIndexOf('-->');
}
