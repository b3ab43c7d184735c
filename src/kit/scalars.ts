import { type Edit, replace } from '../model/index.js';
import { type Span, yamlScalar } from '../util/index.js';

/** Replaces a YAML value with a string, quoted if YAML would read it as anything else. */
export function setScalar(value: Span, text: string): Edit {
  return replace(value, yamlScalar(text));
}

/** A word processor's quotes, which YAML takes as part of the value. */
export function isInCurlyQuotes(value: string): boolean {
  return /^[“„][^“”]*[”“]$|^‘[^‘]*’$/.test(value);
}
