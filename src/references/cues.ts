// What the words around a path say about it. The cues are English, but for the Chinese for "see".
import type { Document, LinkReference, Mention, MentionContext, Skill } from '../model/index.js';
import { contextAt } from '../parse/markdown/context.js';
import { followsRunner } from './commands.js';

const CUE =
  /^\s*[→➜👉]|\b(?:see|read|load|open|consult|refer|follow|by (?:reading|consulting|following)|look (?:at|in)|(?:documented|described|defined|listed|detailed|explained|covered) (?:in|at))\b/iu;
/** "The list is in X". */
const LOCATED = /\b(?:is|are|lives?) (?:in|at)[\s`*]*$/i;
const CUE_IN_CHINESE = /(?:[参參详詳请請][见見]|[参參][阅閱考]|[阅閱][读讀]|查看)[\s`*:：]*$/;
/** Words that take a file which is already there. */
const USING =
  /\b(?:run|running|execute|call|invoke|use|using|against|check|review|apply|(?<!the )following|per|from|according to|based on|copy|fill (?:in|out))\b/i;
/** What may stand between such a word and its path: "run the bundled script X". */
const APPOSITION =
  /^\W*(?:the (?:[\w-]+ ){0,2}(?:script|helper|template|checklist|guide|schema|config)(?: at| in)?\W*)?$/i;
const RESOURCE_HEADING =
  /\b(?:resources?|references?|scripts?|assets?|templates?|files|see also|further reading|related)\b/i;
const EXAMPLE =
  /\be\.g\b|\bfor (?:example|instance)\b|\bsuch as\b|\bexamples?\W{0,3}:|\blike\W*$|[❌✗]|\b(?:bad|wrong|incorrect)\W{0,3}:/i;
/** In "for errors such as timeouts, see X" and "for clouds (e.g. AWS), see X" the example is over. */
const FINISHED_EXAMPLE =
  /\([^()`]*\)|(?:\b(?:such as|for example) [\w -]+,|\bexamples\W{0,3}:\W{0,2})(?= (?:see|read|consult|refer)\b)/gi;
const MAKING =
  /\b(?:creat(?:e[sd]?|ing)|writ(?:e|es|ing|ten)|generat(?:e[sd]?|ing)|sav(?:e[sd]?|ing)|outputs?(?! (?:formats?|schemas?|templates?|style))|produc(?:e[sd]?|ing)|add(?:s|ed|ing)?|stor(?:e[sd]?|ing)|cop(?:y|ies|ied|ying)|remov(?:e[sd]?|ing)|delet(?:e[sd]?|ing)|mov(?:e[sd]?|ing)|renam(?:e[sd]?|ing)|emits?|place[sd]?|put|split|extract(?:ed)?)\b/i;
/** In a router's "| Create a form | X |" and "Creating forms: X", the verb only names a task. */
const TASK =
  /\| *[*\w]+ [^|]+(?=\|[\s`*]*$)|^[\s>*+-]*[A-Z]\w+ing [\w -]+\**(?::|\s[-–—])(?=[\s`*]*$)/;
const MAKING_LIST =
  /\b(?:creat(?:e[sd]?|ing)|generat(?:e[sd]?|ing)|outputs?|produces?|deliverables?)\b/i;
const PRESENCE = '(?:exists?|present|available|missing|absent|found)';
/** "If it exists" is about the file. "If the tool is missing" is not. */
const GUARD = new RegExp(
  String.raw`\b(?:if|when|where|unless)(?: (?:it|they|one|any|(?:the|this|these|that) files?))?(?:['’]s| is| are| do| does)?(?:n['’]t| not| already)? ${PRESENCE}\b(?! an? )|\(optional\)`,
  'i',
);
const IS_GONE = /^[^,]{0,80}(?:\bnot|n['’]t|\bno longer) exist/i;
/** "(coming soon)", "— planned", "is not yet written". */
const ON_ITS_WAY =
  /\b(?:coming (?:soon|later|in\b)|to be (?:added|written|created|implemented)|not yet (?:written|added|created|implemented|available)|forthcoming)|(?:[([|]|[-–—:] |\bis )[\s*_]*(?:planned|todo|tbd|wip|upcoming|future|to come|in progress)\b(?! [a-z]{3})|即将推出|待补充/i;
const LIST_OF_PLANS =
  /^[#\s*_]*(?:coming soon|planned|upcoming|future (?:work|enhancements?|additions?|resources|references|scripts))\b|\((?:coming soon|planned)\)/i;
const OPEN_CONDITION = /\b(?:if|when|whether|unless)\b[^,]*$/i;
const CLOSES_ON_PRESENCE = new RegExp(String.raw`^[^,]{0,80}\b${PRESENCE}\b`, 'i');
/** What follows is the source of the thing being made. */
const MEANS = /\b(?:using|based on|according to)\b/i;
const ANOTHER_OWNER =
  /(?:['’]s|(?<!\b(?:this|the) )\bskill|\b(?:their|its|your)(?: own)?)[\s`*:(]*$/i;
/** The items before this one in "X's `a`, `b` and ". */
const EARLIER_ITEMS = /(?:`[^`]+`(?:,|,? and|,? or) )+`?$/;
const PATTERN = /[*<>{}$\]%|]|\.\.\.|…/;
const PLACEHOLDER = /(?:^|[/_.-])(?:foo|baz|x{3,}|n{3,}|yyyy|your)(?:$|[/_.-])|(?:^|\/)path\/to\//i;
/** Words of real names too: `my-file.md` and `topic-name.md` stand in, `my-notes.md` and `bar-chart.md` do not. */
const GENERIC_NAME =
  /(?:^|\/)(?:bar|(?:[\w-]*[_-]|file)?name|my[_-](?:[\w-]*[_-])?(?:skill|plugin|agent|command|file|folder|dir|doc|page|image|script|template|reference|topic|app|project|repo|feature|component|module|tool|util(?:ity)?|service|class|function|package|block))(?:$|[/.])/i;
const OWNED_NAME = /(?:^|\/)(?:[Yy]our|[Mm]y)[A-Z]/;

/** The reader is sent to it: "see X", or X heads an entry in a list of resources. */
export function isCued({ context }: Mention): boolean {
  return (
    CUE.test(context.before) ||
    LOCATED.test(context.before) ||
    CUE_IN_CHINESE.test(context.before) ||
    (context.leadsItem &&
      RESOURCE_HEADING.test(`${context.heading} ${withoutCode(context.leadIn)}`))
  );
}

/** "Run X", "copy X": weaker than a cue, since the same is said of the user's files. */
export function isPutToUse({ context }: Mention): boolean {
  const words = context.before.split(USING);
  return words.length > 1 && APPOSITION.test(words.at(-1) ?? '');
}

/** A folder's name inside a path is not a word of the sentence. */
function withoutCode(text: string): string {
  return text.replace(/`[^`]*[^`/]`/g, '');
}

export function isExample({ context }: Mention): boolean {
  return EXAMPLE.test(context.before.replace(FINISHED_EXAMPLE, '')) || EXAMPLE.test(context.leadIn);
}

/** The reader is told to make, move or remove it, so it need not exist yet. */
export function isToBeMade(mention: Mention): boolean {
  const { context } = mention;
  if (isPutToUse(mention) || isInlineRun(mention)) return false;
  // In "to add a page, see X" the later verb governs the path.
  const governing = context.before.split(CUE).at(-1)?.split(MEANS).at(-1) ?? '';
  const isSentThere = governing.length < context.before.length;
  return (
    MAKING.test(governing.replace(TASK, '')) || (!isSentThere && MAKING_LIST.test(context.leadIn))
  );
}

/** In running text, `source` and `node` are ordinary words. */
function isInlineRun(mention: Mention): boolean {
  return followsRunner(mention) && /`[^`]+$/.test(mention.context.before);
}

