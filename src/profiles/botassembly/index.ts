// botassembly/botassembly. Any fault makes it refuse the whole assembly.
import type { Outcome, Refusal, Skill } from '../../model/index.js';
import {
  baseName,
  byCodePoint,
  childPath,
  dirName,
  isWithin,
  memoizeWeakly,
  quote,
  wordList,
} from '../../util/index.js';
import { agentskills } from '../agentskills.js';
import { textOf, wholeMap } from '../parts/readers.js';
import { entriesBelow, holdsMap, skips, tooDeep } from '../parts/refusals.js';
import { FAULTS_ONLY } from '../parts/roots.js';
import { FILLED_TEXT, mappingWith, violation } from '../parts/schemas.js';
import {
  extendProfile,
  type Placement,
  type Profile,
  type ProjectReader,
  type RootSpec,
} from '../profile.js';
import { type Assembly, assemblyFolders, readAssembly, WORKSPACE_ROOTS } from './assembly.js';
import { refuses, refusesEntry, refusesLink, spacedFence } from './faults.js';
import { opaqueEntries } from './opaque.js';

const assembliesOf = memoizeWeakly((reader: ProjectReader) =>
  assemblyFolders(reader).map((dir) => readAssembly(dir, reader)),
);

const QUIRKS = 'bom notUtf8 spaceAfterFence noFrontmatter brokenFence unquotedValue badYaml';
const onAnyFault = (outcome: Outcome): Partial<Profile['outcomes']> =>
  Object.fromEntries(wordList(QUIRKS).map((quirk) => [quirk, outcome]));

export const botassembly: Profile = extendProfile(agentskills, {
  id: 'botassembly',
  kind: 'framework',
  outcomes: onAnyFault('aborts'),
  toleratesBadBody: true,
  namedBy: 'folder',
  nameKey: (name) => name,
  names: {},

  pipeline: {
    stages: (reader) => assembliesOf(reader).flatMap(({ stages }) => stages),
    prompt: ({ body }) => body.replace(/<!--.*?(?:-->|$)/gs, ''),
    opaqueDeclaredIn: 'ASSEMBLY.md',
    opaqueFolders: opaqueEntries,
  },

  discovery: {
    detect: (reader) => [
      ...assembliesOf(reader).flatMap(rootsOf),
      ...workspaceRoots(assembliesOf(reader)),
    ],
    userRoots: () => [],
    isInert: (name) => name.startsWith('.'),
    inspectRoot,
    refuse,
  },

  reading: {
    schema: mappingWith(['description'], { name: {}, description: FILLED_TEXT }),
    check(skill) {
      const message = '`description` has several lines, which breaks its one-line catalog entry';
      const isBroken = textOf(skill, 'description').includes('\n');
      return isBroken ? [violation('description', message, { advisory: true })] : [];
    },
    badValueAborts: true,
    name: ({ folder }) => folder,
  },

  catalog: {
    format: {
      entry: ({ listing: { name, description } }) =>
        `- \`${name}\` — ${description} Read \`$SKILLS/${name}/SKILL.md\` when useful.`,
      frame: (entries) => ['# Skills', '', ...entries].join('\n'),
      order: (a, b) => byCodePoint(a.listing.name, b.listing.name),
    },
  },

  invocation: { invoke: wholeMap },

  rules: {
    'skill-not-loaded': { severity: 'error' },
    'frontmatter-unknown-key': { severity: 'off' },
    'name-matches-directory': { severity: 'warning' },
    'description-length': { options: { max: 0 } },
  },
});

/** The caller's skills are no part of the assembly, so one that it cannot read is only left out. */
const inWorkspace: Profile = extendProfile(botassembly, {
  outcomes: onAnyFault('skips'),
  discovery: { inspectRoot: undefined, refuse: () => undefined },
  reading: {
    badValueAborts: false,
    list(skill, reader) {
      if (dirName(dirName(skill.seenAt)) === skill.root.path)
        return botassembly.reading.list(skill, reader);
      const message = `Skill is not a folder directly in ${quote(skill.root.path)}`;
      return { kind: 'place', refusal: skips(skill.path, message, 'Move it there') };
    },
  },
});

/** The roots that a stage takes in under `local-context: use`. */
function workspaceRoots(all: readonly Assembly[]): RootSpec[] {
  const isOwn = (path: string): boolean =>
    all.some(({ scopes }) => scopes.some((scope) => scope.path === path));
  const isUsed = (path: string): boolean =>
    all.some(({ stages }) => stages.some(({ roots }) => roots.includes(path)));
  return WORKSPACE_ROOTS.filter((path) => isUsed(path) && !isOwn(path)).flatMap((path) => [
    { path, layer: 'workspace', profile: inWorkspace },
    // Only a root that no profile claims gets the default one, and this one should keep it.
    ...(path === 'skills' ? [{ path, profile: agentskills }] : []),
  ]);
}

function rootsOf({ dir, scopes, stages, refusals }: Assembly): RootSpec[] {
  const marker = childPath(dir, 'ASSEMBLY.md');
  const roots = scopes.map(({ path, layer, marker: own, refusal }): RootSpec => {
    const prompts = stages.flatMap((stage) => (stage.roots.includes(path) ? stage.promptFile : []));
    const governingFiles = [marker, own, ...prompts];
    return { path, base: dir, layer, governingFiles, refusals: refusal ? [refusal] : [] };
  });
  return [...roots, { ...FAULTS_ONLY, path: dir, base: dir, governingFiles: [marker], refusals }];
}

function refuse(placement: Placement, skill: Skill): Refusal | undefined {
  const { trail = [] } = placement;
  const stray = skill.files.find(({ name }) => baseName(name) === 'ASSEMBLY.md');
  if (stray)
    return refusesEntry(
      stray.path,
      'A skill cannot hold `ASSEMBLY.md`',
      'Rename or remove the file',
    );
  if (trail.length <= 1) return spacedFence(skill.map, 'closing');
  // Inside a sound skill it is just one more file, and no fault of the assembly.
  if (skill.parentDir && isWithin(skill.root.path, skill.parentDir))
    return tooDeep(placement, skill, 1, true);
  const message = `Skill is inside the folder ${quote(trail[0] ?? '')}, not directly in \`skills/\``;
  return refuses(skill.path, 'skill-invalid', message, 'Move it up');
}

function inspectRoot(root: string, reader: ProjectReader): Refusal[] {
  const { tree } = reader;
  if (tree.entry(root) === 'link') return [refusesLink(root)];
  if (tree.entry(root) !== 'folder')
    return [refusesEntry(root, '`skills` is a file', 'Make it a folder, or remove it')];

  const addOne = 'Add one, or remove the folder';
  const visible = [...tree.list(root)].filter(([name]) => !name.startsWith('.'));
  if (visible.length === 0)
    return [refuses(root, 'folder-empty', '`skills/` holds no skill', addOne)];
  return visible.flatMap(([name, kind]) => {
    const path = childPath(root, name);
    if (kind === 'link') return refusesLink(path);
    if (kind !== 'folder') {
      const message = 'Only skill folders may stand directly in `skills/`';
      return refusesEntry(path, message, 'Move the file into a skill, or out of `skills/`');
    }
    const entries = entriesBelow(path, reader);
    return holdsMap(entries)
      ? entries.filter((entry) => tree.entry(entry) === 'link').map(refusesLink)
      : refuses(path, 'skill-invalid', `Folder ${quote(name)} has no \`SKILL.md\``, addOne);
  });
}
