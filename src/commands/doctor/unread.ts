// Words why a skill is out of a harness's reach, and how to get it read.
import type { Root, Skill } from '../../model/index.js';
import { type Profile, profileOf } from '../../profiles/profile.js';
import {
  dirName,
  hasMapName,
  isOutsideProject,
  isWithin,
  listOf,
  quote,
} from '../../util/index.js';
import { userRootsOf } from '../../workspace/machine.js';
import type { Machine } from './machine.js';
import type { Misplaced } from './misplaced.js';
import type { Explanation } from './report.js';

/** Why none of these harnesses reads it. */
export function whyUnread(lost: Misplaced, all: readonly Profile[], machine: Machine): Explanation {
  const harnesses = [...new Set(all)];
  const views = lost.skill?.views.filter((view) => all.includes(profileOf(view))) ?? [];
  if (lost.fault === 'no-map')
    return {
      reason: 'The folder has no `SKILL.md`',
      remedy: 'Put the instructions in a file with exactly that name',
    };
  if (lost.fault === 'archive')
    return { reason: 'It is an archive, and a skill must be a folder', remedy: 'Unpack it there' };
  return (
    (lost.fault === 'in-plugin' ? inPlugin(lost, harnesses, machine) : undefined) ??
    inAnotherFolder(views, machine) ??
    inNoRoot(lost, harnesses, machine)
  );
}

function inPlugin(
  { path, skill }: Misplaced,
  harnesses: readonly Profile[],
  { workspace }: Machine,
): Explanation | undefined {
  const isAsked = (root: Root): boolean => harnesses.includes(profileOf(root));
  const installed = workspace.roots
    .flatMap((root) => (root.isPersonal && isAsked(root) && root.plugin) || [])
    // Beside the installed copy stand its earlier versions, and no update brings those back.
    .filter(({ dir }) => !isWithin(dirName(dir), path))
    .find(({ name }) => (skill ? skill.root.plugin?.name === name : path.includes(`/${name}/`)));
  if (installed)
    return {
      reason: `The installed copy of the plugin ${quote(installed.name)} is older, and does not have it`,
      remedy: "Raise the plugin's version if it has one, and update the plugin",
    };
  const { user } = workspace.reader;
  const homes = harnesses.flatMap(({ discovery }) => (user && discovery.homeFolders?.(user)) ?? []);
  const isForThem = skill
    ? skill.views.some(({ root }) => root.plugin && isAsked(root))
    : homes.some((home) => isWithin(home, path));
  const reason = 'It is in a plugin that is not installed and enabled here';
  return isForThem ? { reason, remedy: 'Install the plugin, and enable it' } : undefined;
}

/** For a skill in a root of the project that is not read from the working folder. */
function inAnotherFolder(views: readonly Skill[], machine: Machine): Explanation | undefined {
  const view = views.find(({ root }) => root.conventional && !root.isPersonal);
  if (!view) return undefined;
  const { harness, root } = view;
  if (profileOf(view).discovery.reach === 'top')
    return {
      reason: `${harness.title} reads only the roots at the top of the repository`,
      remedy: 'Move the skill up there',
    };
  return {
    reason: `It is read only when ${harness.title} works in ${quote(machine.friendly(root.base))}`,
    remedy: `Start there${root.base && ', or move the skill up to the top of the project'}`,
  };
}

function inNoRoot(
  { path, fault }: Misplaced,
  harnesses: readonly Profile[],
  { friendly, workspace: { reader } }: Machine,
): Explanation {
  const folder = quote(friendly(dirName(hasMapName(path) ? dirName(path) : path)));
  if (harnesses.length === 0)
    return {
      reason: `No harness was found that looks in ${folder}`,
      remedy: 'Name yours with --profile, to see where it looks',
    };
  const isPersonal = isOutsideProject(path) || reader.user?.home === '';
  const roots = harnesses.map((profile) => {
    const personal = isPersonal ? userRootsOf(profile, reader) : [];
    const own = personal.findLast(({ layer, commands }) => layer === 'user' && !commands);
    return quote(friendly(own?.path ?? profile.scaffold.root));
  });
  const titles = harnesses.map(({ title }) => title);
  const action =
    fault === 'loose-file'
      ? 'Make it the `SKILL.md` of a folder in'
      : "Move or link the skill's folder into";
  return {
    reason: `${listOf(titles, 4)} ${titles.length > 1 ? 'do' : 'does'} not look in ${folder}`,
    remedy: `${action} ${listOf([...new Set(roots)], 3, 'or')}`,
  };
}
