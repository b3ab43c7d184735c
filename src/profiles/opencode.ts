import { agentskills } from './agentskills.js';
import { byName, inAvailableSkills, indentedXmlEntry } from './parts/catalogs.js';
import { textOf } from './parts/readers.js';
import { looseSkills } from './parts/refusals.js';
import { conventionalRoots, homeRoots } from './parts/roots.js';
import { IGNORED_SPEC_PROPERTIES, TEXT } from './parts/schemas.js';
import { violation } from './parts/violations.js';
import { extendProfile, type Profile } from './profile.js';

export const opencode: Profile = extendProfile(agentskills, {
  id: 'opencode',
  names: {},

  discovery: {
    detect: (reader) => conventionalRoots(reader, opencode, '.opencode/skill', '.opencode/skills'),
    userRoots: (_reader, home) =>
      homeRoots(home, opencode, [
        '.claude/skills',
        '.agents/skills',
        '.config/opencode/skill',
        '.config/opencode/skills',
      ]),
    inspectRoot: looseSkills,
  },

  reading: {
    schema: {
      type: 'object',
      required: ['name', 'description'],
      properties: { ...IGNORED_SPEC_PROPERTIES, name: TEXT, description: TEXT },
    },
    advisedKeys: ['description'],
    // It does without a description, but not with an empty key.
    check: ({ frontmatter }) =>
      frontmatter.field('description')?.value === null
        ? [violation('description', '`description` must be text, but is empty')]
        : [],
    list(skill) {
      const { frontmatter, name } = skill;
      if (
        !frontmatter.string('name') ||
        (frontmatter.field('description') && !frontmatter.string('description'))
      )
        return undefined;
      const description = textOf(skill, 'description');
      return { name, description, hidden: !description };
    },
  },

  catalog: {
    namesakes: 'last',
    format: { entry: indentedXmlEntry, frame: inAvailableSkills, order: byName },
  },

  scaffold: { root: '.opencode/skills' },

  rules: {
    'frontmatter-unknown-key': { options: { sparesLabels: true } },
    'skill-not-loaded': { severity: 'error' },
    'name-matches-directory': { severity: 'warning' },
    'description-length': { options: { max: 0 } },
  },
});
