// GitHub Copilot in VS Code.
import { sum } from '../util/index.js';
import { agentskills } from './agentskills.js';
import { cutTo } from './parts/catalogs.js';
import { isSet, textOf } from './parts/readers.js';
import { looseSkills, notOneDown } from './parts/refusals.js';
import { conventionalRoots, homeRoots } from './parts/roots.js';
import { ASCII_NAMES, FLAG, SPEC_PROPERTIES, TEXT_OR_LIST } from './parts/schemas.js';
import { extendProfile, type Profile } from './profile.js';

const LONGEST_DESCRIPTION = 1024;
const CATALOG_CHARACTERS = 15_000;

export const copilot: Profile = extendProfile(agentskills, {
  id: 'copilot',
  namedBy: 'folder',
  names: ASCII_NAMES,

  discovery: {
    detect: (reader) => conventionalRoots(reader, copilot, '.github/skills'),
    userRoots: (_reader, home) =>
      homeRoots(home, copilot, ['.agents/skills', '.claude/skills', '.copilot/skills']),
    inspectRoot: looseSkills,
    refuse: (placement, skill) => notOneDown(placement, skill, true),
  },

  reading: {
    schema: {
      type: 'object',
      required: ['name', 'description'],
      properties: {
        ...SPEC_PROPERTIES,
        'argument-hint': TEXT_OR_LIST,
        'user-invocable': FLAG,
        'disable-model-invocation': FLAG,
        context: { enum: ['fork'] },
      },
    },
    advisedKeys: ['name'],
    name: ({ folder }) => folder,
    list(skill) {
      const description = cutTo(
        textOf(skill, 'description').replace(/<[^<>]+>/g, ''),
        LONGEST_DESCRIPTION,
      );
      return description
        ? { name: skill.name, description, hidden: isSet(skill, 'disable-model-invocation') }
        : undefined;
    },
  },

  catalog: {
    format: {
      entry: ({ listing, skill }) =>
        [
          '<skill>',
          `<name>${listing.name}</name>`,
          `<description>${listing.description}</description>`,
          `<file>${skill?.path ?? ''}</file>`,
          '</skill>',
        ].join('\n'),
      frame: (entries) => ['<skills>', ...entries, '</skills>'].join('\n'),
      budget(entries) {
        let total = 0;
        const cut = entries.filter(({ text }) => (total += text.length + 1) > CATALOG_CHARACTERS);
        return {
          unit: 'characters',
          limit: CATALOG_CHARACTERS,
          used: sum(entries, ({ text }) => text.length + 1),
          overflow: 'the last skills are listed by name only, or not at all',
          cut: cut.map(({ member }) => member.listing.name),
        };
      },
    },
  },

  scaffold: { root: '.github/skills' },

  rules: {
    'skill-not-loaded': { severity: 'error' },
    'name-matches-directory': { severity: 'warning' },
    'description-length': { severity: 'warning' },
  },
});
