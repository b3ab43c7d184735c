// Cursor's catalog format, precedence and budget are not public, so the specification's stand in.
import { agentskills } from './agentskills.js';
import { isSet } from './parts/readers.js';
import { conventionalRoots, homeRoots } from './parts/roots.js';
import { ASCII_NAMES, FLAG, SPEC_PROPERTIES, TEXT_OR_LIST } from './parts/schemas.js';
import { extendProfile, type Profile } from './profile.js';

export const cursor: Profile = extendProfile(agentskills, {
  id: 'cursor',
  names: ASCII_NAMES,

  discovery: {
    detect: (reader) => conventionalRoots(reader, cursor, '.cursor/skills'),
    userRoots: (_reader, home) =>
      homeRoots(home, cursor, [
        '.codex/skills',
        '.claude/skills',
        '.agents/skills',
        '.cursor/skills',
      ]),
  },

  reading: {
    schema: {
      type: 'object',
      required: ['name', 'description'],
      properties: {
        ...SPEC_PROPERTIES,
        paths: TEXT_OR_LIST,
        globs: TEXT_OR_LIST,
        'disable-model-invocation': FLAG,
        icon: {},
        color: {},
      },
    },
    list(skill, reader) {
      const listing = agentskills.reading.list(skill, reader);
      return listing && { ...listing, hidden: isSet(skill, 'disable-model-invocation') };
    },
  },

  scaffold: { root: '.cursor/skills' },

  rules: {
    'description-length': { severity: 'warning' },
  },
});
