// GitHub Copilot, as a CLI and in VS Code. What either refuses is an error. The catalog is the CLI's.
import type { Listing, LoadFault, Refusal, SchemaViolation, Skill } from '../../model/index.js';
import { validate } from '../../parse/schema.js';
import { codePoints, joinPath } from '../../util/index.js';
import { bundledSkills, cutTo } from '../parts/catalogs.js';
import { observedProgram } from '../parts/program.js';
import {
  collapseSpace,
  HIDDEN_WITH_FLAG,
  invocationFlags,
  nameOrFolder,
} from '../parts/readers.js';
import { belowAnotherSkill, inHiddenFolder, moveIntoRoot } from '../parts/refusals.js';
import { readWithRepairs } from '../parts/repairs.js';
import { harnessRoots, homeRoots, rootAround, settingsRoot } from '../parts/roots.js';
import {
  ASCII_NAMES,
  FILLED_TEXT,
  mappingWith,
  OPTIONAL_TEXT,
  SPEC_PROPERTIES,
  TEXT,
  violation,
} from '../parts/schemas.js';
import {
  extendProfile,
  type Placement,
  type Profile,
  type ProjectReader,
  type RootSpec,
} from '../profile.js';
import { format } from './catalog.js';
import {
  disabledBySettings,
  extraFolders,
  homeFolder,
  pluginRoots,
  settingsFiles,
} from './settings.js';

const LONGEST_DESCRIPTION = 1024;

/** Wider than VS Code's grammar, which is the one that `names` holds skills to. */
const CLI_NAME = /^[A-Za-z0-9][\w.: -]{0,63}$/;

const cliNeeds = (words: string, shape: object): object => ({
  ...shape,
  title: `${words} for Copilot CLI to load the skill`,
});
const CLI_FLAG = cliNeeds('a plain true or false', { type: 'boolean' });
/** The CLI refuses a skill in which one of these has another type. */
const CLI_KEYS = {
  name: cliNeeds('text', TEXT),
  description: cliNeeds('text', TEXT),
  'argument-hint': cliNeeds('text', OPTIONAL_TEXT),
  'allowed-tools': cliNeeds('text or a list', { type: ['string', 'array'], items: TEXT }),
  'user-invocable': CLI_FLAG,
  'disable-model-invocation': CLI_FLAG,
};
const CLI_SCHEMA = mappingWith([], CLI_KEYS);

const OWN_INSTRUCTIONS = '.github/copilot-instructions.md';
const LAYOUT = {
  own: ['.github/skills'],
  reads: ['.claude/skills', '.agents/skills', '.github/skills'],
  commands: 'flat',
} as const;

const INSTRUCTIONS = { kind: 'instructions', importDepth: Infinity, skipsCopies: true } as const;
const RULE = {
  kind: 'rule',
  globsKey: 'applyTo',
  isAlwaysOn: (globs: readonly string[]) =>
    globs.length === 0 || globs.some((glob) => glob === '**' || glob === '**/*'),
} as const;

