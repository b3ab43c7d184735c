import type { Refusal, Skill } from '../../model/index.js';
import { codePoints, isRecord, joinPath, recordOf } from '../../util/index.js';
import { agentPluginIn } from '../agent-plugins.js';
import { observedProgram } from '../parts/program.js';
import { collapseSpace, nameOrFolder, readAsText, textOf, wholeMap } from '../parts/readers.js';
import { inHiddenFolder, skips, tooDeep } from '../parts/refusals.js';
import { readWithRepairs, type Repairs } from '../parts/repairs.js';
import { harnessRoots, homeRoots } from '../parts/roots.js';
import { FILLED_TEXT, loaderSchema, MAPPING, OPTIONAL_TEXT } from '../parts/schemas.js';
import {
  extendProfile,
  type Placement,
  type Profile,
  type ProjectReader,
  type RootSpec,
} from '../profile.js';
import { BUNDLED, format } from './catalog.js';
import { CODEX_PLUGIN, installedRoots, manifestRoots } from './plugins.js';
import { configOf, disabledByConfig, homeFolder } from './settings.js';
import { hiddenByPolicy, SCALAR_AS_TEXT, SIDECAR_SCHEMAS, sidecarFaults } from './sidecar.js';

const ROOTS = ['.codex/skills', '.agents/skills'];
const LONGEST_NAME = 64;
const INSTRUCTIONS = { kind: 'instructions', mostBytes: 32 * 1024 } as const;
const REPAIRS: Repairs = {
  retry: (value) => (/^[[{@`]|^[^"'].*: /.test(value) ? value.replace(/\s+#.*/, '') : undefined),
  block: /^[ \t]*---[^\S\n]*\n(?:[^\n]*\n)*?(?=[ \t]*---[^\S\n]*(?:\n|$))/,
  nested: true,
  unindented: true,
  uniqueKeys: ['name', 'description', 'metadata', 'short-description'],
};

export const codex: Profile = extendProfile(observedProgram, {
  id: 'codex',
  title: 'Codex',
  hiddenWith: '`policy: { allow_implicit_invocation: false }` to `agents/openai.yaml` in the skill',
  contextWindow: 272_000,
  outcomes: { bom: 'skips', notUtf8: 'skips', unquotedValue: 'tolerates' },
  names: { maxLength: LONGEST_NAME },

  discovery: {
    signs: ['.codex', '.codex-plugin', 'AGENTS.override.md'],
    signInSkill: 'agents/openai.yaml',
    detect: (reader) => [
      ...harnessRoots(reader, { own: ROOTS }).map((spec): RootSpec => ({
        ...spec,
        presence: 'unless-others',
      })),
      ...manifestRoots(reader),
    ],
    reach: 'parents',
    settingsFiles: (reader) => [configOf(reader) ?? []].flat(),
    homeFolders: (user) => [homeFolder(user), joinPath(user.home, '.agents/skills')],
    userRoots: (reader, user) => [
      ...homeRoots('', [
        joinPath(homeFolder(user), 'skills'),
        joinPath(user.home, '.agents/skills'),
      ]),
      ...installedRoots(reader, user),
    ],
    // Codex unpacks its built-in skills there.
    isInert: (name) => name === '.system',
    refuse: (placement, skill, reader) =>
      linkedMap(placement) ??
      inHiddenFolder(placement, skill) ??
      tooDeep(placement, skill, deepestScan(skill, reader)),
  },

  reading: {
    read: (map) => readAsText(readWithRepairs(map, REPAIRS)),
    schema: loaderSchema(['name', 'description'], {
      name: OPTIONAL_TEXT,
      description: FILLED_TEXT,
      metadata: { ...MAPPING, properties: { 'short-description': SCALAR_AS_TEXT } },
    }),
    otherSchemas: [...SIDECAR_SCHEMAS, CODEX_PLUGIN],
    advisedKeys: ['name'],
    checkSidecar: sidecarFaults,
    name: (placement, frontmatter) => collapseSpace(nameOrFolder(placement, frontmatter)),
    list(skill, reader) {
      const description = collapseSpace(textOf(skill, 'description'));
      const { name, metadata } = skill.frontmatter.data;
      if (typeof (name ?? '') !== 'string') return { kind: 'value', key: 'name' };
      if (!description) return { kind: 'value', key: 'description' };
      const summary = recordOf(metadata)['short-description'] ?? '';
      if (!isRecord(metadata ?? {}) || typeof summary === 'object')
        return { kind: 'value', key: 'metadata' };
      if (codePoints(skill.name) > LONGEST_NAME) return { kind: 'name' };
      const switches = { ...hiddenByPolicy(skill), ...disabledByConfig(skill, reader) };
      return { name: skill.name, description, ...switches };
    },
  },

  catalog: { bundled: BUNDLED, namesakes: 'both', format },

  invocation: { invoke: wholeMap },

  companions: [
    { ...INSTRUCTIONS, paths: ['AGENTS.override.md'] },
    { ...INSTRUCTIONS, paths: ['AGENTS.md'], unless: ['AGENTS.override.md'] },
    { kind: 'instructions', paths: ['AGENTS.md'], from: homeFolder },
  ],

  automation: {
    '.codex/config.toml': {
      hooks: ['hooks'],
      mcp: ['mcp_servers'],
      permissions: ['approval_policy', 'sandbox_mode'],
    },
    '.codex/hooks.json': { hooks: ['hooks'] },
    '.codex-plugin/plugin.json': { hooks: ['hooks'], mcp: ['mcpServers'] },
  },

  scaffold: { root: '.agents/skills' },

  rules: {
    'manifest-drift': { severity: 'error' },
    'description-length': { severity: 'warning' },
  },
});

function deepestScan({ root: { plugin } }: Skill, reader: ProjectReader): number {
  return plugin && agentPluginIn(plugin.dir, reader) ? 1 : 6;
}

function linkedMap({ linkedEntry, path }: Placement): Refusal | undefined {
  if (!linkedEntry) return undefined;
  const message = '`SKILL.md` is a symbolic link, and the scan follows only linked folders';
  return skips(path, message, "Link the skill's folder instead, or copy the file");
}
