// VisvoAI/visvoai.
import type { RuleSettings, Skill } from '../../model/index.js';
import { baseName, compareText, dirName, yamlScalar } from '../../util/index.js';
import { agentskills } from '../agentskills.js';
import { asLines } from '../parts/catalogs.js';
import { blankBody, foldersWithoutMap, notOneDown, skips } from '../parts/refusals.js';
import { FILLED_TEXT, loaderSchema } from '../parts/schemas.js';
import { extendProfile, type Profile, type ProjectReader, type RootSpec } from '../profile.js';
import { readLayers, userFolder } from './settings.js';
import {
  argumentsOf,
  cutLongRead,
  descriptionOf,
  invoke,
  LONGEST_READ,
  misreadArguments,
  placeholders,
  read,
  resourcesOf,
  serves,
} from './spec.js';
import { trustHash, trustOf } from './trust.js';

const NAME = /^[A-Za-z0-9][\w-]*$/;
const TOOL_DESCRIPTION_LENGTH = 1309;

export const visvoai: Profile = extendProfile(agentskills, {
  id: 'visvoai',
  kind: 'framework',
  outcomes: {
    bom: 'blanks',
    notUtf8: 'aborts',
    noFrontmatter: 'tolerates',
    brokenFence: 'blanks',
    unquotedValue: 'tolerates',
    badYaml: 'tolerates',
  },
  namedBy: 'folder',
  nameKey: (name) => name,
  names: { pattern: NAME, allows: 'letters, digits and, after the first, `_` and `-`' },

  discovery: {
    detect: (reader) =>
      reader
        .named('.visvoai')
        .flatMap((folder) => layers(folder, dirName(folder), 'project', reader)),
    adopt: () => ({ settings }),
    userRoots: (reader, user) => layers(userFolder(user), userFolder(user), 'user', reader),
    flatSkills: true,
    entryNames: ['SKILL.md', 'skill.md'],
    inspectRoot: foldersWithoutMap,
    refuse(placement, skill) {
      if (!skill.flat || baseName(skill.path) !== 'README.md')
        return notOneDown(placement, skill) ?? blankBody(skill);
      const message = 'Every Markdown file in a root loads as a skill, this README too';
      return {
        ...skips(skill.path, message, 'Move it out of the root', true),
        outcome: 'tolerates',
      };
    },
  },

  reading: {
    read,
    schema: loaderSchema(['description'], { name: {}, description: FILLED_TEXT, args: {} }),
    advisedKeys: ['description'],
    check: misreadArguments,
    name: ({ folder }) => folder,
    list(skill, reader) {
      if (!NAME.test(skill.name)) return { kind: 'name' };
      const hidden = (trustOf(skill, reader) ?? 'trusted') !== 'trusted';
      const args = argumentsOf(skill);
      return { name: skill.name, description: descriptionOf(skill), args, hidden };
    },
  },

  catalog: {
    // The folder `a` is scanned before `a.md`, so the flat file wins.
    scanOrder: (a, b) =>
      compareText(a.flat ? baseName(a.path) : a.dirName, b.flat ? baseName(b.path) : b.dirName),
    namesakes: 'last',
    format: {
      entry: ({ listing: { name, description, args = [] } }) =>
        `- ${name}: ${description}${args.length > 0 ? `  (args: ${args.map((arg) => `$${arg.name}`).join(', ')})` : ''}`,
      frame: asLines,
      overhead: () => TOOL_DESCRIPTION_LENGTH,
    },
    details(skill, reader) {
      const trust = trustOf(skill, reader);
      return { trustHash: trustHash(skill, reader), ...(trust && { trust }) };
    },
  },

  invocation: { placeholders, invoke, serves, resource: cutLongRead },

  scaffold: {
    root: '.visvoai/skills',
    fields: ({ args }) =>
      args.length > 0
        ? [['args:', ...args.map(({ name, help }) => `  ${name}: ${yamlScalar(help)}`)].join('\n')]
        : [],
    argument: (name) => `$${name}`,
    pointer: (file) => `\`${file}\``,
    atlasFile: (name) => name,
  },

  rules: {
    'skill-not-loaded': { severity: 'error' },
    'argument-placeholder': { severity: 'warning' },
    'entry-filename': { options: { fallback: 'skill.md' } },
    'frontmatter-syntax': { severity: 'off' },
    'name-matches-directory': { severity: 'warning' },
    'description-length': { options: { max: 0 } },
    'atlas-budget': { options: { fileLines: LONGEST_READ } },
  },
});

/** Later ones win. A folder that the user's layers already load is not loaded again. */
function layers(
  folder: string,
  base: string,
  layer: 'project' | 'user',
  reader: ProjectReader,
): RootSpec[] {
  const { config, paths, refusals } = readLayers(folder, base, reader);
  const home = layer === 'project' && reader.user ? userFolder(reader.user) : undefined;
  const loaded = home === undefined || home === folder ? [] : readLayers(home, home, reader).paths;
  return paths
    .filter((path, index) => index === 0 || !loaded.includes(path))
    .map((path, index) => ({
      path,
      base,
      layer,
      conventional: index === 0,
      audience: paths[0],
      rank: layer === 'user' ? index - paths.length : index,
      governingFiles: [config],
      refusals: index === 0 ? refusals : [],
      settings,
    }));
}

function settings(skill: Skill): RuleSettings {
  const resources = resourcesOf(skill);
  const headerLines = resources.length > 0 ? 4 : 2;
  return {
    'map-budget': { options: { bodyCutAt: LONGEST_READ - headerLines } },
    'path-dangling': { options: { pointers: ['bare-name'], served: resources } },
    'reference-orphan': { options: { folders: ['.'] } },
  };
}
