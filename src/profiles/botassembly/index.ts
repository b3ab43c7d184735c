// botassembly/botassembly. Any fault makes it refuse the whole assembly.
import {
  baseName,
  childPath,
  memoize,
  quote,
  type Refusal,
  wholeFile,
  withUnixLines,
} from '../../kit/index.js';
import { agentskills } from '../agentskills.js';
import { FILLED_TEXT } from '../parts/schemas.js';
import { extendProfile, type Profile, type RootSpec, type Site } from '../profile.js';
import { type Assembly, assemblyFolders, readAssembly, refuses } from './assembly.js';

const assemblies = new WeakMap<Site, Assembly[]>();

export const botassembly: Profile = extendProfile(agentskills, {
  id: 'botassembly',
  detect: (site) => assembliesOf(site).flatMap(rootsOf),
  userRoots: () => [],
  stages: (site) => assembliesOf(site).flatMap(({ stages }) => stages),
  isInert: (name) => name.startsWith('.'),
  inspectRoot,
  refuse({ trail = [] }, skill) {
    const stray = skill.files.find(({ name }) => baseName(name) === 'ASSEMBLY.md');
    if (stray)
      return refuses(
        wholeFile(stray.path),
        'entry-unknown',
        'A skill cannot hold `ASSEMBLY.md`',
        'Rename or remove the file',
      );
    if (trail.length <= 1) return undefined;
    return refuses(
      wholeFile(skill.path),
      'skill-invalid',
      `Skill is inside the folder ${quote(trail[0] ?? '')}, not directly in \`skills/\``,
      'Move it up',
    );
  },

  outcomes: {
    bom: 'aborts',
    notUtf8: 'aborts',
    noFrontmatter: 'aborts',
    brokenFence: 'aborts',
    unquotedValue: 'aborts',
    badYaml: 'aborts',
  },
  schema: {
    type: 'object',
    required: ['description'],
    properties: { name: {}, description: FILLED_TEXT },
  },
  check: ({ frontmatter }) =>
    frontmatter.string('description')?.value.trim().includes('\n')
      ? [
          {
            keys: ['description'],
            missing: false,
            advisory: true,
            message: '`description` has several lines, which breaks its one-line catalog entry',
          },
        ]
      : [],
  namedBy: 'folder',
  name: ({ folder }) => folder,
  nameKey: (name) => name,

  catalog: {
    entry: ({ listing: { name, description } }) =>
      `- \`${name}\` — ${description} Read \`$SKILLS/${name}/SKILL.md\` when useful.`,
    frame: (entries) => ['# Skills', '', ...entries].join('\n'),
    order: (a, b) => Buffer.compare(Buffer.from(a.listing.name), Buffer.from(b.listing.name)),
  },
  invoke: ({ map }) => withUnixLines(map.text).trim(),
  names: {},
  rules: {
    'skill-not-loaded': { severity: 'error' },
    'frontmatter-unknown-key': { severity: 'off' },
    'name-matches-directory': { severity: 'warning' },
    'description-length': { options: { max: 0 } },
  },
});

function assembliesOf(site: Site): Assembly[] {
  const found = assemblies.get(site) ?? assemblyFolders(site).map((dir) => readAssembly(dir, site));
  assemblies.set(site, found);
  return found;
}

function rootsOf({ dir, scopes, stages, refusals }: Assembly): RootSpec[] {
  const marker = childPath(dir, 'ASSEMBLY.md');
  const roots = scopes.map(({ path, layer, marker: own, refusal }): RootSpec => {
    const briefs = stages.filter((stage) => stage.roots.includes(path)).map(({ brief }) => brief);
    return {
      path,
      layer,
      base: dir,
      profile: botassembly,
      governors: [marker, own, ...briefs],
      refusals: refusal ? [refusal] : [],
    };
  });
  // The assembly's own faults need a root to stand on, even if it has no skills of its own.
  return [
    ...roots,
    {
      path: dir,
      base: dir,
      profile: botassembly,
      covers: [],
      scans: [],
      governors: [marker],
      refusals,
    },
  ];
}

function inspectRoot(root: string, { tree }: Site): Refusal[] {
  const refuse = (path: string, code: string, message: string, help: string): Refusal[] => [
    refuses(wholeFile(path), code, message, help),
  ];
  const visible = memoize((dir: string) =>
    [...tree.list(dir)]
      .filter(([name]) => !name.startsWith('.'))
      .map(([name, kind]) => ({ path: childPath(dir, name), kind })),
  );
  const below = (dir: string): { path: string; kind: string }[] =>
    visible(dir).flatMap((entry) => (entry.kind === 'folder' ? below(entry.path) : entry));
  const refuseLink = (path: string): Refusal[] =>
    refuse(
      path,
      'symlink',
      'An assembly cannot hold a symbolic link',
      'Replace the link with a copy',
    );

  if (tree.entry(root) === 'link') return refuseLink(root);
  if (tree.entry(root) !== 'folder')
    return refuse(root, 'entry-unknown', '`skills` is a file', 'Make it a folder, or remove it');
  if (visible(root).length === 0)
    return refuse(
      root,
      'folder-empty',
      '`skills/` holds no skill',
      'Add one, or remove the folder',
    );
  return visible(root).flatMap(({ path, kind }) => {
    if (kind === 'link') return refuseLink(path);
    if (kind !== 'folder')
      return refuse(
        path,
        'entry-unknown',
        'Only skill folders may stand directly in `skills/`',
        'Move the file into a skill, or out of `skills/`',
      );
    const files = below(path);
    const hasMap = files.some((file) => /^skill\.md$/i.test(baseName(file.path)));
    if (!hasMap)
      return refuse(
        path,
        'skill-invalid',
        `Folder ${quote(baseName(path))} has no \`SKILL.md\``,
        'Add one, or remove the folder',
      );
    return files.filter((file) => file.kind === 'link').flatMap((file) => refuseLink(file.path));
  });
}
