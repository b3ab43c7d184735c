// Whose skill it is, and which harnesses a project really uses.
import type { Config } from '../config/config.js';
import type { FileTree } from '../files/tree.js';
import {
  installedFolder,
  lockEntriesOf,
  type LockFile,
  type Origin,
  type Presence,
  type Skill,
} from '../model/index.js';
import { profiles } from '../profiles/index.js';
import { isWithin, joinPath, largestFirst, quote, recordOf } from '../util/index.js';
import type { Claim, OpenRoot } from './roots.js';

export interface Provenance {
  readonly origin: Origin;
  /** What shows that the skill is installed, worded to follow "according to". */
  readonly evidence?: string;
}

/** How each installer marks its copy of a skill under `metadata`. */
const INSTALLERS: Readonly<Record<string, (metadata: Record<string, unknown>) => boolean>> = {
  'gh skill': (metadata) => 'github-tree-sha' in metadata || 'local-path' in metadata,
  openspec: ({ author, generatedBy }) => author === 'openspec' && generatedBy !== undefined,
  specify: ({ author, source }) => author === 'github-spec-kit' && source !== undefined,
};

/** A folder of skills inside any dot-folder, such as `.windsurf/skills`, is some harness's. */
const DOT_ROOT = /(?:^|\/)\.[a-z][^/]*\/skills$/;

export function provenanceOf(
  views: readonly Skill[],
  { origins }: Config,
  locks: readonly LockFile[],
): Provenance {
  const matching = origins.filter(({ matches }) => views.some(({ seenAt }) => matches(seenAt)));
  const [chosen] = largestFirst(matching.toReversed(), ({ glob }) => glob.length);
  if (chosen) return { origin: chosen.origin, evidence: "the config's `origins`" };

  const { dir = '', map } = views[0] ?? {};
  // An installer also lists the project's own skills, with their own folder as the source.
  const locked = lockEntriesOf({ views }, locks).find(
    ({ lock, entry: { localPath } }) =>
      installedFolder(lock, dir) !== undefined &&
      (localPath === undefined || !isWithin(localPath, dir) || localPath === ''),
  );
  if (locked) return { origin: 'installed', evidence: quote(locked.lock.path) };
  if (views.some(({ root }) => root.plugin)) return { origin: 'published' };

  const metadata = recordOf(map?.frontmatter.data.metadata);
  const installer = Object.entries(INSTALLERS).find(([, wrote]) => wrote(metadata))?.[0];
  if (installer)
    return { origin: 'installed', evidence: `the \`metadata\` that ${quote(installer)} wrote` };
  return { origin: views.some(({ root }) => root.runsInPlace) ? 'project' : 'published' };
}

/** Whether a harness reads skills from this root itself, so that nobody has to install them. */
export function runsInPlace(spec: Claim): boolean {
  const isDetected = spec.profile.kind !== 'standard' && !spec.isAdopted && !spec.isGuest;
  return !spec.plugin && (spec.conventional === true || isDetected || DOT_ROOT.test(spec.path));
}

export function presenceOf(root: OpenRoot, roots: readonly OpenRoot[], tree: FileTree): Presence {
  const { base, skills, harness: profile } = root;
  const { presence = 'in-use', audience } = root.spec;
  // The skills in the harness's own root, where this root is another that it also reads.
  const ownSkills =
    root.conventional && audience !== root.path
      ? (roots.find(({ path, harness }) => path === audience && harness === profile)?.skills ?? [])
      : [];
  // Installers write to the root of every harness that they know, used or not.
  const isOnlyInstalled =
    ownSkills.length > 0 && ownSkills.every(({ origin }) => origin === 'installed');
  if (presence !== 'unless-others' && !isOnlyInstalled) return presence;
  const shown = profiles.filter(({ discovery: { signs = [] } }) =>
    signs.some((sign) => [base, ''].some((dir) => tree.entry(joinPath(dir, sign)))),
  );
  if (presence !== 'unless-others') return shown.includes(profile) ? 'signs-only' : 'unlikely';
  const { signInSkill } = profile.discovery;
  const isShownBySkill = (): boolean =>
    signInSkill !== undefined &&
    skills.some(
      ({ dir, origin }) => tree.entry(joinPath(dir, signInSkill)) && origin !== 'installed',
    );
  return shown.length === 0 || shown.includes(profile) || isShownBySkill() ? 'in-use' : 'unlikely';
}
