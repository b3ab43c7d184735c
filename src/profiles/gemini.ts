import type { Document, Frontmatter } from '../model/index.js';
import { frontmatterOf } from '../parse/markdown/frontmatter.js';
import { agentskills } from './agentskills.js';
import { inAvailableSkills, indentedXmlEntry } from './parts/catalogs.js';
import { frontmatterLines, textOf } from './parts/readers.js';
import { looseSkills, tooDeep } from './parts/refusals.js';
import { conventionalRoots, homeRoots } from './parts/roots.js';
import { FILLED_TEXT, IGNORED_SPEC_PROPERTIES } from './parts/schemas.js';
import { extendProfile, type Profile } from './profile.js';

export const gemini: Profile = extendProfile(agentskills, {
  id: 'gemini',
  outcomes: {
    bom: 'skips',
    spaceAfterFence: 'skips',
    unquotedValue: 'tolerates',
    badYaml: 'tolerates',
  },
  names: {
    pattern: /^[^:\\/<>*?"|]+$/,
    allows: 'characters other than `: \\ / < > * ? " |`, which become `-`',
  },

  discovery: {
    detect: (reader) => conventionalRoots(reader, gemini, '.gemini/skills'),
    userRoots: (_reader, home) => homeRoots(home, gemini, ['.gemini/skills', '.agents/skills']),
    inspectRoot: looseSkills,
    refuse: (placement, skill) => tooDeep(placement, skill, 1),
  },

  reading: {
    read,
    schema: {
      type: 'object',
      required: ['name', 'description'],
      properties: { ...IGNORED_SPEC_PROPERTIES, name: FILLED_TEXT, description: FILLED_TEXT },
    },
    name: (placement, frontmatter, root) =>
      agentskills.reading.name(placement, frontmatter, root).replace(/[:\\/<>*?"|]/g, '-'),
    list: (skill, reader) =>
      textOf(skill, 'name') ? agentskills.reading.list(skill, reader) : undefined,
  },

  catalog: {
    namesakes: 'last',
    format: { entry: indentedXmlEntry, frame: inAvailableSkills },
  },

  scaffold: { root: '.gemini/skills' },

  rules: {
    'frontmatter-unknown-key': { options: { sparesLabels: true } },
    'skill-not-loaded': { severity: 'error' },
    'name-format': { severity: 'warning' },
    'name-matches-directory': { severity: 'warning' },
    'description-length': { options: { max: 0 } },
  },
});

/** When YAML fails, the loader looks for a `name:` and a `description:` line. */
function read(map: Document): Frontmatter {
  const { frontmatter } = map;
  if (frontmatter.status !== 'invalid') return frontmatter;
  const fields = frontmatterLines(map).flatMap(({ field }) =>
    field && /^(?:name|description)$/.test(field.key.value) ? field : [],
  );
  const matched = frontmatterOf(frontmatter, { status: 'read', fields });
  return (
    frontmatter.repaired ??
    (matched.field('name') && matched.field('description') ? matched : frontmatter)
  );
}
