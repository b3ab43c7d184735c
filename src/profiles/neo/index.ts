// owainlewis/neo.
import { distinctViews, type Member, type Skill } from '../../model/index.js';
import { compareText, sum, withUnixLines } from '../../util/index.js';
import { agentskills } from '../agentskills.js';
import { byName } from '../parts/catalogs.js';
import { nameOrFolder, readAsText, textOf } from '../parts/readers.js';
import { blankBody, foldersWithoutMap, looseSkills, notOneDown, skips } from '../parts/refusals.js';
import { conventionalRoots, homeRoots } from '../parts/roots.js';
import { loaderSchema, OPTIONAL_TEXT } from '../parts/schemas.js';
import { extendProfile, type Profile } from '../profile.js';
import { bodyOf, looseFence, yamlOf } from './frontmatter.js';
import { withSettings } from './settings.js';

const HEADING = '# Available skills';
/** The characters of Neo's own words after the heading. */
const PREAMBLE = 231;
/** In catalog order, with the lengths of their descriptions, which are Neo's own text. */
const BUILT_INS = new Map([
  ['design', 44],
  ['plan', 48],
  ['build', 50],
  ['review', 59],
]);
const KEYS = ['name', 'description'];
const SCALAR = { ...OPTIONAL_TEXT, title: 'text, or Neo discards every skill' };

export const neo: Profile = extendProfile(agentskills, {
  id: 'neo',
  kind: 'framework',
  outcomes: {
    bom: 'blanks',
    crlf: 'blanks',
    notUtf8: 'blanks',
    spaceAfterFence: 'blanks',
    noFrontmatter: 'tolerates',
    brokenFence: 'blanks',
    unquotedValue: 'aborts',
    badYaml: 'aborts',
  },
  yamlOf,
  findsAtlas: 'from-project',
  nameKey: (name) => name.trim().toLowerCase(),
  names: {
    pattern: /^[\w-]+$/,
    allows: 'a to z, digits, `_` and `-`, as `$name` matches nothing else',
    commands: ['help', 'clear', 'model', 'quit', 'exit'],
  },

  discovery: {
    detect: (reader) =>
      conventionalRoots(reader, '.neo/skills').map((root) => withSettings(root, reader)),
    userRoots: (reader, { home }) =>
      homeRoots(home, ['.neo/skills']).map((root) => withSettings(root, reader)),
    inspectRoot: (root, reader) => [
      ...looseSkills(root, reader, true),
      ...foldersWithoutMap(root, reader),
    ],
    refuse(placement, skill) {
      if (!placement.throughLinkedFolder) return notOneDown(placement, skill) ?? blankBody(skill);
      const message = "The skill's folder is a symbolic link, which the loader does not follow";
      return skips(placement.dir, message, 'Replace the link with a copy');
    },
  },

  reading: {
    read: (map) => readAsText(yamlOf(map)),
    check: ({ map }) => looseFence(map),
    schema: loaderSchema(['description'], { name: SCALAR, description: SCALAR }),
    advisedKeys: ['description'],
    name: (placement, frontmatter) => neo.nameKey(nameOrFolder(placement, frontmatter)),
    list(skill) {
      const key = KEYS.find((each) => skill.frontmatter.field(each)?.style === 'collection');
      return key
        ? { kind: 'value', key }
        : { name: skill.name, description: textOf(skill, 'description') };
    },
    badValueAborts: true,
  },

  catalog: {
    builtIns: [...BUILT_INS.keys()].map((name) => ({ name, description: '' })),
    scanOrder: (a, b) => compareText(a.dirName, b.dirName),
    namesakes: 'last',
    format: {
      entry: ({ listing: { name, description } }) =>
        `- \`$${name}\`${description && ` — ${description}`}`,
      frame: (entries) => [HEADING, '', ...entries].join('\n'),
      order: (a, b) => builtInRank(a) - builtInRank(b) || byName(a, b),
      overhead: (members) => PREAMBLE + sum(members, builtInDescription),
    },
  },

  invocation: {
    invoke: (skill, { args }) =>
      `${labelled(skill)}${args.length > 0 ? `\n\nArguments:\n${args.join(' ')}` : ''}`,
    expand(message, find) {
      const mentioned = [...message.matchAll(/\$([\w-]+)/g)].flatMap(
        ([, name = '']) => find(name) ?? [],
      );
      return [...distinctViews(mentioned).map(labelled), message].join('\n\n');
    },
  },

  // The agent gets the body alone, and opens files from the working folder.
  scaffold: { root: '.neo/skills', pointer: (file, dir) => `\`${dir}/${file}\`` },

  rules: {
    'skill-not-loaded': { severity: 'error' },
    'name-format': { severity: 'warning' },
    'path-dangling': { options: { repositoryFolders: ['.neo/skills'] } },
    'name-matches-directory': { severity: 'off' },
    'description-length': { options: { max: 0 } },
  },
});

function builtInRank({ listing }: Member): number {
  const rank = [...BUILT_INS.keys()].indexOf(listing.name);
  return rank < 0 ? BUILT_INS.size : rank;
}

function builtInDescription({ skill, listing }: Member): number {
  return skill ? 0 : ' — '.length + (BUILT_INS.get(listing.name) ?? 0);
}

function labelled({ name, map }: Skill): string {
  return `[skill: ${name}]\n${withUnixLines(bodyOf(map)).trim()}`;
}
