import { isUndeclaredArgument } from '../src/analysis/index.js';
import { defineRule, type Problem, ruleLine, sampleMap } from '../src/kit/index.js';
import type { Document, Placeholder, Skill } from '../src/model/index.js';
import {
  count,
  lastStartingBy,
  memoize,
  memoizeWeakly,
  once,
  quote,
  relativePath,
  uniqueBy,
} from '../src/util/index.js';

/** What follows the first digit of a sum of money. */
const PRICE_TAIL = /^(?:\/\w|\s?(?:million|billion|per|each|USD)\b|\s?[-–]\s?\$?\d|\+)/;
const ABOUT_AUTHORING =
  /slash[- ]commands?|\b(?:skill|command|plugin)s?[- ](?:creat|writ|author|develop|build)|\b(?:creat|writ|author|develop|build)\w*[- ](?:(?:an?|new|custom|agent|claude|code) ){0,3}(?:skill|command|plugin)s?\b/i;

const EXPLAINS_ARGUMENTS =
  /argument-hint|\$ARGUMENTS\W{0,3}(?:placeholder|variable|is (?:replaced|substituted)|expands)/;

const PLUGIN_PART = /^(?:agents|commands)\//;

const isAboutPlugins = memoizeWeakly((map: Document) => /\bplugins?\b/i.test(map.body));

export default defineRule({
  id: 'argument-placeholder',
  severity: 'warning',
  optIn: true,
  docs: {
    summary: 'Arguments are used, and the harness replaces only what is meant as a placeholder.',
    why: 'A harness replaces placeholders only in `SKILL.md`, and blindly: in `$1 each`, the price becomes the second argument. What only older releases replace, such as `$1.00`, is a note.',
    bad: { '.claude/skills/bill/SKILL.md': sampleMap('bill', { body: 'Charge $1 per page.' }) },
    good: { '.claude/skills/bill/SKILL.md': sampleMap('bill', { body: 'Charge \\$1 per page.' }) },
  },
  check({ skill, report }) {
    const inMap = skill.placeholders(skill.map);
    const replaced = wronglyReplaced(skill.map, inMap) ?? formerlyReplaced(skill.map, inMap);
    [...unusedArguments(skill, inMap), ...neverReplaced(skill, inMap)].forEach(report);
    if (replaced) report(replaced);
  },
});

function unusedArguments({ listing }: Skill, inMap: readonly Placeholder[]): Problem[] {
  const isPassed = (name: string, index: number): boolean =>
    inMap.some(
      (each) =>
        each.kind === 'all-arguments' ||
        each.name === (each.kind === 'position' ? String(index) : name),
    );
  return (listing?.args ?? [])
    .filter(({ name }, index) => !isPassed(name, index))
    .map(({ name, at }) => ({
      at,
      message: `Argument ${quote(name)} is declared, and \`SKILL.md\` never uses it`,
      help: `Write ${quote(`$${name}`)} where its value belongs, or remove it`,
    }));
}

/** Placeholders that stay literal text. Each is reported once in a file, at its first place. */
function neverReplaced(skill: Skill, inMap: Placeholder[]): Problem[] {
  const declared = new Set(skill.listing?.args?.map(({ name }) => name));
  const inert = inMap.filter(({ kind, wasReplaced }) => kind === 'inert' && !wasReplaced);
  const misspelt = inert.filter(({ name }) => declared.has(name));
  const folders = inert.filter((each) => !declared.has(each.name) && isUsedAsFolder(each, skill));
  const undeclared = inMap.filter((each) => isUndeclaredArgument(each, skill.map));
  const elsewhere = skill.atlas
    .flatMap((page) => meantInAtlas(page, skill))
    // A skill that is a whole plugin holds its commands and subagents, where they are replaced.
    .filter(
      ({ file }) =>
        skill.root.plugin?.dir !== skill.dir || !PLUGIN_PART.test(relativePath(skill.dir, file)),
    );

  const problem = (at: Placeholder, where: string, help: string): Problem => {
    const message = `${quote(at.text)} is never replaced ${where}`;
    return { at, message, help, cause: message };
  };
  const respelling = ({ name }: Placeholder): string =>
    `Write ${quote(`$${name.replaceAll('-', '_')}`)}, with no braces or hyphens`;
  const problems = [
    ...misspelt.map((at) => problem(at, 'by this harness', respelling(at))),
    ...folders.map((at) => problem(at, 'by this harness', "Give the path from the skill's folder")),
    ...undeclared.map((at) =>
      problem(at, 'unless it is supplied, as it is not declared', 'Declare it under `args:`'),
    ),
    ...elsewhere.map((at) =>
      problem(at, 'outside `SKILL.md`', 'Put it in `SKILL.md`, and refer to it here in words'),
    ),
  ];
  return uniqueBy(problems, ({ at, message }) => at.file + message);
}

