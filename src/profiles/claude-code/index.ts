import type { Refusal, Skill } from '../../model/index.js';
import { childPath, dirName, wordList, yamlScalar } from '../../util/index.js';
import { observedProgram } from '../parts/program.js';
import { HIDDEN_WITH_FLAG } from '../parts/readers.js';
import { notOneDown, skips } from '../parts/refusals.js';
import { commandRoot, harnessRoots, homeRoots } from '../parts/roots.js';
import {
  FLAG,
  keysHolding,
  MAPPING,
  mappingWith,
  SPEC_PROPERTIES,
  TEXT,
  TEXT_OR_LIST,
} from '../parts/schemas.js';
import {
  extendProfile,
  type Placement,
  type Profile,
  type ProjectReader,
  type RootSpec,
} from '../profile.js';
import { BUNDLED, DEFAULT_WINDOW, formatWith, LONGEST_ENTRY, UNLISTED } from './catalog.js';
import { installedPluginRoots, lostPlugins, recordsOf } from './installed.js';
import { pluginListings } from './listings.js';
import { MARKETPLACE, PLUGIN, PLUGIN_DETAILS } from './manifest-schemas.js';
import { outsideScan, pluginRoots } from './plugins.js';
import { check, list, nameOf, read } from './reading.js';
import { budgetSettings, configFolder, settingsFiles } from './settings.js';
import { invoke, placeholders } from './substitution.js';

const SETTINGS_KEYS = {
  hooks: ['hooks'],
  permissions: wordList(`
    permissions env statusLine apiKeyHelper disableAllHooks enabledPlugins extraKnownMarketplaces
    enableAllProjectMcpServers enabledMcpjsonServers sandbox`),
};

const OWN_INSTRUCTIONS = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const INSTRUCTIONS = { kind: 'instructions', importDepth: 4 } as const;
const SUBAGENT = { kind: 'subagent', isListed: true, preloadKey: 'skills' } as const;
const RULE = {
  kind: 'rule',
  importDepth: 4,
  globsKey: 'paths',
  isAlwaysOn: (globs: readonly string[]) => globs.every((glob) => glob === '**'),
} as const;

