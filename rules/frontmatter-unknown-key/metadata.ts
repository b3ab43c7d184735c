import { addEntry, endOfEntry } from '../../src/kit/index.js';
import { type Edit, replace, type Skill } from '../../src/model/index.js';
import { recordOf, yamlQuoted } from '../../src/util/index.js';

/** The edits that move a top-level key, with its comment, under `metadata`. None, where that is not safe. */
export function moveUnderMetadata(key: string, { map, views }: Skill): Edit[] {
  const { text, frontmatter } = map;
  const field = frontmatter.field(key);
  const isTaken = Object.hasOwn(recordOf(frontmatter.data.metadata), key);
  if (!field || isTaken || !views.every(({ harness }) => harness.keys.includes('metadata')))
    return [];
  const end = endOfEntry(field, text);
  const written = text.slice(field.key.start, end);
  // A YAML anchor must stay above its aliases.
  if (/\s[&*]\w/.test(written)) return [];

  // The specification wants text there, and `1.10` would otherwise be read as 1.1.
  const isQuotable = typeof field.value === 'number' || typeof field.value === 'boolean';
  const entry = isQuotable
    ? text.slice(field.key.start, field.start) +
      yamlQuoted(field.source) +
      text.slice(field.end, end)
    : written;
  const addition = addEntry(map, entry.split(/\r?\n/), 'metadata');
  const start = text.slice(0, field.key.start).replace(/\r?\n$/, '').length;
  return addition.length > 0 ? [replace({ file: map.path, start, end }, ''), ...addition] : [];
}
