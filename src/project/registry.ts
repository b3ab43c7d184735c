import { notLoaded } from '../catalog/inventory.js';
import { chooseAudiences, skillsInRoots } from '../catalog/lookup.js';
import type { Registry } from '../catalog/registry-types.js';
import { registryOf, type RegistryScope } from '../catalog/registry.js';
import type { Audience, Skill } from '../model/index.js';
import { openSelected } from './find-skill.js';
import { noSkillsFound } from './project.js';

export interface RegistryOptions {
  /** Defaults to the working folder. */
  readonly cwd?: string;
  /** Folders or files that narrow it to some skills. */
  readonly paths?: readonly string[];
  /** A root, plugin or stage by its path, or an agent named in the config. */
  readonly audience?: string;
  readonly profiles?: readonly string[];
  readonly config?: string;
  /** Also reads the skills under the home folder. */
  readonly user?: boolean;
}

/** Reads the project. Open it again to see later changes. */
export function openRegistry(options: RegistryOptions = {}): Registry {
  return registryOf(openScope(options));
}

/** @internal A registry, its audiences, and the paths of the skills that no loader takes. */
export function inspectRegistry(
  options: RegistryOptions,
): Pick<RegistryScope, 'audiences'> & { registry: Registry; notLoaded: string[] } {
  const scope = openScope(options);
  const { audiences, workspace, isSelected, display } = scope;
  const paths = notLoaded(audiences, workspace)
    .filter(isSelected)
    .map(({ path }) => display(path));
  return { registry: registryOf(scope), audiences, notLoaded: paths };
}

function openScope(options: RegistryOptions): RegistryScope {
  const { cwd = process.cwd(), paths = [], audience, profiles, config, user } = options;
  const project = openSelected(paths, { cwd, profiles, config, user, asLoaded: true });
  const workspace = project.workspace();
  const selection = project.select(workspace);
  const { display } = project;

  const isInPaths = (each: Audience): boolean => skillsInRoots([each]).some(selection.hasSkill);
  const isNamed = audience !== undefined;
  const all = chooseAudiences(workspace, audience, display).filter(
    (each) => isNamed || paths.length === 0 || isInPaths(each),
  );
  // Harnesses that only the home folder has are shown when asked for, or when the project has none.
  const ofProject = all.filter(
    ({ roots }) => roots.length === 0 || !roots.every((root) => root.isPersonal),
  );
  const choices = ofProject.length > 0 ? ofProject : all;
  const audiences = choices.filter(({ kind }) => isNamed || kind !== 'persona');
  if (audiences.length === 0) throw noSkillsFound([project.target], cwd);

  const isSelected = (skill: Skill): boolean => skill.root.isPersonal || selection.hasSkill(skill);
  return { workspace, audiences, choices, display, isSelected };
}