export const claudeCode: Profile = extendProfile(observedProgram, {
  id: 'claude-code',
  title: 'Claude Code',
  hiddenWith: HIDDEN_WITH_FLAG,
  contextWindow: DEFAULT_WINDOW,
  outcomes: {
    utf16: 'blanks',
    noFrontmatter: 'tolerates',
    brokenFence: 'blanks',
    unquotedValue: 'tolerates',
    badYaml: 'blanks',
  },
  variables: { skill: 'CLAUDE_SKILL_DIR', plugin: 'CLAUDE_PLUGIN_ROOT' },
  namedBy: 'folder',

  discovery: {
    signs: ['CLAUDE.md', '.claude/CLAUDE.md', '.claude/settings.json', '.claude/rules'],
    detect: (reader, isInUse) => [
      ...harnessRoots(reader, { own: ['.claude/skills'], commands: 'nested' }, isInUse),
      ...commandsAlone(reader),
      ...pluginRoots(reader),
    ],
    reach: 'parents',
    homeFolders: (user) => [configFolder(user)],
    settingsFiles: (reader) => [...settingsFiles(reader), ...recordsOf(reader)],
    lostPlugins,
    userRoots: (reader, user) => [
      // Personal skills and commands win over the project's.
      ...homeRoots(configFolder(user), ['skills'], 1),
      {
        ...commandRoot(childPath(configFolder(user), 'commands'), 'nested', 1),
        layer: 'user',
      },
      ...installedPluginRoots(reader, user),
    ],
    refuse,
  },

  reading: {
    read,
    schema: mappingWith(['description'], {
      ...SPEC_PROPERTIES,
      compatibility: {},
      when_to_use: TEXT_OR_LIST,
      'argument-hint': TEXT_OR_LIST,
      arguments: TEXT_OR_LIST,
      'disallowed-tools': TEXT_OR_LIST,
      paths: TEXT_OR_LIST,
      model: TEXT,
      agent: TEXT,
      'disable-model-invocation': FLAG,
      'user-invocable': FLAG,
      background: FLAG,
      context: { enum: ['fork'] },
      effort: { enum: ['low', 'medium', 'high', 'xhigh', 'max'] },
      shell: { enum: ['bash', 'powershell'] },
      hooks: MAPPING,
      ...keysHolding({}, 'display-name default-enabled fallback'),
    }),
    otherSchemas: [PLUGIN, PLUGIN_DETAILS, MARKETPLACE],
    advisedKeys: ['name', 'description'],
    check,
    name: nameOf,
    list,
  },

  catalog: {
    bundled: BUNDLED,
    unlisted: UNLISTED,
    format: formatWith({}),
    formatIn: (base, reader) => formatWith(budgetSettings(base, reader)),
  },

  invocation: { placeholders, invoke },

  companions: [
    { ...INSTRUCTIONS, paths: OWN_INSTRUCTIONS },
    {
      ...INSTRUCTIONS,
      paths: ['AGENTS.md', '.claude/AGENTS.md'],
      unless: OWN_INSTRUCTIONS,
      isBorrowed: true,
    },
    { ...INSTRUCTIONS, paths: ['CLAUDE.md'], from: configFolder },
    { ...RULE, paths: ['.claude/rules/**/*.md'] },
    { ...RULE, paths: ['rules/**/*.md'], from: configFolder },
    { ...SUBAGENT, paths: ['.claude/agents/**/*.md'] },
    { ...SUBAGENT, paths: ['agents/**/*.md'], from: 'plugin' },
    { ...SUBAGENT, paths: ['agents/**/*.md'], from: configFolder },
    { kind: 'command', paths: ['.claude/commands/**/*.md'] },
    { kind: 'command', paths: ['commands/**/*.md'], from: 'plugin' },
  ],

  automation: {
    '.claude/settings.json': SETTINGS_KEYS,
    '.claude/settings.local.json': SETTINGS_KEYS,
    '.mcp.json': { mcp: [''] },
    'hooks/hooks.json': { hooks: ['hooks'] },
    '.claude-plugin/plugin.json': { hooks: ['hooks'], mcp: ['mcpServers'] },
    '.claude-plugin/marketplace.json': {
      hooks: ['plugins.hooks'],
      mcp: ['plugins.mcpServers'],
      permissions: ['plugins.source'],
    },
  },

  scaffold: {
    listings: pluginListings,
    root: '.claude/skills',
    fields: ({ args }) =>
      args.length === 0
        ? []
        : [
            `arguments: ${yamlScalar(args.map(({ name }) => name).join(' '))}`,
            `argument-hint: ${yamlScalar(args.map(({ name, help }) => `<${name}${help && `: ${help}`}>`).join(' '))}`,
          ],
    argument: (name) => `$${name}`,
  },

  rules: {
    'manifest-drift': { severity: 'error' },
    'argument-placeholder': { severity: 'warning' },
    'description-length': {
      severity: 'warning',
      options: { max: LONGEST_ENTRY, alsoCounts: ['when_to_use'] },
    },
  },
});

/** A folder may have commands and no `.claude/skills`. */
function commandsAlone(reader: ProjectReader): RootSpec[] {
  return reader
    .named('.claude')
    .filter((dir) => !reader.tree.entry(childPath(dir, 'skills')))
    .map((dir) => ({
      ...commandRoot(childPath(dir, 'commands'), 'nested'),
      base: dirName(dir),
    }));
}

function refuse(placement: Placement, skill: Skill): Refusal | undefined {
  if (skill.flat) return undefined;
  if (placement.folder.toLowerCase() === 'synced')
    return skips(skill.path, 'The folder name `synced` is reserved', 'Rename the skill');
  return outsideScan(placement, skill) ?? notOneDown(placement, skill);
}
