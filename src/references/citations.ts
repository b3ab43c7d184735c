// Sections that are cited by number, as in `flow.md §5.3`.
import type { Section } from '../model/index.js';

export const SECTION_ID = String.raw`\w+(?:[.-]\w+)*`;
const LEADING_ID = new RegExp(`^§? ?(${SECTION_ID})`);

/** What `§` cites a section by: the first word of its heading. */
export function sectionId({ title }: Section): string | undefined {
  return LEADING_ID.exec(title)?.[1];
}