export const copilot: Profile = extendProfile(observedProgram, {
  id: 'copilot',
  title: 'Copilot',
  hiddenWith: HIDDEN_WITH_FLAG,
  names: { ...ASCII_NAMES, allows: `${ASCII_NAMES.allows} for Copilot in VS Code` },

  discovery: {
    signs: [OWN_INSTRUCTIONS, '.github/instructions'],
    detect: (reader, isInUse) => [
      ...projectRoots(reader, isInUse),
      ...rootAround(reader, '.copilot/skills'),
    ],
    reach: 'parents',
    settingsFiles,
    homeFolders: (user) => [homeFolder(user)],
    userRoots: (reader, user) => [
      ...extraFolders(reader).map((path) => settingsRoot(path, -3)),
      ...homeRoots('', [
        joinPath(user.home, '.agents/skills'),
        joinPath(homeFolder(user), 'skills'),
      ]),
      ...pluginRoots(reader),
    ],
    refuse: (placement, skill) =>
      skill.flat
        ? undefined
        : (inHiddenFolder(placement, skill) ??
          belowAnotherSkill(placement, skill) ??
          tooDeepForEditor(placement, skill)),
  },

  reading: {
    read: (map) => readWithRepairs(map, { unindented: true, anyShape: true }),
    schema: mappingWith(['name', 'description'], {
      ...SPEC_PROPERTIES,
      ...CLI_KEYS,
      name: FILLED_TEXT,
      description: FILLED_TEXT,
      metadata: {},
      context: { enum: ['fork'] },
    }),
    otherSchemas: [CLI_SCHEMA],
    advisedKeys: ['name'],
    check: refusedByCli,
    name: (placement, frontmatter) => nameOrFolder(placement, frontmatter).replaceAll(' ', '-'),
    list,
  },

  catalog: {
    bundled: bundledSkills({ 'customize-cloud-agent': 443, 'github-pr-media': 324 }),
    format,
  },

  companions: [
    { ...INSTRUCTIONS, paths: [OWN_INSTRUCTIONS] },
    { ...INSTRUCTIONS, paths: ['AGENTS.md', 'CLAUDE.md'], isBorrowed: true },
    { ...INSTRUCTIONS, paths: ['copilot-instructions.md'], from: homeFolder },
    { ...INSTRUCTIONS, paths: ['GEMINI.md'], importDepth: 0, isBorrowed: true },
    { ...RULE, paths: ['.github/instructions/**/*.instructions.md'] },
    { ...RULE, paths: ['.claude/rules/**/*.md'], globsKey: 'paths', isBorrowed: true },
    { ...RULE, paths: ['instructions/**/*.instructions.md'], from: homeFolder },
    { kind: 'command', paths: ['.github/prompts/**/*.prompt.md'] },
    { kind: 'command', paths: ['.claude/commands/*.md'], isBorrowed: true },
    { kind: 'subagent', paths: ['.github/agents/**/*.md'], isListed: true },
    { kind: 'subagent', paths: ['.claude/agents/**/*.md'], isListed: true, isBorrowed: true },
  ],

  automation: {
    '.github/hooks/*.json': { hooks: ['hooks'] },
    '.github/mcp.json': { mcp: ['mcpServers'] },
    '.vscode/mcp.json': { mcp: ['servers'] },
  },

  scaffold: { root: '.github/skills' },

  rules: {
    'frontmatter-unknown-key': { options: { sparesLabels: false } },
    'description-length': { options: { refusedBy: 'Copilot CLI' } },
  },
});

/** The instructions file shows that Copilot is used here, so it reads the roots that it shares. */
function projectRoots(reader: ProjectReader, isInUse = false): RootSpec[] {
  const own = harnessRoots(reader, LAYOUT, isInUse);
  if (own.some(({ base }) => base === '') || !reader.tree.kind(OWN_INSTRUCTIONS)) return own;
  const shared = harnessRoots(reader, { ...LAYOUT, commands: undefined }, true)
    .filter(({ base }) => base === '')
    .map((spec): RootSpec => ({ ...spec, presence: 'signs-only' }));
  return [...own, ...shared];
}

function tooDeepForEditor({ trail = [] }: Placement, skill: Skill): Refusal | undefined {
  if (trail.length === 1 || (trail.length === 0 && !skill.root.conventional)) return undefined;
  const message =
    'Copilot CLI loads a skill at this depth, but VS Code is said to look only one folder down';
  return { ...moveIntoRoot(skill, message, true), outcome: 'tolerates' };
}

function refusedByCli({ frontmatter }: Skill): SchemaViolation[] {
  const faults = validate(CLI_SCHEMA, frontmatter.data).map(({ keys, kind, message }) =>
    violation(keys.join('.'), message, { kind }),
  );
  if (frontmatter.string('name')?.value.trim() === '')
    faults.push(violation('name', '`name` is empty, and Copilot CLI refuses the skill'));
  const text = frontmatter.string('description')?.value.trimEnd() ?? '';
  if (text.length > LONGEST_DESCRIPTION && codePoints(text) <= LONGEST_DESCRIPTION) {
    const message = '`description` is over 1,024 for Copilot CLI, which counts an emoji twice';
    faults.push(violation('description', message));
  }
  return faults;
}

function list(skill: Skill, reader: ProjectReader): Listing | LoadFault {
  const { name } = skill;
  const description = descriptionOf(skill);
  const [refused] = refusedByCli(skill);
  if (refused) return { kind: 'value', key: refused.keys.join('.') };
  if (!CLI_NAME.test(name)) return { kind: 'name' };
  const length = codePoints(description);
  if (length > LONGEST_DESCRIPTION)
    return { kind: 'long-description', length, limit: LONGEST_DESCRIPTION };
  return { name, description, ...invocationFlags(skill), ...disabledBySettings(skill, reader) };
}

/** Nothing is trimmed, but for the line break that ends the frontmatter. The body, less its headings, can stand in. */
function descriptionOf({ frontmatter, map }: Skill): string {
  const text = frontmatter.string('description')?.value;
  if (text !== undefined)
    return frontmatter.fields.at(-1)?.key.value === 'description' ? text.replace(/\n$/, '') : text;
  const start = map.body.slice(0, 4 * LONGEST_DESCRIPTION).replace(/^#.*/gm, '');
  return cutTo(collapseSpace(start), LONGEST_DESCRIPTION);
}
