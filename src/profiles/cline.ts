// Cline's CLI. Its editor extensions were not observed.
import type { Cut, Listing, LoadFault, Skill } from '../model/index.js';
import { validate } from '../parse/schema.js';
import { count, formatNumber, joinPath, lineAfter } from '../util/index.js';
import { NAME_ONLY } from './parts/catalogs.js';
import { observedProgram } from './parts/program.js';
import { mapBody, textOf } from './parts/readers.js';
import { blankBody, tooDeep } from './parts/refusals.js';
import { readWithRepairs } from './parts/repairs.js';
import { harnessRoots, homeRoots } from './parts/roots.js';
import { BOOLEAN, loaderSchema, OPTIONAL_TEXT } from './parts/schemas.js';
import { turnedOff } from './parts/settings.js';
import { extendProfile, type Profile } from './profile.js';

const OWN = ['.clinerules/skills', '.cline/skills'];
const LAYOUT = { own: OWN, reads: [...OWN, '.claude/skills', '.agents/skills'] };
const REPAIRS = { block: /^---\r?\n(?:[^\n]*\n)+?(?=---)/, anyShape: true };
const LONGEST_OUTPUT = 8000;
/** Every key is optional, and a value of another type makes the loader drop the skill. */
const SCHEMA = loaderSchema([], {
  name: OPTIONAL_TEXT,
  description: OPTIONAL_TEXT,
  disabled: BOOLEAN,
  enabled: BOOLEAN,
});

const HOME_INSTRUCTIONS = ['.agents/AGENTS.md', '.cline/rules/*.md', 'Documents/Cline/Rules/*.md'];

export const cline: Profile = extendProfile(observedProgram, {
  id: 'cline',
  title: 'Cline',
  outcomes: {
    utf16: 'blanks',
    spaceAfterFence: 'blanks',
    noFrontmatter: 'tolerates',
    brokenFence: 'blanks',
  },
  cutIn,

  discovery: {
    signs: ['.clinerules', '.cline'],
    detect: (reader, isInUse) => harnessRoots(reader, LAYOUT, isInUse),
    reach: 'top',
    homeFolders: ({ home }) => [joinPath(home, '.cline')],
    // Personal skills win over the project's.
    userRoots: (_reader, { home }) =>
      homeRoots(home, ['.cline/skills', '.agents/skills'], LAYOUT.reads.length),
    refuse: (placement, skill) => tooDeep(placement, skill, 1) ?? blankBody(skill),
  },

  reading: { read: (map) => readWithRepairs(map, REPAIRS), schema: SCHEMA, list },

  catalog: {
    namesakes: 'last',
    format: {
      entry: ({ listing }) => listing.name,
      frame: (names) => `Available skills: ${names.join(', ')}.`,
      describe: () => ({ ...NAME_ONLY, cause: 'format' }),
    },
  },

  invocation: {
    invoke(skill, { args }) {
      const { whole, kept, marker } = toolOutput(skill, args.join(' '));
      return marker ? whole.slice(0, kept) + marker + whole.slice(-kept) : whole;
    },
  },

  companions: [
    { kind: 'instructions', paths: ['AGENTS.md'], isBorrowed: true },
    { kind: 'instructions', paths: ['.clinerules'] },
    // The CLI loads a rule even if its `paths` limit it to some files.
    { kind: 'rule', paths: ['.clinerules/*.{md,txt}', '.cline/rules/*.{md,txt}'] },
    { kind: 'rule', paths: HOME_INSTRUCTIONS, from: ({ home }) => home },
  ],

  scaffold: { root: '.cline/skills' },

  rules: { 'description-overlap': { severity: 'off' } },
});

function list(skill: Skill): Listing | LoadFault {
  const { frontmatter, name } = skill;
  const [key] = validate(SCHEMA, frontmatter.data)[0]?.keys ?? [];
  if (key !== undefined) return { kind: 'value', key };
  const { disabled, enabled } = frontmatter.data;
  const offBy = typeof disabled === 'boolean' ? 'disabled' : 'enabled';
  const isOff = offBy === 'disabled' ? disabled === true : enabled === false;
  const at = isOff ? frontmatter.field(offBy) : undefined;
  return { name, description: textOf(skill, 'description'), ...turnedOff(offBy, at) };
}

/** What the tool returns, in which the body starts at `bodyAt`. If it is too long, `kept` characters stay at each end. */
function toolOutput(
  { name, listing, map }: Skill,
  args = '',
): { whole: string; bodyAt: number; kept: number; marker?: string } {
  const opening = [
    `<command-name>${name}</command-name>`,
    ...(args ? [`<command-args>${args}</command-args>`] : []),
    '<command-instructions>',
    listing?.description ? `Description: ${listing.description}\n\n` : '',
  ].join('\n');
  const whole = `${opening}${mapBody({ map })}\n</command-instructions>`;
  const markerFor = (kept: number): string =>
    `\n\n...[truncated ${whole.length - 2 * kept} chars]...\n\n`;
  const kept = Math.floor((LONGEST_OUTPUT - markerFor(LONGEST_OUTPUT / 2).length) / 2);
  const marker = whole.length > LONGEST_OUTPUT ? markerFor(kept) : undefined;
  return { whole, bodyAt: opening.length, kept, marker };
}

function cutIn(skill: Skill): Cut | undefined {
  const { whole, bodyAt, kept, marker } = toolOutput(skill);
  if (!marker) return undefined;
  const linesIn = (start: number, end: number): number =>
    whole.slice(start, end).split('\n').length;
  return {
    at: lineAfter(skill.map, skill.map.bodyStart, linesIn(bodyAt, kept) - 1),
    limit: `${formatNumber(LONGEST_OUTPUT)} characters`,
    loses: `${count(linesIn(kept, -kept), 'line')} from the middle`,
    isForGood: true,
  };
}
