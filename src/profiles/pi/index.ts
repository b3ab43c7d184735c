import { joinPath } from '../../util/index.js';
import { escapedXmlEntry, inAvailableSkills } from '../parts/catalogs.js';
import { observedProgram } from '../parts/program.js';
import { HIDDEN_WITH_FLAG, mapBody, untrimmedName, wholeMap } from '../parts/readers.js';
import { belowAnotherSkill, inHiddenFolder, looseSkills, misnamedMaps } from '../parts/refusals.js';
import { readWithRepairs } from '../parts/repairs.js';
import { harnessRoots, homeRoots } from '../parts/roots.js';
import { BOOLEAN, FILLED_TEXT, loaderSchema } from '../parts/schemas.js';
import { hiddenBy } from '../parts/settings.js';
import { toolOutputCut, withinToolOutput } from '../parts/tool-output.js';
import { type CompanionSpec, extendProfile, type Profile } from '../profile.js';
import {
  agentFolder,
  disabledBySettings,
  extraRoots,
  ignoredInRoot,
  settingsFiles,
} from './settings.js';

const [OWN, SHARED] = ['.pi/skills', '.agents/skills'];
const MANUAL = 'disable-model-invocation';

/** It loads the first of these that is there. */
const INSTRUCTIONS = ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md'];

export const pi: Profile = extendProfile(observedProgram, {
  id: 'pi',
  hiddenWith: HIDDEN_WITH_FLAG,
  cutIn: (skill) => toolOutputCut(skill.map, 0, asRead(wholeMap(skill))),

  discovery: {
    signs: ['.pi'],
    detect: (reader, isInUse) =>
      harnessRoots(reader, { own: [OWN], reads: [SHARED, OWN] }, isInUse).map((spec) =>
        spec.path.endsWith(SHARED) ? spec : { ...spec, reach: 'start' },
      ),
    reach: 'parents',
    homeFolders: (user) => [agentFolder(user)],
    userRoots(reader, user) {
      const usual = [joinPath(user.home, SHARED), joinPath(agentFolder(user), 'skills')];
      return [...homeRoots('', usual, -3), ...extraRoots(reader)];
    },
    settingsFiles,
    flatSkills: true,
    // Any other Markdown file in a root is passed over without a word.
    isFlatSkill: (file, root) =>
      !root.endsWith(SHARED) && file.frontmatter.field('description') !== undefined,
    inspectRoot: (root, reader) =>
      (root.endsWith(SHARED) ? looseSkills : misnamedMaps)(root, reader),
    refuse: (placement, skill, reader) =>
      inHiddenFolder(placement, skill) ??
      belowAnotherSkill(placement, skill) ??
      ignoredInRoot(skill, reader),
  },

  reading: {
    read: (map) =>
      readWithRepairs(map, { block: /^---.?[ \t]*(?:#.*)?\r?\n(?:[^\n]*\n)*?(?=---)/ }),
    schema: loaderSchema(['name', 'description'], {
      name: {},
      description: FILLED_TEXT,
      [MANUAL]: { ...BOOLEAN, title: 'a plain true or false for pi to heed it' },
    }),
    advisedKeys: ['name'],
    name: untrimmedName,
    list(skill, reader) {
      const { frontmatter, name } = skill;
      const description = frontmatter.string('description')?.value;
      if (!description?.trim()) return { kind: 'value', key: 'description' };
      const manual = frontmatter.field(MANUAL);
      const hidden = manual?.value === true && hiddenBy(MANUAL, manual);
      return { name, description, ...hidden, ...disabledBySettings(skill, reader) };
    },
  },

  catalog: {
    format: {
      entry: escapedXmlEntry,
      frame: inAvailableSkills,
      order: (a, b) => Number(a.layer !== 'project') - Number(b.layer !== 'project'),
    },
  },

  invocation: {
    // With arguments it is the user's `/skill:name`. Without, the model reads the file.
    invoke(skill, { args }) {
      const words = args.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ');
      return words ? `${mapBody(skill)}\n\n${words}` : asRead(wholeMap(skill));
    },
  },

  companions: [
    ...INSTRUCTIONS.map((path, index): CompanionSpec => {
      const unless = INSTRUCTIONS.slice(0, index);
      return { kind: 'instructions', paths: [path], unless, isBorrowed: true };
    }),
    { kind: 'instructions', paths: ['.pi/APPEND_SYSTEM.md'] },
    { kind: 'instructions', paths: ['AGENTS.md'], from: agentFolder },
  ],

  scaffold: { root: OWN },
});

function asRead(text: string): string {
  return withinToolOutput(text.split('\n')).join('\n');
}
