// Value shapes that frontmatter schemas share. A `title` words the expectation in messages.
import type { SchemaViolation } from '../../model/index.js';
import type { Schema } from '../../parse/schema.js';
import { wordList } from '../../util/index.js';

const SCALAR = { type: ['string', 'number', 'boolean'] };

export const TEXT = { type: 'string' };
export const OPTIONAL_TEXT = { type: ['string', 'null'] };
export const TEXTS = { type: 'array', items: TEXT };
export const BOOLEAN = { type: ['boolean', 'null'] };
export const FILLED_TEXT = {
  type: 'string',
  pattern: String.raw`\S`,
  title: 'text that is not blank',
};
export const MAPPING = { type: ['object', 'null'] };
export const TEXT_OR_LIST = {
  title: 'text or a list of plain values',
  anyOf: [{ type: ['string', 'null'] }, { type: 'array', items: SCALAR }],
};
export const FLAG = {
  title: 'true or false',
  anyOf: [
    { enum: [true, false, 0, 1] },
    {
      type: 'string',
      pattern:
        '^(?:[Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo]|[Oo][Nn]|[Oo][Ff][Ff]|[01])$',
    },
  ],
};

/** The six keys of the Agent Skills specification. */
export const SPEC_PROPERTIES = {
  name: FILLED_TEXT,
  description: FILLED_TEXT,
  license: { type: ['string', 'number', 'null'] },
  compatibility: { type: ['string', 'null'], maxLength: 500 },
  metadata: MAPPING,
  'allowed-tools': TEXT_OR_LIST,
};

/** Properties that all have one shape. With `{}`, the loader takes any value for them. */
export function keysHolding(shape: object, keys: string): Record<string, object> {
  return Object.fromEntries(wordList(keys).map((key) => [key, shape]));
}

export const ASCII_NAMES = {
  pattern: /^[a-z0-9]+(?:-[a-z0-9]+)*$/,
  allows: 'a to z, digits and single inner hyphens',
  maxLength: 64,
};

/** A mapping that must have the `required` keys, and may have the other `properties`. */
export function mappingWith(required: readonly string[], properties: object): Schema {
  return { type: 'object', required, properties };
}

/** The frontmatter of a loader that ignores the specification's optional keys. */
export function loaderSchema(required: readonly string[], properties: object): Schema {
  const ignored = keysHolding({}, 'license compatibility metadata allowed-tools');
  return mappingWith(required, { ...ignored, ...properties });
}

/** What a profile's `check` gives for one key, or for the whole Map if `key` is empty. */
export function violation(
  key: string,
  message: string,
  more: Pick<Partial<SchemaViolation>, 'kind' | 'advisory' | 'at' | 'misread'> = {},
): SchemaViolation {
  return { keys: key ? [key] : [], message, missing: false, advisory: false, ...more };
}
