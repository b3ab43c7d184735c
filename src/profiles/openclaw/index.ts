import type { Document, Field, Frontmatter, Refusal, Skill } from '../../model/index.js';
import { dirName, formatNumber, isWithin, joinPath } from '../../util/index.js';
import { observedProgram } from '../parts/program.js';
import {
  HIDDEN_WITH_FLAG,
  invocationFlags,
  readAsText,
  textOf,
  wholeMap,
} from '../parts/readers.js';
import { belowAnotherSkill, inHiddenFolder, skips, tooDeep } from '../parts/refusals.js';
import { readWithRepairs, type Repairs } from '../parts/repairs.js';
import { homeRoots, settingsRoot } from '../parts/roots.js';
import { FILLED_TEXT, FLAG, keysHolding, loaderSchema } from '../parts/schemas.js';
import {
  extendProfile,
  type Placement,
  type Profile,
  type ProjectReader,
  type RootSpec,
} from '../profile.js';
import { BUNDLED, format } from './catalog.js';
import {
  configOf,
  extraFolders,
  ineligible,
  needsOf,
  stateFolder,
  workspaceOf,
} from './settings.js';

/** In the workspace, weakest first. */
const ROOTS = ['.agents/skills', 'skills'];
const DEEPEST_SCAN = 6;
const LARGEST_FILE = 256_000;
const unquoted = (value: string): string => value.replace(/^(["'])(.*)\1$/, '$2');
const REPAIRS: Repairs = {
  retry: (value, key) =>
    key === 'description' || (['summary', 'read_when'].includes(key) && value.includes(': '))
      ? unquoted(value)
      : undefined,
};

export const openclaw: Profile = extendProfile(observedProgram, {
  id: 'openclaw',
  title: 'OpenClaw',
  hiddenWith: HIDDEN_WITH_FLAG,
  outcomes: { unquotedValue: 'tolerates' },

  discovery: {
    detect,
    adopt(path) {
      const rank = ROOTS.indexOf(path);
      return rank < 0 ? {} : { rank, audience: 'skills', isAdopted: false, isGuest: true };
    },
    homeFolders: (user) => [stateFolder(user)],
    userRoots: (reader, user) => [
      ...extraFolders(reader).map((path) => settingsRoot(path, -3)),
      ...homeRoots('', [
        joinPath(stateFolder(user), 'skills'),
        joinPath(user.home, '.agents/skills'),
      ]),
      ...(worksHere(reader) ? [] : homeRoots(workspaceOf(reader), ROOTS, 0)),
    ],
    settingsFiles: (reader) => [configOf(reader) ?? []].flat(),
    refuse: (placement, skill) =>
      inHiddenFolder(placement, skill) ??
      belowAnotherSkill(placement, skill) ??
      tooDeep(placement, skill, DEEPEST_SCAN) ??
      tooLarge(skill) ??
      linkedOut(placement, skill),
  },

  reading: {
    read,
    schema: loaderSchema(['name', 'description'], {
      ...keysHolding({}, 'name homepage command-dispatch command-tool command-arg-mode'),
      description: FILLED_TEXT,
      'disable-model-invocation': FLAG,
      'user-invocable': FLAG,
    }),
    advisedKeys: ['name'],
    list(skill, reader) {
      const description = textOf(skill, 'description');
      if (!description) return { kind: 'value', key: 'description' };
      const switches = { ...invocationFlags(skill), ...ineligible(skill, reader) };
      return { name: skill.name, description, ...switches };
    },
  },

  catalog: { bundled: BUNDLED, namesakes: 'last', format },

  invocation: { invoke: wholeMap },

  // It also loads `MEMORY.md` and `BOOTSTRAP.md`, but other projects use those names too.
  companions: [
    { kind: 'instructions', paths: ['AGENTS.md'], mostBytes: 12_000, isBorrowed: true },
    { kind: 'instructions', paths: ['SOUL.md', 'IDENTITY.md'], isBorrowed: true },
  ],
});

function worksHere(reader: ProjectReader): boolean {
  return workspaceOf(reader) === (reader.start ?? '');
}

/** Nothing marks a folder as a workspace, so a skill with OpenClaw's metadata is the only sign in a project. */
function detect(reader: ProjectReader, isInUse = false): RootSpec[] {
  if (isInUse && worksHere(reader)) {
    const paths = ROOTS.map((root) => joinPath(workspaceOf(reader), root));
    return paths.map((path, rank) => ({ path, rank, isGuest: true, audience: paths.at(-1) }));
  }
  // A machine's workspace is known, and a sign does not make OpenClaw read another folder there.
  if (reader.start !== undefined) return [];
  const roots = reader
    .named('SKILL.md')
    .filter((map) => /^(?:\.agents\/|(?:[^./][^/]*\/)*)skills\/[^/]+\/SKILL\.md$/.test(map))
    .filter((map) => reader.readText(map).text.includes('openclaw'))
    .filter((map) => needsOf(reader.document(map).frontmatter, ['openclaw']))
    .map((map) => dirName(dirName(map)));
  return [...new Set(roots)].map((path) => ({ path, isGuest: true, presence: 'signs-only' }));
}

/**
 * The loader makes text of any name or description. A list or a mapping becomes JSON, but where YAML
 * finds nothing, or a mapping on the key's own line, it takes the line as written.
 */
function read(map: Document): Frontmatter {
  const spell = ({ key, value }: Field): string => {
    const line = /:[ \t]*(.*)/.exec(map.text.slice(key.end))?.[1]?.trim() ?? '';
    const isAsWritten = value === null || line.includes(':');
    return isAsWritten ? line : JSON.stringify(value);
  };
  return readAsText(readWithRepairs(map, REPAIRS), spell, (value) => typeof value !== 'string');
}

function tooLarge({ map, path }: Skill): Refusal | undefined {
  if (map.bytes <= LARGEST_FILE) return undefined;
  const message = `\`SKILL.md\` is over the ${formatNumber(LARGEST_FILE)} bytes that OpenClaw reads`;
  return skips(path, message, 'Move most of it into other files, with `skills split`');
}

function linkedOut(placement: Placement, { root, path }: Skill): Refusal | undefined {
  const leaves =
    placement.throughLinkedFolder && root.layer === 'project' && !isWithin(root.path, path);
  if (!placement.linkedEntry && !leaves) return undefined;
  const message = 'The skill is reached by a link out of its root, which OpenClaw does not follow';
  return skips(path, message, 'Copy the skill into the root');
}
