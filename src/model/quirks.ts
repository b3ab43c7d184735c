import type { Document, TextFile } from './document.js';
import type { Quirk } from './harness.js';

const HAS_QUIRK: Record<Quirk, (map: Document) => boolean> = {
  bom: ({ bom, encoding }) => bom && encoding === 'utf-8',
  notUtf8: ({ encoding }) => encoding !== 'utf-8',
  crlf: ({ text, bodyStart }) => text.slice(0, bodyStart).includes('\r'),
  spaceAfterFence: ({ text, bodyStart }) => bodyStart > 0 && /^---[ \t]/.test(text),
  endsAtFence: ({ text, bodyStart }) => bodyStart > 0 && !/[\r\n]/.test(text.charAt(bodyStart - 1)),
  noFrontmatter: ({ frontmatter }) => frontmatter.status === 'absent',
  brokenFence: ({ frontmatter }) =>
    frontmatter.status === 'unclosed' || frontmatter.status === 'misplaced',
  unquotedValue: ({ frontmatter }) => frontmatter.repaired !== undefined,
  badYaml: ({ frontmatter }) => frontmatter.status === 'invalid' && !frontmatter.repaired,
};

export function quirksOf(map: Document): Quirk[] {
  return (Object.keys(HAS_QUIRK) as Quirk[]).filter((quirk) => HAS_QUIRK[quirk](map));
}

/** Where the first bytes stood that could not be decoded, or -1. Saving such text would lose them. */
export function firstUndecoded({ text, encoding }: TextFile): number {
  return encoding === 'utf-8' ? -1 : text.indexOf('\ufffd');
}
