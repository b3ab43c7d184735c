import { type Edit, replace, type Skill } from '../model/index.js';
import { type Span, yamlQuoted, yamlScalar } from '../util/index.js';

/** Replaces a YAML value with a string, quoted if YAML would read it as anything else. */
export function setScalar(value: Span, text: string): Edit {
  return replace(value, yamlScalar(text));
}

/** Puts a value in quotes that all of the skill's loaders read alike. No edit, if there are none. */
export function setQuoted(value: Span, text: string, { views }: Skill): Edit[] {
  if (!views.some(({ harness }) => harness.needsDoubleQuotes))
    return [replace(value, yamlQuoted(text))];
  return /[\\\p{Cc}]/u.test(text) ? [] : [replace(value, JSON.stringify(text))];
}

/** A word processor's quotes, which YAML takes as part of the value. */
export function isInCurlyQuotes(value: string): boolean {
  return /^[“„][^“”]*[”“]$|^‘[^‘]*’$/.test(value);
}
