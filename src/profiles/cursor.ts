// Cursor's catalog format, precedence and budget are not public, so the specification's stand in.
import { joinPath } from '../util/index.js';
import { agentskills } from './agentskills.js';
import { HIDDEN_WITH_FLAG, invocationFlags } from './parts/readers.js';
import { harnessRoots, homeRoots } from './parts/roots.js';
import { ASCII_NAMES, FLAG, mappingWith, SPEC_PROPERTIES, TEXT_OR_LIST } from './parts/schemas.js';
import { extendProfile, type Profile } from './profile.js';

const ROOTS = ['.codex/skills', '.claude/skills', '.agents/skills', '.cursor/skills'];

export const cursor: Profile = extendProfile(agentskills, {
  id: 'cursor',
  kind: 'program',
  title: 'Cursor',
  hiddenWith: HIDDEN_WITH_FLAG,
  names: ASCII_NAMES,

  discovery: {
    signs: ['.cursor/rules', '.cursor/mcp.json', '.cursorrules'],
    detect: (reader, isInUse) =>
      harnessRoots(reader, { own: ['.cursor/skills'], reads: ROOTS }, isInUse),
    homeFolders: ({ home }) => [joinPath(home, '.cursor')],
    userRoots: (_reader, { home }) => homeRoots(home, ROOTS),
  },

  reading: {
    schema: mappingWith(['name', 'description'], {
      ...SPEC_PROPERTIES,
      paths: TEXT_OR_LIST,
      globs: TEXT_OR_LIST,
      'disable-model-invocation': FLAG,
      icon: {},
      color: {},
    }),
    // That it needs a `name` is only said in its docs.
    advisedKeys: ['name'],
    list: (skill, reader) => ({
      ...agentskills.reading.list(skill, reader),
      ...invocationFlags(skill),
    }),
  },

  companions: [
    { kind: 'instructions', paths: ['.cursorrules'] },
    { kind: 'instructions', paths: ['AGENTS.md'], isBorrowed: true },
    {
      kind: 'rule',
      paths: ['.cursor/rules/**/*.{mdc,md}'],
      globsKey: 'globs',
      isAlwaysOn: (_globs, { alwaysApply }) => String(alwaysApply) === 'true',
    },
    { kind: 'command', paths: ['.cursor/commands/**/*.md'] },
    { kind: 'subagent', paths: ['.cursor/agents/**/*.md'], isListed: true },
  ],

  automation: {
    '.cursor/hooks.json': { hooks: ['hooks'] },
    '.cursor/mcp.json': { mcp: ['mcpServers'] },
    '.cursor-plugin/plugin.json': { hooks: ['hooks'], mcp: ['mcpServers'] },
  },

  scaffold: { root: '.cursor/skills' },

  rules: {
    'description-length': { severity: 'warning' },
  },
});