function isInProse(document: Document, { start }: Placeholder): boolean {
  return document.regionAt(start).kind === 'prose';
}

function isInHeading({ text }: Document, { start }: Placeholder): boolean {
  return text.startsWith('#', text.lastIndexOf('\n', start) + 1);
}

/** A skill about plugins shows their variables on purpose, unless one leads to its own file. */
function isUsedAsFolder({ end }: Placeholder, { map, files }: Skill): boolean {
  const rest = map.text.slice(end, end + 200);
  if (!rest.startsWith('/')) return false;
  return !isAboutPlugins(map) || files.some(({ name }) => rest.includes(name));
}

/** A skill about writing commands or skills shows `$ARGUMENTS` on purpose. */
function teachesPlaceholders({ name, listing }: Skill, page: Document): boolean {
  const topic = `${name} ${listing?.description ?? ''}`;
  return ABOUT_AUTHORING.test(topic) || EXPLAINS_ARGUMENTS.test(page.text);
}

/** The placeholders of an Atlas file that its author expects to be filled. */
function meantInAtlas(page: Document, skill: Skill): Placeholder[] {
  const found = page.text.includes('$') ? skill.placeholders(page) : [];
  if (found.length === 0 || !skill.hops.has(page.path)) return [];
  const ownFiles = once(() =>
    skill.paths
      .filter(({ document, status, anchor }) => document === page && anchor && status === 'found')
      .map(({ mention }) => mention),
  );
  const leadsToOwnFile = ({ start, end }: Placeholder): boolean =>
    end < (ownFiles()[lastStartingBy(ownFiles(), start, (each) => each.start)]?.end ?? 0);
  const isAssigned = memoize((name: string) => page.text.includes(`${name}=`));

  return found.filter((each) => {
    if (each.kind === 'argument') return !isAssigned(each.name);
    if (each.kind === 'all-arguments')
      return isInProse(page, each) && !isInHeading(page, each) && !teachesPlaceholders(skill, page);
    // In a hook's or a server's settings, the harness does replace its variables.
    const isInSettings = (): boolean =>
      /^(?:json[c5]?|ya?ml)$/.test(page.regionAt(each.start).language ?? '');
    return each.kind === 'variable' && leadsToOwnFile(each) && !isInSettings();
  });
}

function formerlyReplaced(map: Document, inMap: Placeholder[]): Problem | undefined {
  const first = inMap.find(({ wasReplaced, text }) => wasReplaced === true && /^\$\d$/.test(text));
  if (!first) return undefined;
  const [whole = ''] = /^\$\d(?:[.,]?\w)*/.exec(map.text.slice(first.start, first.end + 18)) ?? [];
  return {
    at: { ...first, end: first.start + whole.length },
    severity: 'info',
    subject: 'replaced text',
    measures: { places: 1 },
    cause: 'older releases',
    message: `Older releases of the harness replace ${quote(first.text)}${whole === first.text ? '' : ` in ${quote(whole)}`} with one of the skill's arguments`,
    help: 'If anyone still runs those, write a price as `\\$1`, and a field of `awk` as `$(1)`',
  };
}

/** A price or a field of `awk` that reads as an argument. `$25` is safe: no one gives that many. */
function wronglyReplaced(map: Document, inMap: Placeholder[]): Problem | undefined {
  const positions = inMap.filter(({ kind }) => kind === 'position');
  const used = new Set(positions.map(({ name }) => Number(name)));
  const isPrice = ({ end }: Placeholder): boolean => PRICE_TAIL.test(map.text.slice(end, end + 12));
  const isAwkField = ({ start }: Placeholder): boolean =>
    /\bawk\b[^\n]*$/.test(map.text.slice(Math.max(0, start - 120), start));
  // `$4` is unlikely to be an argument in a Map that never uses `$3`.
  const skipsAhead = (at: Placeholder): boolean =>
    Number(at.name) > 2 && !used.has(Number(at.name) - 1) && isInProse(map, at);
  const hazards = positions.filter(
    (each) => /^\$\d$/.test(each.text) && (isPrice(each) || isAwkField(each) || skipsAhead(each)),
  );
  const [first, ...others] = hazards;
  if (!first) return undefined;
  return {
    at: first,
    subject: 'replaced text',
    measures: { places: hazards.length },
    message: `${quote(first.text)} looks like ordinary text, but the harness replaces it with an argument when the skill is given enough arguments${others.length > 0 ? `. The same holds in ${count(others.length, 'more place')}` : ''}`,
    // A harness that replaces nothing would hand the backslash to awk.
    help: `Write ${quote(isAwkField(first) ? `$(${first.name})` : `\\${first.text}`)}`,
    causeHelp: isAwkField(first)
      ? 'Write each field of `awk` as `$(1)`'
      : `Write each price as \`\\$5\`. If no one gives these skills arguments, put ${ruleLine('argument-placeholder', 'off')} instead`,
    foldsByHelp: true,
  };
}
