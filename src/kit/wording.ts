// What the words around a path say about it. The cues are English.
import type { Document, Mention } from './document.js';

const CUE =
  /^\s*[→➜👉]|\b(?:see|read|load|open|consult|refer|follow|(?:documented|described|defined|listed|detailed|explained|covered) (?:in|at))\b/iu;
/** Words that take a file which is already there. */
const USING =
  /\b(?:run|execute|use|using|check|review|apply|(?<!the )following|per|from|according to|based on|copy)\b/i;
const RESOURCE_HEADING =
  /\b(?:resources?|references?|scripts?|assets?|templates?|files|see also|further reading|related)\b/i;
const EXAMPLE =
  /\be\.g\b|\bfor (?:example|instance)\b|\bsuch as\b|\bexamples?\W{0,3}:|\blike\W*$|[❌✗]|\b(?:bad|wrong|incorrect)\W{0,3}:/i;
const MAKING =
  /\b(?:creat(?:e[sd]?|ing)|writ(?:e|es|ing|ten)|generat(?:e[sd]?|ing)|sav(?:e[sd]?|ing)|outputs?|produc(?:e[sd]?|ing)|add(?:s|ed|ing)?|stor(?:e[sd]?|ing)|cop(?:y|ies|ied|ying)|remov(?:e[sd]?|ing)|delet(?:e[sd]?|ing)|mov(?:e[sd]?|ing)|renam(?:e[sd]?|ing)|emits?|place[sd]?|put|split|extract(?:ed)?)\b/i;
const MAKING_LIST =
  /\b(?:creat(?:e[sd]?|ing)|generat(?:e[sd]?|ing)|outputs?|produces?|deliverables?)\b/i;
const PRESENCE = '(?:exists?|present|available|missing|absent|found)';
/** "If it exists" is about the file. "If the tool is missing" is not. */
const GUARD = new RegExp(
  String.raw`\b(?:if|when|where|unless)(?: (?:it|they|one|any|(?:the|this|these|that) files?))?(?:['’]s| is| are| do| does)?(?:n['’]t| not| already)? ${PRESENCE}\b|\(optional\)`,
  'i',
);
const IS_GONE = /^[^,]{0,80}(?:\bnot|n['’]t|\bno longer) exist/i;
const OPEN_CONDITION = /\b(?:if|when|whether|unless)\b[^,]*$/i;
const CLOSES_ON_PRESENCE = new RegExp(String.raw`^[^,]{0,80}\b${PRESENCE}\b`, 'i');
/** What follows is the source of the thing being made. */
const MEANS = /\b(?:using|based on|according to)\b/i;
const ANOTHER_OWNER =
  /(?:['’]s|(?<!\b(?:this|the) )\bskill|\b(?:their|its|your)(?: own)?)[\s`*:(]*$/i;
/** The items before this one in "X's `a`, `b` and ". */
const EARLIER_ITEMS = /(?:`[^`]+`(?:,|,? and|,? or) )+`?$/;
const PLACEHOLDER =
  /[*<>{}$\]%|]|\.\.\.|…|(?:^|[/_.-])(?:foo|bar|baz|x{3,}|n{3,}|yyyy|your|my|name|filename)(?:$|[/_.-])|(?:^|\/)path\/to\//i;
const OWNED_NAME = /(?:^|\/)(?:[Yy]our|[Mm]y)[A-Z]/;

/** The reader is sent to it: "see X", or X heads an entry in a list of resources. */
export function isCued({ context }: Mention): boolean {
  return (
    CUE.test(context.before) ||
    (context.leadsItem &&
      RESOURCE_HEADING.test(`${context.heading} ${withoutCode(context.leadIn)}`))
  );
}

/** "Run X", "copy X": weaker than a cue, since the same is said of the user's files. */
export function isPutToUse({ context }: Mention): boolean {
  const words = context.before.split(USING);
  return words.length > 1 && !/\w/.test(words.at(-1) ?? '');
}

/** A folder's name inside a path is not a word of the sentence. */
function withoutCode(text: string): string {
  return text.replace(/`[^`]*[^`/]`/g, '');
}

export function isExample({ context }: Mention): boolean {
  return EXAMPLE.test(context.before) || EXAMPLE.test(context.leadIn);
}

/** The reader is told to make, move or remove it, so it need not exist yet. */
export function isToBeMade(mention: Mention): boolean {
  if (isPutToUse(mention)) return false;
  const { context } = mention;
  // In "to add a page, see X" the later verb governs the path.
  const governing = context.before.split(CUE).at(-1)?.split(MEANS).at(-1) ?? '';
  const isSentThere = governing.length < context.before.length;
  return MAKING.test(governing) || (!isSentThere && MAKING_LIST.test(context.leadIn));
}

/** The text allows that it may be absent. */
export function isGuarded({ context: { before, after, leadIn } }: Mention): boolean {
  return (
    [before, after, leadIn].some((words) => GUARD.test(words)) ||
    IS_GONE.test(after) ||
    (OPEN_CONDITION.test(before) && CLOSES_ON_PRESENCE.test(after))
  );
}

/** It is said to be someone else's: "the pdf skill's X". */
export function isAnotherOwners({ context }: Mention): boolean {
  const before = context.before.replace(EARLIER_ITEMS, '');
  return ANOTHER_OWNER.test(before) && !/\b(?:this|the) skill['’]s[\s`*]*$/i.test(before);
}

/** A pattern or stand-in, not the name of one file. */
export function isPlaceholderPath(path: string): boolean {
  return PLACEHOLDER.test(path) || OWNED_NAME.test(path);
}

/** A file whose paths describe what it will become, or what it is a sample of. */
export function isTemplateFile(nameInSkill: string): boolean {
  return /template|sample|example|expected|fixture/i.test(nameInSkill);
}

/** A record of the past, whose paths need not hold today. */
export function isHistoryFile(nameInSkill: string): boolean {
  return /(?:^|\/)(?:changelog|history|benchmark)\.[a-z]+$/i.test(nameInSkill);
}

export function isCommentedOut({ region, start }: Mention, { text }: Document): boolean {
  if (region.kind !== 'html') return false;
  const before = text.slice(region.start, start);
  return before.lastIndexOf('<!--') > before.lastIndexOf('-->');
}
