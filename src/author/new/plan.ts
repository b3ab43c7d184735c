// Plans `skills new`. What the harnesses will make of the skill is learnt by trying it on a draft.
import type { Config } from '../../config/config.js';
import { Draft } from '../../files/draft.js';
import type { FileTree } from '../../files/tree.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  isWithin,
  listOf,
  quote,
  type Rule,
  sampleMap,
  type Skill,
  SkillsError,
} from '../../kit/index.js';
import type { Finding } from '../../lint/finding.js';
import { lintWorkspace } from '../../lint/lint.js';
import { selectPaths } from '../../lint/selection.js';
import { profileNamed } from '../../profiles/index.js';
import { profileOf } from '../../profiles/profile.js';
import { buildWorkspace, type OpenWorkspace } from '../../workspace/workspace.js';
import { badName, rivalFor } from '../new-name.js';
import { enrol } from './enrol.js';
import { choosePlace, type Place } from './place.js';
import { hasPlaceholder } from './placeholders.js';
import { NeedsAnswer, type NewRequest } from './request.js';
import { type Blueprint, scaffoldFiles } from './scaffold.js';
import { openTemplate, templateFiles } from './template.js';
import { bestTrial, checkArguments, refuseFaults, type Trial } from './trial.js';

export interface Surroundings {
  readonly tree: FileTree;
  readonly config: Config;
  readonly rules: readonly Rule[];
  readonly display: (path: string) => string;
}

/** The skill as it would be, in the workspace as it would be. */
interface Sighted {
  readonly workspace: OpenWorkspace;
  readonly skill: Skill;
}

type Sight = (draft: Draft, map: string) => Sighted;

export function planNew(request: NewRequest, around: Surroundings): Trial {
  const { tree, rules, display } = around;
  const { name, args } = request;
  if (!name) throw new NeedsAnswer('name', 'Give the skill a name: `skills new NAME`.');
  refuseName(badName(name));
  checkArguments(args);

  const source = request.template ?? around.config.template;
  const template = source === undefined ? undefined : openTemplate(tree, source, display(source));
  const isHidden = (path: string): boolean =>
    template !== undefined && hasPlaceholder(template.mapText) && isWithin(template.dir, path);
  const config = { ...around.config, ignore: [...around.config.ignore, isHidden] };
  const sight: Sight = (draft, map) => {
    // Naming its folder keeps the skill in sight where git ignores that.
    const named = [dirName(dirName(map)), dirName(map)].filter(Boolean);
    const workspace = buildWorkspace({ tree: draft.tree, config, named });
    const skill = workspace.skills.find(({ path }) => path === map);
    if (!skill) throw new SkillsError(`No harness would find a skill at ${quote(display(map))}.`);
    return { workspace, skill };
  };
  const probe = (folder: string): Sighted => probeFolder(folder, name, around, sight);

  const place =
    request.dir === undefined
      ? choosePlace(
          buildWorkspace({ tree, config }),
          config.profiles.map(profileNamed),
          request.here,
          display,
        )
      : placeNamed(request.dir, around, probe);
  const { workspace, skill } = inCategory(place.folder, request.category, probe);
  refuseMisplaced(skill, workspace, display);
  const { views, dir } = skill;
  refuseName(badName(name, views));
  const rival = rivalFor(name, views, workspace.skills);
  refuseName(rival && `The name ${quote(name)} is taken by ${quote(display(rival.path))}.`);

  const description = request.description?.trim();
  if (!description)
    throw new NeedsAnswer(
      'description',
      'Give --description: what the skill does, and when to use it.',
    );
  const isLoneFile = request.flat && views.every((view) => profileOf(view).flatSkills);
  const blueprint: Omit<Blueprint, 'spell'> = {
    ...request,
    name,
    description,
    views,
    dir,
    map: isLoneFile ? `${dir}.md` : skill.path,
    title: name.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase()),
    category: baseName(dirName(dir)),
    teamSchemas: config.frontmatter,
  };

  const attempt = (spell: Blueprint['spell'], mirrors: Place['mirrors']): Trial => {
    const spelled = { ...blueprint, spell };
    const draft = new Draft(tree);
    draft.apply(template ? templateFiles(template, spelled) : scaffoldFiles(spelled));
    const written = sight(draft, blueprint.map);
    const more = enrol(written.skill, written.workspace, mirrors);
    const done = more.length > 0 ? sight(draft.apply(more), blueprint.map) : written;
    const findings: Finding[] = lintWorkspace(done.workspace, {
      rules,
      layers: config.layers,
      selection: selectPaths(done.workspace, [blueprint.map], []),
      withPlugins: false,
    });
    return { ...done, draft, findings };
  };
  const mirrored = bestTrial(description, (spell) => attempt(spell, place.mirrors));
  // Some loaders refuse a linked folder.
  const isRefused = place.mirrors.length > 0 && mirrored.skill.views.some(({ refusal }) => refusal);
  const trial = isRefused ? bestTrial(description, (spell) => attempt(spell, [])) : mirrored;
  refuseFaults(trial, { description, args }, rules);
  return trial;
}

