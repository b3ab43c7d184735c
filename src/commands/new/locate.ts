// Chooses a new skill's folder, and checks that its name is valid and free there.
import { Draft } from '../../files/draft.js';
import { sampleMap } from '../../kit/index.js';
import type { Skill } from '../../model/index.js';
import { profileNamed } from '../../profiles/index.js';
import { profileOf } from '../../profiles/profile.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  isWithin,
  listOf,
  quote,
  SkillsError,
} from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { badName, rivalFor } from '../../upkeep/name-check.js';
import { choosePlace } from './place.js';
import { NeedsAnswer, type NewRequest, type ProjectContext } from './request.js';

/** The new skill and the workspace, as they would be once it is written. */
export interface Discovered {
  readonly workspace: OpenWorkspace;
  readonly skill: Skill;
}

type Probe = (folder: string) => Discovered;

export function locateSkill(
  name: string,
  request: NewRequest,
  context: ProjectContext,
): Pick<Skill, 'views' | 'dir' | 'path'> & { readonly mirrors: readonly string[] } {
  const { tree, config, display, quoted } = context;
  refuseName(badName(name));
  const probe: Probe = (folder) => probeFolder(folder, name, context);
  // A plugin's command becomes a skill of that plugin.
  const given =
    request.dir ?? request.excerpt?.companion?.uses.find(({ layer }) => layer === 'plugin')?.base;
  const asked = config.profiles.map(profileNamed);
  const [folder, ...mirrors] =
    given === undefined
      ? choosePlace(context.workspace(tree, { config }), asked, request, display)
      : [folderNamed(given, context, probe)];
  const { workspace, skill } = inCategory(folder, request.category, probe);
  const { views, dir, path } = skill;
  const misplaced = whyMisplaced({ workspace, skill });
  if (misplaced) throw new NeedsAnswer('dir', `${quoted(dirName(dir))} ${misplaced}.`);

  refuseName(badName(name, views));
  const rival = rivalFor(name, views, workspace.skills);
  refuseName(rival && `The name ${quote(name)} is taken by ${quoted(rival.path)}.`);
  return { views, dir, path, mirrors };
}

export function discover({ tree }: Draft, map: string, context: ProjectContext): Discovered {
  const { config, quoted } = context;
  // Discovery skips a folder that git ignores, unless the folder is named.
  const named = [dirName(dirName(map)), dirName(map)].filter(Boolean);
  const workspace = context.workspace(tree, { config, named });
  const skill = workspace.skills.find(({ path }) => path === map);
  if (!skill) throw new SkillsError(`No harness would find a skill at ${quoted(map)}.`);
  return { workspace, skill };
}

/** Why a new skill's folder is no place for it, worded to follow that folder's name. */
function whyMisplaced({
  skill: { dir, root, parentDir },
  workspace,
}: Discovered): string | undefined {
  const folder = dirName(dir);
  if (parentDir === folder && folder !== '') return 'is a skill. Give the folder that holds skills';
  const refusal = root.refusals.find(({ at }) => at.file === root.path);
  if (refusal) return `would not be loaded. ${refusal.message}. ${refusal.help}`;
  const holdsStages = workspace.audiences.some(
    ({ kind, name }) => kind === 'stage' && isWithin(folder, name),
  );
  return holdsStages && root.layer === 'project' && folder !== ''
    ? 'holds stages, but is no scope. Give the folder of an assembly, flow, container or stage'
    : undefined;
}

function refuseName(message: string | undefined): void {
  if (message) throw new NeedsAnswer('name', message);
}

/** Drafts a sample skill where the new one would go, to see which harnesses claim it. */
function probeFolder(folder: string, name: string, context: ProjectContext): Discovered {
  const { tree, quoted } = context;
  const blocker = [folder, ...ancestors(folder)].find(
    (path) => path !== '' && tree.entry(path) && tree.kind(path) !== 'folder',
  );
  if (blocker) throw new SkillsError(`${quoted(blocker)} is not a folder.`);
  const dir = childPath(folder, name);
  const taken = tree.entry(dir) ? dir : tree.respell(dir);
  refuseName(taken && `${quoted(taken)} already exists, and is never overwritten.`);

  const file = childPath(dir, 'SKILL.md');
  const draft = new Draft(tree).apply([{ kind: 'create', file, content: sampleMap(name) }]);
  return discover(draft, draft.steps[0]?.path ?? file, context);
}

/** A project, a plugin, an assembly's scope or `.claude` stands for the `skills/` in it. */
function folderNamed(dir: string, { tree }: ProjectContext, probe: Probe): string {
  const inner = childPath(dir, 'skills');
  if (baseName(dir) === 'skills' || tree.kind(inner) === 'file') return dir;
  const { skill, workspace } = probe(inner);
  const { path, conventional, layer } = skill.root;
  const isOnlyRoot =
    tree.kind(inner) === 'folder' &&
    !workspace.roots.some((root) => root.path === dir && root.skills.length > 0);
  return path === inner && (conventional || layer !== 'project' || isOnlyRoot) ? inner : dir;
}

function inCategory(folder: string, category: string | undefined, probe: Probe): Discovered {
  if (category !== undefined && !/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*$/u.test(category))
    throw new NeedsAnswer(
      'category',
      `A category is one folder's name, of letters, digits, \`-\` and \`_\`, and ${quote(category)} is not.`,
    );
  const direct = probe(folder);
  const { root, views, dir } = direct.skill;
  const hasCategories = views.some((view) => profileOf(view).scaffold.categories);
  const isInOne = dirName(dir) !== root.path;
  if (category !== undefined) {
    if (isInOne && baseName(folder) === category) return direct;
    return probe(childPath(isInOne && hasCategories ? root.path : folder, category));
  }
  if (!hasCategories || isInOne) return direct;

  const folders = root.skills.map((skill) => dirName(skill.dir));
  const known = [...new Set(folders.filter((each) => each !== root.path).map(baseName))];
  const hint = known.length > 0 ? `, such as ${listOf(known.map(quote), 8, 'or')}` : '';
  const message = `Skills here stand in category folders. Give --category${hint}.`;
  throw new NeedsAnswer('category', message, known);
}
