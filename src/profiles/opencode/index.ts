import type { Document, Placeholder, Skill } from '../../model/index.js';
import { isOutsideProject, joinPath, spanOfMatch } from '../../util/index.js';
import { bundledSkills, byName, inAvailableSkills, indentedXmlEntry } from '../parts/catalogs.js';
import { observedProgram } from '../parts/program.js';
import { mapBody, untrimmedName } from '../parts/readers.js';
import { inHiddenFolder } from '../parts/refusals.js';
import { readWithRepairs, type Repairs } from '../parts/repairs.js';
import { harnessRoots, homeRoots, rootAround, settingsRoot } from '../parts/roots.js';
import { loaderSchema, TEXT, violation } from '../parts/schemas.js';
import { hiddenBy } from '../parts/settings.js';
import { toolOutputCut, withinToolOutput } from '../parts/tool-output.js';
import { extendProfile, type GivenArguments, type Profile } from '../profile.js';
import {
  CONFIG_NAMES,
  configFolder,
  configFolders,
  deniedBySettings,
  extraFolders,
  settingsFiles,
} from './settings.js';

const OWN = ['.opencode/skill', '.opencode/skills'];
const SHARED = ['.agents/skills', '.claude/skills'];
const SETTINGS_KEYS = { mcp: ['mcp'], permissions: ['permission', 'plugin'] };
const PLACEHOLDER = /\$(?:ARGUMENTS|(\d+))/g;
const REPAIRS: Repairs = {
  retry: (value) => (value.includes(':') && !/^["']/.test(value) ? value : undefined),
  tabs: true,
  unindented: true,
  block: /^---(?:yaml)?[^\S\n]*\n(?:[^\n]*\n)*?(?=---|$)/,
  merges: true,
};

export const opencode: Profile = extendProfile(observedProgram, {
  id: 'opencode',
  title: 'OpenCode',
  outcomes: { unquotedValue: 'tolerates' },
  cutIn: (skill) => toolOutputCut(skill.map, skill.map.bodyStart, asToolOutput(skill)),

  discovery: {
    signs: [...CONFIG_NAMES, '.opencode/opencode.json'],
    detect: (reader, isInUse) => [
      ...harnessRoots(reader, { own: OWN, reads: [...SHARED, ...OWN] }, isInUse),
      ...extraFolders(reader)
        .filter((path) => !isOutsideProject(path))
        .map((path) => ({
          ...settingsRoot(path, 0),
          isGuest: true,
          audience: OWN.findLast((own) => reader.tree.kind(own)),
        })),
      ...['opencode/skill', 'opencode/skills'].flatMap((home) => rootAround(reader, home)),
    ],
    reach: 'parents',
    settingsFiles,
    homeFolders: configFolders,
    userRoots: (reader, user) => [
      ...extraFolders(reader).map((path) => settingsRoot(path, 0)),
      ...homeRoots('', [
        ...SHARED.map((path) => joinPath(user.home, path)),
        ...configFolders(user).flatMap((dir) => [joinPath(dir, 'skill'), joinPath(dir, 'skills')]),
      ]),
    ],
    refuse: inHiddenFolder,
  },

  reading: {
    read: (map) => readWithRepairs(map, REPAIRS),
    name: untrimmedName,
    schema: loaderSchema(['name', 'description'], { name: TEXT, description: TEXT }),
    advisedKeys: ['description'],
    // It does without a description, but not with an empty key.
    check: ({ frontmatter }) =>
      frontmatter.field('description')?.value === null
        ? [violation('description', '`description` must be text, but is empty')]
        : [],
    list(skill, reader) {
      const { frontmatter } = skill;
      const written = frontmatter.string('name');
      const description = frontmatter.string('description');
      if (!written) return { kind: 'value', key: 'name' };
      if (frontmatter.field('description') && !description)
        return { kind: 'value', key: 'description' };
      const name = written.value && skill.name;
      return description
        ? { name, description: description.value, ...deniedBySettings(skill, reader) }
        : { name, description: '', ...hiddenBy('description', frontmatter) };
    },
  },

  catalog: {
    bundled: bundledSkills({ 'customize-opencode': 516 }),
    namesakes: 'last',
    format: { entry: indentedXmlEntry, frame: inAvailableSkills, order: byName },
  },

  invocation: {
    placeholders,
    invoke: (skill, given) =>
      given.args.length > 0 ? asCommand(skill, given) : asToolOutput(skill),
  },

  companions: [
    { kind: 'instructions', paths: ['AGENTS.md'], isBorrowed: true },
    { kind: 'instructions', paths: ['CLAUDE.md'], unless: ['AGENTS.md'], isBorrowed: true },
    { kind: 'instructions', paths: CONFIG_NAMES, listedUnder: ['instructions'] },
    { kind: 'instructions', paths: ['AGENTS.md'], from: configFolder },
    { kind: 'command', paths: ['.opencode/command/**/*.md', '.opencode/commands/**/*.md'] },
    {
      kind: 'subagent',
      paths: ['.opencode/agent/**/*.md', '.opencode/agents/**/*.md'],
      isListed: true,
    },
  ],

  automation: Object.fromEntries(CONFIG_NAMES.map((name) => [name, SETTINGS_KEYS])),

  scaffold: { root: '.opencode/skills' },
});

function placeholders({ path, body, bodyStart }: Document): Placeholder[] {
  return [...body.matchAll(PLACEHOLDER)].map((match) => ({
    ...spanOfMatch(path, match, bodyStart),
    text: match[0],
    kind: match[1] === undefined ? 'all-arguments' : 'position',
    name: match[1] ?? 'ARGUMENTS',
  }));
}

/** Typed as `/name args`. `$1` is the first argument, the highest position takes the rest, and nothing is spared. */
function asCommand(skill: Skill, { args }: GivenArguments): string {
  const body = mapBody(skill);
  const found = placeholders(skill.map);
  if (found.length === 0) return `${body}\n\n${args.join(' ')}`;
  const highest = found.reduce((most, { name }) => Math.max(most, Number(name) || 0), 0);
  return body.replace(PLACEHOLDER, (_text, digits?: string) => {
    if (digits === undefined) return args.join(' ');
    const position = Number(digits);
    if (position === highest) return args.slice(position - 1).join(' ');
    return position === 0 ? 'undefined' : (args[position - 1] ?? '');
  });
}

/** Called by the model. Nothing is filled in, and the tool's output, with its heading, is cut at a whole line. */
function asToolOutput({ name, map }: Skill): string {
  const heading = [`<skill_content name="${name}">`, `# Skill: ${name}`, ''];
  const lines = [...heading, ...mapBody({ map }).split('\n')];
  return withinToolOutput(lines).slice(heading.length).join('\n');
}
