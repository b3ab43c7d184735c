import type { Span } from './span.js';

export type Edit =
  | ({ readonly kind: 'replace'; readonly text: string } & Span)
  | {
      readonly kind: 'create';
      readonly file: string;
      readonly content: string | Uint8Array;
      readonly executable?: boolean;
    }
  | { readonly kind: 'save-as-utf8'; readonly file: string }
  | { readonly kind: 'move'; readonly file: string; readonly to: string }
  | { readonly kind: 'link'; readonly file: string; readonly target: string }
  | { readonly kind: 'unlink'; readonly file: string };

export type Replacement = Extract<Edit, { kind: 'replace' }>;

export function replace({ file, start, end }: Span, text: string): Replacement {
  return { kind: 'replace', file, start, end, text };
}

/** Replaces a YAML value with a string, quoted if YAML would read it as anything else. */
export function setScalar(value: Span, text: string): Edit {
  return replace(value, yamlScalar(text));
}

// YAML 1.1 loaders also read yes, no, on and off as booleans.
const NOT_A_STRING = /^(?:true|false|yes|no|on|off|y|n|null)$/i;
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\ufeff]/gu;

export function yamlScalar(text: string): string {
  const isPlain =
    /^\p{L}/u.test(text) &&
    !NOT_A_STRING.test(text) &&
    !/:(?:\s|$)|\s#|\s$/.test(text) &&
    text.search(UNPRINTABLE) < 0;
  return isPlain ? text : yamlQuoted(text);
}

/** Prefers quotes that need no escapes, which loaders that are not YAML would keep. */
export function yamlQuoted(text: string): string {
  if (/["\\]/.test(text) && !text.includes("'") && text.search(UNPRINTABLE) < 0) return `'${text}'`;
  return JSON.stringify(text).replace(UNPRINTABLE, unicodeEscape);
}

export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A path as a Markdown link destination. */
export function linkDestination(path: string): string {
  return path.replace(
    /[ ()<>%#?]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}