/** The text allows that it may be absent. */
export function isGuarded({ context }: Mention): boolean {
  const { before, after, leadIn } = context;
  return (
    [before, after, leadIn].some((words) => GUARD.test(words)) ||
    IS_GONE.test(after) ||
    isOnItsWay(context) ||
    (OPEN_CONDITION.test(before) && CLOSES_ON_PRESENCE.test(after))
  );
}

/** The text says that it is yet to come. What is said of the next file named is not said of this one. */
function isOnItsWay({ before, after, leadIn, heading }: MentionContext): boolean {
  const [own = ''] = after.split(/\]\(|\w\/[\w.-]+\.\w|`[\w-]+\.\w+`/);
  return (
    ON_ITS_WAY.test(own) ||
    [before, leadIn, heading].some((words) => LIST_OF_PLANS.test(words.replace(/^\s*[-*+] /, '')))
  );
}

/** A link to a file that is said to be yet to come. */
export function isAnnounced({ link, document }: LinkReference): boolean {
  return isOnItsWay(contextAt(document, link));
}

/** "Run X from this skill", "the bundled X". */
export function isSaidToBeBundled({ context: { before, after } }: Mention): boolean {
  return (
    /\b(?:bundled|this skill['’]s)(?: [\w-]+){0,2}[\s`*:(]*$/i.test(before) ||
    /^[^`]{0,60}`?[\s*(,]*(?:from|in|inside|bundled (?:with|in)|(?:that |which )?ships with|relative to) (?:this|the) skill\b/i.test(
      after,
    )
  );
}

/** It is said to be someone else's: "the pdf skill's X". */
export function isAnotherOwners({ context }: Mention): boolean {
  const before = context.before.replace(EARLIER_ITEMS, '');
  return ANOTHER_OWNER.test(before) && !/\b(?:this|the) skill['’]s[\s`*]*$/i.test(before);
}

/** A pattern or stand-in, not the name of one file. */
export function isPlaceholderPath(path: string): boolean {
  return [PATTERN, PLACEHOLDER, GENERIC_NAME, OWNED_NAME].some((pattern) => pattern.test(path));
}

/** Headings are ordinary words, "Your first run" among them, so only symbols mark a stand-in. */
export function isPlaceholderFragment(fragment: string): boolean {
  return PATTERN.test(fragment);
}

/** A file whose paths describe what it will become, or what it is a sample of. */
export function isTemplateFile(nameInSkill: string): boolean {
  // `examples.md` is a page about samples, which it keeps in fences.
  return /template|sample|example(?!s\.md$)|expected|fixture/i.test(nameInSkill);
}

/** A record of the past, whose paths need not hold today. */
export function isHistoryFile(nameInSkill: string): boolean {
  return /(?:^|\/)(?:changelog|history|benchmark)\.[a-z]+$/i.test(nameInSkill);
}

/** The agent reads it: it is the Map, or the Map leads to it, and it is not a page for people. */
export function isInstruction({ path }: Document, skill: Skill): boolean {
  return (
    path === skill.path || (!/(?:^|\/)(?:readme|install)[^/]*$/i.test(path) && skill.hops.has(path))
  );
}

export function isCommentedOut({ region, start }: Mention, { text }: Document): boolean {
  if (region.kind !== 'html') return false;
  const before = text.slice(region.start, start);
  return before.lastIndexOf('<!--') > before.lastIndexOf('-->');
}
