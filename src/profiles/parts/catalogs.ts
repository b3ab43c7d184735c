import type { BundledSkill, Member, Seen } from '../../model/index.js';
import { codePoints, compareText } from '../../util/index.js';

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

/** The XML shape that Gemini CLI and OpenCode share. Nothing is escaped. */
export function indentedXmlEntry({ listing, skill }: Member): string {
  return [
    '  <skill>',
    `    <name>${listing.name}</name>`,
    `    <description>${listing.description}</description>`,
    `    <location>${skill?.path ?? ''}</location>`,
    '  </skill>',
  ].join('\n');
}

/** At most `limit` code points, `ending` included. */
export function cutTo(text: string, limit: number, ending = ''): string {
  return codePoints(text) <= limit
    ? text
    : [...text].slice(0, limit - ending.length).join('') + ending;
}
