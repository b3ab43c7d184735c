import type { BundledSkill, Member, Seen } from '../../model/index.js';
import { codePoints, compareText, firstPassing } from '../../util/index.js';

export function byName(a: Member, b: Member): number {
  return compareText(a.listing.name, b.listing.name);
}

const PUNCTUATION_ORDER = '_-:.';

/** The order of a file manager, which ignores case and puts punctuation first. `Intl` is slow to load. */
export function compareAsWords(a: string, b: string): number {
  const keyOf = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[_\-:.]/g, (mark) => String.fromCharCode(1 + PUNCTUATION_ORDER.indexOf(mark)));
  return compareText(keyOf(a), keyOf(b));
}

/** @param sizes The characters of each one's catalog entry, by its name. */
export function bundledSkills(sizes: Readonly<Record<string, number>>): BundledSkill[] {
  return Object.entries(sizes).map(([name, characters]) => ({ name, characters }));
}

export const NAME_ONLY: Seen = { form: 'name-only', description: '', cause: 'budget' };
export const LEFT_OUT: Seen = { ...NAME_ONLY, form: 'left-out' };

/** The largest number up to `most` that fits, or 0. All numbers below one that fits must fit too. */
export function largestThatFits(most: number, fits: (amount: number) => boolean): number {
  return firstPassing(1, most + 1, (amount) => !fits(amount)) - 1;
}

/** A description under a limit on its length. */
export function seenWithin(text: string, limit: number, ending: string): Seen {
  const description = cutTo(text, limit, ending);
  return description === text
    ? { form: 'whole', description }
    : { form: 'cut', description, cause: 'length' };
}

/** @param apostrophe Its entity, on which loaders differ. */
export function escapeXml(text: string, apostrophe: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;')
    .replaceAll("'", apostrophe);
}

export function asLines(entries: readonly string[]): string {
  return entries.join('\n');
}

export function inAvailableSkills(entries: readonly string[]): string {
  return ['<available_skills>', ...entries, '</available_skills>'].join('\n');
}

/** The XML shape of Gemini CLI and OpenCode, which escape nothing. */
export function indentedXmlEntry(
  { listing, skill }: Member,
  escape = (text: string): string => text,
): string {
  return [
    '  <skill>',
    `    <name>${escape(listing.name)}</name>`,
    `    <description>${escape(listing.description)}</description>`,
    `    <location>${escape(skill?.path ?? '')}</location>`,
    '  </skill>',
  ].join('\n');
}

/** The same shape in pi and OpenClaw. */
export function escapedXmlEntry(member: Member): string {
  return indentedXmlEntry(member, (text) => escapeXml(text, '&apos;'));
}

/** At most `limit` code points, `ending` included. */
export function cutTo(text: string, limit: number, ending = ''): string {
  return codePoints(text) <= limit
    ? text
    : [...text].slice(0, limit - ending.length).join('') + ending;
}
