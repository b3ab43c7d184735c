// The shapes that Claude Code demands of `plugin.json` and `marketplace.json`.
import { listOf, quote } from '../../util/index.js';
import { keysHolding, mappingWith, TEXT, TEXTS } from '../parts/schemas.js';

const FILLED = { ...TEXT, allOf: [{ minLength: 1, title: 'filled in' }] };

const TRUE_OR_FALSE = { type: 'boolean' };
const NAME = { type: 'string', pattern: '^[^ ]+$', title: 'text with no spaces' };
const PERSON = mappingWith(['name'], { name: FILLED, email: TEXT, url: TEXT });
const PATHS = { title: 'a path or a list of paths', anyOf: [TEXT, TEXTS] };
const URL = { pattern: String.raw`^\s*[A-Za-z][\w+.-]*:`, title: 'a URL' };
const PATHS_OR_INLINE = { type: ['string', 'array', 'object'] };
const SETTING = mappingWith(['type', 'title', 'description'], {
  type: { enum: ['string', 'number', 'boolean', 'directory', 'file'] },
  title: TEXT,
  description: TEXT,
});

const oneOfKeys = (...keys: string[]): object => ({
  title: `a mapping with text under ${listOf(keys.map(quote), 2, 'or')}`,
  anyOf: keys.map((key) => mappingWith([key], { [key]: TEXT })),
});

/** Each part of `plugin@marketplace`. */
const ID = {
  pattern: String.raw`^[A-Za-z0-9][\w.-]*$`,
  title: 'ASCII letters and digits, and after the first also `.`, `_` and `-`',
};

/** A fault here stops the plugin, whether it stands in `plugin.json` or in the marketplace's entry. */
const PARTS = {
  version: TEXT,
  skills: PATHS,
  agents: PATHS,
  outputStyles: PATHS,
  commands: {
    ...PATHS_OR_INLINE,
    items: TEXT,
    additionalProperties: oneOfKeys('source', 'content'),
  },
  hooks: PATHS_OR_INLINE,
  lspServers: {
    ...PATHS_OR_INLINE,
    additionalProperties: mappingWith(['command', 'extensionToLanguage'], {}),
  },
  mcpServers: { ...PATHS_OR_INLINE, additionalProperties: oneOfKeys('command', 'url') },
  dependencies: { type: 'array', items: { type: ['string', 'object'], required: ['name'] } },
  userConfig: {
    type: 'object',
    propertyNames: {
      pattern: String.raw`^[A-Za-z_]\w*$`,
      title: 'keyed by letters, digits and `_`',
    },
    additionalProperties: SETTING,
  },
  monitors: { type: ['string', 'array'] },
  themes: PATHS,
  settings: { type: 'object' },
  channels: { type: 'array', items: mappingWith(['server'], {}) },
  defaultEnabled: TRUE_OR_FALSE,
};

/** A fault here stops an entry. In `plugin.json`, only the validator minds it. */
const DETAILS = {
  $schema: TEXT,
  displayName: TEXT,
  description: TEXT,
  author: PERSON,
  homepage: { ...TEXT, allOf: [URL] },
  repository: TEXT,
  license: TEXT,
  keywords: TEXTS,
};

/** The keys that each kind of remote source needs. */
const REMOTE_SOURCES = {
  github: ['repo'],
  url: ['url'],
  'git-subdir': ['url', 'path'],
  npm: ['package'],
  archive: ['url'],
  command: ['command'],
};
const SOURCE = {
  type: ['string', 'object'],
  required: ['source'],
  properties: {
    source: {
      enum: Object.keys(REMOTE_SOURCES),
      title: listOf(Object.keys(REMOTE_SOURCES).map(quote), 6, 'or'),
    },
    sha: { ...TEXT, pattern: '^[0-9a-f]{40}$', title: 'a full commit id, in lower case' },
    sha256: { ...TEXT, pattern: '^[0-9a-fA-F]{64}$', title: 'a SHA-256 digest' },
    registry: URL,
    path: FILLED,
    ...keysHolding(TEXT, 'repo url ref package version'),
  },
  allOf: Object.entries(REMOTE_SOURCES).map(([kind, required]) => ({
    if: { required: ['source'], properties: { source: { const: kind } } },
    then: { required },
  })),
};

export const PLUGIN = mappingWith(['name'], { name: NAME, ...PARTS });
export const PLUGIN_DETAILS = { properties: DETAILS };
export const MARKETPLACE = mappingWith(['name', 'owner', 'plugins'], {
  $schema: TEXT,
  name: { ...TEXT, if: { pattern: NAME.pattern }, then: ID, else: NAME },
  owner: PERSON,
  description: TEXT,
  version: TEXT,
  metadata: mappingWith([], { description: TEXT, version: TEXT, pluginRoot: TEXT }),
  plugins: {
    type: 'array',
    items: mappingWith(['name', 'source'], {
      name: { ...TEXT, ...ID },
      source: SOURCE,
      strict: TRUE_OR_FALSE,
      category: TEXT,
      tags: TEXTS,
      ...PARTS,
      ...DETAILS,
      // Here each key must be an event. In `plugin.json`, others are passed over.
      hooks: { ...PATHS_OR_INLINE, additionalProperties: { type: 'array' } },
    }),
  },
});
