// What the harnesses would find if they were started in the working folder.
import { dirname } from 'node:path';
import { COMMON_WINDOW } from '../../catalog/render.js';
import { type Standing, standingsOf } from '../../catalog/standing.js';
import { contains, nativePath } from '../../files/native-paths.js';
import type { Audience, Workspace } from '../../model/index.js';
import { defaultProfile, profileNamed, profiles } from '../../profiles/index.js';
import { type Profile, profileOf } from '../../profiles/profile.js';
import { locateTarget } from '../../project/locate.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { childPath, isOutsideProject, isWithin, relativePath } from '../../util/index.js';
import { userRootsOf } from '../../workspace/machine.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { WindowBudget } from './report.js';

export interface Machine {
  readonly project: Project;
  readonly workspace: OpenWorkspace;
  readonly readings: readonly Reading[];
  /** A project path as a person would say it: from the working folder, or from `~`. */
  readonly friendly: (path: string) => string;
}

/** What one harness makes of the skills in its reach. One that has no skill at all has no audience. */
export interface Reading {
  readonly harness: Profile;
  readonly audience?: Audience;
  readonly catalog?: Audience['catalog'];
  readonly standings: readonly Standing[];
  /** The first is the one under which the standings hold. Empty for a harness with no limit. */
  readonly budgets: readonly WindowBudget[];
}

export function examineMachine(options: ProjectOptions): Machine {
  const project = openWithHome(options);
  const here = project.pathOf('.');
  const asked = (options.profiles ?? []).map(profileNamed);
  // A harness knows nothing of our config. `--profile` picks harnesses, and gives them no new root.
  const workspace = project.workspace(project.tree, {
    config: { ...project.config, profiles: [], personas: [], ignore: [] },
    assumed: asked,
    start: here,
  });

  const readings = profiles
    .filter((profile) => (asked.length > 0 ? asked.includes(profile) : profile !== defaultProfile))
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .flatMap((harness): Reading[] => {
      // A plugin's source is loaded only from where it is installed.
      const audiences = workspace.audiences.filter(
        (each) => each.harness === harness && (each.kind === 'root' || each.kind === 'stage'),
      );
      if (audiences.length > 0) return audiences.map((each) => readingOf(each, workspace));
      const isUsedAbove = workspace.roots.some(
        (root) => root.harness === harness && root.conventional && isWithin(root.base, here),
      );
      const isInUse = isUsedAbove || workspace.installed.includes(harness.id);
      return isInUse ? [{ harness, standings: [], budgets: [] }] : [];
    });

  const home = workspace.reader.user?.home ?? '';
  const friendly = (path: string): string => {
    const fromHome = relativePath(home, path);
    const isPersonal = (home === '' || isOutsideProject(path)) && !isOutsideProject(fromHome);
    return isPersonal ? childPath('~', fromHome) : project.display(path);
  };
  return { project, workspace, readings, friendly };
}

function readingOf(audience: Audience, workspace: Workspace): Reading {
  const harness = profileOf(audience);
  const usual = harness.contextWindow;
  const inForce = workspace.measures.contextWindow ?? usual ?? COMMON_WINDOW;
  const windows = usual === undefined ? [inForce] : [...new Set([inForce, usual, COMMON_WINDOW])];
  const budgets = windows.flatMap((window) => {
    const { budget } = audience.catalogAt(window);
    const contextWindow = usual === undefined ? null : window;
    return budget ? { ...budget, contextWindow, isDefaultModel: window === usual } : [];
  });
  const catalog = audience.catalogAt(inForce);
  const standings = standingsOf(audience, workspace, catalog);
  return { harness, audience, catalog, standings, budgets };
}

/** A folder among the personal skills is no project. As one, it would have them all a second time. */
function openWithHome(options: ProjectOptions): Project {
  const target = locateTarget(options.cwd);
  const open = (top: string): Project =>
    openProject({ ...options, user: true }, { ...target, top });
  const project = open(target.top);
  const { reader } = project.workspace(project.tree, {
    config: { ...project.config, ignore: [() => true] },
  });
  const { user } = reader;
  const roots = profiles.flatMap((profile) => userRootsOf(profile, reader));
  const isAmongThem = roots.some(({ path, plugin, layer }) => {
    if (layer === 'project') return false;
    const root = nativePath(target.top, path);
    // A plugin may be installed from the very project that is its source.
    if (plugin) return isOutsideProject(path) && contains(root, target.top);
    return contains(root, target.top) || dirname(root) === target.top;
  });
  return user && isAmongThem ? open(nativePath(target.top, user.home)) : project;
}
