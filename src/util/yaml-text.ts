// Writes a string so that YAML reads it back unchanged.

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
