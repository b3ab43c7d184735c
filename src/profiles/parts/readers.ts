// Ways in which loaders read frontmatter.
import type { Document, Field, Frontmatter, Listing, Skill } from '../../model/index.js';
import { type Fences, findFences, frontmatterOf } from '../../parse/markdown/frontmatter.js';
import { baseName, dirName, hasMapName, type Located, withUnixLines } from '../../util/index.js';
import type { Placement } from '../profile.js';
import { hiddenBy } from './settings.js';

export interface Line {
  readonly text: string;
  readonly start: number;
  /** Absent if the line has no colon. */
  readonly field?: Field & { readonly value: string };
}

/** The frontmatter's lines, each split at its first colon, for loaders that are not YAML. */
export function frontmatterLines(
  { path: file, text }: Document,
  block: Pick<Fences, 'contentStart' | 'contentEnd'> = findFences(file, text),
): Line[] {
  const lines = text.slice(block.contentStart, block.contentEnd).matchAll(/[^\r\n]+/g);
  return [...lines].map(({ 0: line, index }) => {
    const start = block.contentStart + index;
    const colon = line.indexOf(':');
    if (colon < 0) return { text: line, start };

    const trimmed = (from: number, to?: number): Located<string> => {
      const value = line.slice(from, to).trim();
      const at = start + line.indexOf(value, from);
      return { file, start: at, end: at + value.length, value };
    };
    const [key, value] = [trimmed(0, colon), trimmed(colon + 1)];
    return { text: line, start, field: { ...value, key, source: value.value, style: 'plain' } };
  });
}

export function textOf({ frontmatter }: Pick<Skill, 'frontmatter'>, key: string): string {
  return frontmatter.string(key)?.value.trim() ?? '';
}

/**
 * For loaders that make text of a name or description that YAML reads otherwise, as in `name: 2024`.
 * @param spell By default the text is as it was written.
 * @param isConverted By default only numbers and booleans are.
 */
export function readAsText(
  frontmatter: Frontmatter,
  spell = ({ source }: Field): string => source,
  isConverted = (value: unknown): boolean => ['number', 'boolean'].includes(typeof value),
): Frontmatter {
  const isOdd = ({ key, value }: Field): boolean =>
    ['name', 'description'].includes(key.value) && isConverted(value);
  if (!frontmatter.fields.some(isOdd)) return frontmatter;
  const fields = frontmatter.fields.map((field) =>
    isOdd(field) ? { ...field, value: spell(field) } : field,
  );
  return frontmatterOf(frontmatter, { status: 'read', fields });
}

export function collapseSpace(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

/** What `disable-model-invocation` and `user-invocable` do to a listing, where both are honoured. */
export function invocationFlags({ frontmatter, harness }: Skill): Partial<Listing> {
  const isSet = ({ value }: Field): boolean => /^(?:true|yes|on|1)$/i.test(String(value));
  const manual = frontmatter.field('disable-model-invocation');
  const byUser = harness.keys.includes('user-invocable') && frontmatter.field('user-invocable');
  return {
    ...(manual && isSet(manual) && hiddenBy(manual.key.value, manual)),
    ...(byUser && byUser.value !== null && { userInvocable: isSet(byUser) }),
  };
}

export const HIDDEN_WITH_FLAG = '`disable-model-invocation: true` to the frontmatter';

/** For a harness that gives the model the Map without its frontmatter. */
export function mapBody({ map }: Pick<Skill, 'map'>): string {
  return withUnixLines(map.body).trim();
}

/** For a harness that gives the model all of `SKILL.md`, frontmatter included. */
export function wholeMap({ map }: Skill): string {
  return withUnixLines(map.text).trim();
}

export function nameOrFolder({ folder }: Placement, frontmatter: Frontmatter): string {
  return textOf({ frontmatter }, 'name') || folder;
}

/** For loaders that keep the spaces inside a quoted `name`. */
export function untrimmedName({ path, folder }: Placement, frontmatter: Frontmatter): string {
  const fallback = hasMapName(path) ? folder : baseName(dirName(path));
  return (frontmatter.string('name')?.value ?? '') || fallback;
}
