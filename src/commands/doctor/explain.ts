// Words the reason for a skill's status, and what to do about it.
import type { Cause, Standing } from '../../catalog/standing.js';
import { describeQuirk } from '../../kit/index.js';
import { nameFault, type Quirk, type Seen, type Skill, type Switch } from '../../model/index.js';
import {
  baseName,
  codePoints,
  formatNumber,
  isOutsideProject,
  largestFirst,
  lineOf,
  listOf,
  quote,
  type Span,
  withUnixLines,
} from '../../util/index.js';
import type { Machine, Reading } from './machine.js';
import type { Explanation } from './report.js';

export function explain({ cause, status }: Standing, subject: Subject): Explanation | undefined {
  const explanation = cause && explainCause(cause, subject);
  return explanation && status === 'listed' && cause.kind === 'quirk'
    ? { ...explanation, reason: `${explanation.reason}, so it loads without its frontmatter` }
    : explanation;
}

interface Subject extends Reading {
  readonly skill?: Skill;
  readonly machine: Machine;
}

function explainCause(cause: Cause, subject: Subject): Explanation | undefined {
  const { skill, harness, machine } = subject;
  switch (cause.kind) {
    case 'switched-off':
      return switched(cause.by, subject);
    case 'shortened':
      return cause.by ? switched(cause.by, subject) : shortened(cause.seen, subject);
    case 'namesake':
      return shadowed(cause.winner.source, subject);
    case 'place':
      return {
        reason: withFriendlyPaths(cause.refusal.message, machine),
        remedy: withFriendlyPaths(cause.refusal.help, machine),
      };
    case 'manifest':
      return {
        reason: `Its manifest is refused: ${cause.message}`,
        remedy: `Correct ${placeOf(cause.at, machine)}`,
      };
    case 'unreadable':
      return {
        reason: `The file ${cause.reason}`,
        remedy: 'Make it a text file that you can read',
      };
    case 'entry-name':
      return {
        reason: `${harness.title} does not read a file called ${quote(baseName(skill?.seenAt ?? ''))}`,
        remedy: `Rename it to ${listOf(harness.discovery.entryNames.map(quote), 3, 'or')}`,
      };
    case 'quirk':
      return skill && badQuirk(cause.quirk, skill, machine);
    case 'value':
      return skill && badValue(cause.key, skill, machine);
    case 'name':
      return {
        reason: `Its name ${nameFault(harness.names, skill?.name ?? '') ?? 'is refused'}`,
        remedy: 'Give it another, with `skills rename`',
      };
    case 'long-description':
      return {
        reason: `The description has ${formatNumber(cause.length)} characters, and ${harness.title} takes ${formatNumber(cause.limit)}`,
        remedy: 'Shorten it',
      };
    case 'another-fault':
      return {
        reason: `A fault in another skill makes ${harness.title} discard them all`,
        remedy: 'Mend that one first',
      };
  }
}

function switched(by: Switch | undefined, { skill, harness, machine }: Subject): Explanation {
  if (!by) return { reason: 'It awaits your approval', remedy: `Approve it in ${harness.title}` };
  const remedy = `If that is not meant, change ${placeOf(by.at, machine, skill)}`;
  if (by.lack) return { reason: `It needs ${by.lack}, which this machine lacks`, remedy };
  const key = quote(by.key);
  if (skill && by.at.file === skill.path) {
    if ((skill.frontmatter.data[by.key] ?? '') === '')
      return { reason: `It has no ${key}, so the model is not told of it`, remedy: 'Add one' };
    if (by.untilFileRead)
      return {
        reason: `${key} keeps it from the model until a matching file is read`,
        remedy: 'To offer it always, remove that key',
      };
  }
  if (!skill?.listing?.hidden) return { reason: `${key} shows the model its name alone`, remedy };
  const byHand = skill.listing.userInvocable === false ? '' : '; you can still invoke it by name';
  return { reason: `${key} keeps it from the model${byHand}`, remedy };
}

function shortened(seen: Seen, { harness, audience }: Subject): Explanation {
  if (seen.cause === 'format')
    return {
      reason: `${harness.title} shows the model names alone, so it chooses a skill by its name`,
    };
  if (seen.cause === 'length')
    return {
      reason: `The description is cut at ${formatNumber(codePoints(seen.description))} characters`,
      remedy: 'Shorten it, and say first when to use the skill',
    };
  const effect =
    seen.form === 'cut'
      ? 'descriptions are cut short'
      : `the model sees ${seen.form === 'name-only' ? 'the name alone' : 'not even the name'}`;
  const longest = largestFirst(audience?.catalog.entries ?? [], ({ text }) => text.length)
    .slice(0, 3)
    .map(({ member }) => quote(member.listing.name));
  return {
    reason: `The catalog is full, so ${effect}`,
    remedy: `Turn off skills that you do not use, or shorten the longest descriptions: ${listOf(longest)}`,
  };
}

function shadowed(winner: Skill | undefined, { skill, machine }: Subject): Explanation {
  if (!winner)
    return { reason: 'A built-in skill has its name, and wins', remedy: 'Give yours another name' };
  const place = quote(machine.friendly(winner.path));
  if (!skill)
    return {
      reason: `${place} takes the place of this built-in skill`,
      remedy: 'To have both, give yours another name',
    };
  return withUnixLines(winner.map.text) === withUnixLines(skill.map.text)
    ? { reason: `The same text at ${place} is used in its place` }
    : { reason: `${place} has the same name, and wins`, remedy: 'Rename or delete one of the two' };
}

function badQuirk(quirk: Quirk, skill: Skill, machine: Machine): Explanation {
  const { at, message, help } = describeQuirk(quirk, skill.map, skill.harness.yamlOf?.(skill.map));
  return {
    reason: message,
    remedy: at.start > 0 ? `${help} (${placeOf(at, machine, skill)})` : help,
  };
}

function badValue(key: string, skill: Skill, machine: Machine): Explanation {
  const { frontmatter, violations } = skill;
  const { message, at } = violations.find(({ keys }) => keys.join('.') === key) ?? {};
  const place = at ?? frontmatter.field(key);
  return {
    reason: message ?? `The loader finds no text under ${quote(key)}`,
    remedy: place
      ? `Correct ${placeOf(place, machine, skill)}`
      : `Add ${quote(key)} to the frontmatter`,
  };
}

/** The row names the skill's own file already, so a place in it is only a line. */
export function placeOf(
  { file, start }: Span,
  { workspace, friendly }: Machine,
  skill?: Skill,
): string {
  const line = lineOf(workspace.reader.readText(file), start);
  if (file === skill?.path) return `line ${line}`;
  return quote(start > 0 ? `${friendly(file)}:${line}` : friendly(file));
}

/** A profile's message gives paths from the project, which for a personal skill are hard to read. */
function withFriendlyPaths(message: string, { friendly }: Machine): string {
  return message.replace(/`([^`]+)`/g, (written, path: string) =>
    isOutsideProject(path) ? quote(friendly(path)) : written,
  );
}
