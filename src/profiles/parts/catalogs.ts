import type { Member } from '../../model/index.js';
import { codePoints, compareText } from '../../util/index.js';

export function byName(a: Member, b: Member): number {
  return compareText(a.listing.name, b.listing.name);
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
