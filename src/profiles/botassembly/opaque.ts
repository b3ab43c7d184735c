import type { Document } from '../../model/index.js';

const OWN_ENTRIES = ['ASSEMBLY.md', 'flows', 'skills', 'subflows', 'README.md', 'LICENSE'];

/** Tests the name of an entry beside `ASSEMBLY.md`. The harness never enters an opaque one. */
export function opaqueEntries({ frontmatter }: Document): (name: string) => boolean {
  const { folders, strict } = frontmatter.data;
  const listed: unknown[] = Array.isArray(folders) ? folders : [];
  // A dot-entry is only passed over, and may be another harness's root.
  return (name) =>
    !OWN_ENTRIES.includes(name) &&
    !name.startsWith('.') &&
    (strict === false || listed.includes(name));
}