function refuseMisplaced(
  { dir, root, parentDir }: Skill,
  { audiences }: OpenWorkspace,
  display: Surroundings['display'],
): void {
  const folder = dirName(dir);
  const refuse = (reason: string): never => {
    throw new NeedsAnswer('dir', `${quote(display(folder))} ${reason}`);
  };
  if (parentDir === folder && folder !== '')
    refuse('is a skill. Give the folder that holds skills.');
  const [refusal] = root.refusals.filter(({ at }) => at.file === root.path);
  if (refusal) refuse(`would not be loaded. ${refusal.message}. ${refusal.help}.`);
  const stages = audiences.filter(({ kind }) => kind === 'stage');
  if (
    root.layer === 'project' &&
    folder !== '' &&
    stages.some(({ name }) => isWithin(folder, name))
  )
    refuse(
      'holds stages, but is no scope. Give the folder of an assembly, flow, container or stage.',
    );
}

function refuseName(message: string | undefined): void {
  if (message) throw new NeedsAnswer('name', message);
}

/** Puts a stand-in where the skill would go, to see which harnesses claim it. */
function probeFolder(
  folder: string,
  name: string,
  { tree, display }: Surroundings,
  sight: Sight,
): Sighted {
  const blocker = [folder, ...ancestors(folder)].find(
    (path) => path !== '' && tree.entry(path) && tree.kind(path) !== 'folder',
  );
  if (blocker) throw new SkillsError(`${quote(display(blocker))} is not a folder.`);
  const dir = childPath(folder, name);
  const taken = tree.entry(dir) ? dir : tree.respell(dir);
  refuseName(taken && `${quote(display(taken))} already exists, and is never overwritten.`);

  const file = childPath(dir, 'SKILL.md');
  const draft = new Draft(tree).apply([{ kind: 'create', file, content: sampleMap(name) }]);
  return sight(draft, draft.steps[0]?.path ?? file);
}

/** A plugin, an assembly's scope or `.claude` stands for the `skills/` in it. */
function placeNamed(
  dir: string,
  { tree }: Surroundings,
  probe: (folder: string) => Sighted,
): Place {
  const inner = childPath(dir, 'skills');
  const mayHoldRoot = baseName(dir) !== 'skills' && tree.kind(inner) !== 'file';
  const root = mayHoldRoot ? probe(inner).skill.root : undefined;
  const isRoot = root?.path === inner && (root.conventional || root.layer !== 'project');
  return { folder: isRoot ? inner : dir, mirrors: [] };
}

function inCategory(
  folder: string,
  category: string | undefined,
  probe: (folder: string) => Sighted,
): Sighted {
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

  const folders = root.skills
    .map((skill) => dirName(skill.dir))
    .filter((each) => each !== root.path);
  const known = [...new Set(folders.map(baseName))];
  const hint = known.length > 0 ? `, such as ${listOf(known.map(quote), 8, 'or')}` : '';
  throw new NeedsAnswer(
    'category',
    `Skills here stand in category folders. Give --category${hint}.`,
    known,
  );
}
