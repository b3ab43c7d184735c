// The Agent Skills specification, and the base that every other profile extends.
import { PORTABLE_NAMES } from '../model/index.js';
import { linkDestination } from '../references/index.js';
import { AGENT_PLUGIN, agentPluginRoots } from './agent-plugins.js';
import { byName, escapeXml, inAvailableSkills } from './parts/catalogs.js';
import { mapBody, nameOrFolder, textOf } from './parts/readers.js';
import { conventionalRoots, homeRoots } from './parts/roots.js';
import { SPEC_PROPERTIES, mappingWith } from './parts/schemas.js';
import { extendProfile, keysOf, type Profile } from './profile.js';

const schema = mappingWith(['name', 'description'], SPEC_PROPERTIES);

const escaped = (text: string): string => escapeXml(text, '&#x27;');

export const agentskills: Profile = {
  id: 'agentskills',
  kind: 'standard',
  title: 'agentskills',
  outcomes: {
    bom: 'tolerates',
    crlf: 'tolerates',
    notUtf8: 'skips',
    spaceAfterFence: 'tolerates',
    endsAtFence: 'tolerates',
    noFrontmatter: 'skips',
    brokenFence: 'skips',
    unquotedValue: 'skips',
    badYaml: 'skips',
  },
  keys: keysOf(schema),
  namedBy: 'frontmatter',
  names: PORTABLE_NAMES,
  nameKey: (name) => name.trim().normalize('NFKC'),

  discovery: {
    detect: (reader) => [
      ...conventionalRoots(reader, '.agents/skills'),
      ...agentPluginRoots(reader).map((root) => ({ ...root, profile: asPlugin })),
    ],
    userRoots: (_reader, { home }) => homeRoots(home, ['.agents/skills']),
    flatSkills: false,
    entryNames: ['SKILL.md'],
    refuse: () => undefined,
  },

  reading: {
    read: (map) => map.frontmatter,
    schema,
    otherSchemas: [AGENT_PLUGIN],
    advisedKeys: [],
    name: nameOrFolder,
    list(skill) {
      const description = textOf(skill, 'description');
      return description
        ? { name: skill.name, description }
        : { kind: 'value', key: 'description' };
    },
  },

  catalog: {
    builtIns: [],
    namesakes: 'first',
    format: {
      entry: ({ listing, skill }) =>
        [
          ...['<skill>', '<name>', escaped(listing.name), '</name>'],
          ...['<description>', escaped(listing.description), '</description>'],
          ...['<location>', skill?.path ?? '', '</location>', '</skill>'],
        ].join('\n'),
      frame: inAvailableSkills,
      order: byName,
    },
  },

  invocation: {
    placeholders: () => [],
    invoke: mapBody,
    serves: () => true,
  },

  scaffold: {
    root: 'skills',
    pointer: (file) => `[${file}](${linkDestination(file)})`,
    atlasFile: (name) => `references/${name}`,
  },

  rules: {},
};

/** Agent Plugins adds a manifest and a fixed place to the specification. */
const asPlugin = extendProfile(agentskills, {
  rules: { 'manifest-drift': { severity: 'error' }, 'skill-not-loaded': { severity: 'error' } },
});
