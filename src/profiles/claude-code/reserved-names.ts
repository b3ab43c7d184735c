// Names of plugins and marketplaces that would pass for Anthropic's own.
import type { JsonFile } from '../../parse/json-file.js';
import { quote, wordList } from '../../util/index.js';
import type { Fault } from '../parts/manifests.js';
import type { Declaration } from './declarations.js';

/** Only Anthropic's own repositories may offer a marketplace under one of these. */
const RESERVED_NAMES = wordList(`
  agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugin-directory
  anthropic-plugins claude-code-marketplace claude-code-plugins claude-community
  claude-for-financial-services claude-for-legal claude-plugin-directory claude-plugins-community
  claude-plugins-official claude-tag-plugins financial-services-plugins first-party-plugins
  healthcare knowledge-work-plugins life-sciences`);

/** Claude Code's own sources of plugins go by these names. */
const INNER_NAMES = /^(?:inline|builtin|skills-dir|synced|claudeai-.*)$/;
const CALLED_OFFICIAL = /official[\W_]*(?:anthropic|claude)|(?:anthropic|claude)[\W_]*official/;
const LIKE_THEIR_MARKETPLACE =
  /^(?:anthropic|claude)[\W_]*(?:marketplace|plugins|director(?:y|ies))/;
const LIKE_THEIR_PLUGIN = /^(?:claude|anthropics?)(?:-|$)|^cc-plugin-/;

function isAnthropics(json: JsonFile, person: 'owner' | 'author'): boolean {
  return /anthropic/i.test(json.string([person, 'name'])?.value ?? '');
}

export function borrowedName({ json, keys }: Declaration, person: 'owner' | 'author'): Fault[] {
  const at = json.string([...keys, 'name']);
  const name = at?.value.toLowerCase() ?? '';
  const isBorrowed = LIKE_THEIR_PLUGIN.test(name) || CALLED_OFFICIAL.test(name);
  if (!at || !isBorrowed || isAnthropics(json, person)) return [];
  const message = `A plugin named ${quote(at.value)} passes for Anthropic's own`;
  return [{ at, message, help: 'Name it for what it does', doubtful: true, cause: `name:${name}` }];
}

export function reservedName(json: JsonFile): Fault[] {
  const at = json.string(['name']);
  const name = at?.value.toLowerCase() ?? '';
  const isTheirs =
    RESERVED_NAMES.includes(name) ||
    CALLED_OFFICIAL.test(name) ||
    LIKE_THEIR_MARKETPLACE.test(name);
  if (!at || !(INNER_NAMES.test(name) || (isTheirs && !isAnthropics(json, 'owner')))) return [];
  const message = `The name ${quote(at.value)} is reserved for Anthropic's marketplaces, so Claude Code refuses to add this one`;
  return [{ at, message, help: 'Give the marketplace another name' }];
}
