import { chooseAudiences, findMember, membersOf } from '../catalog/lookup.js';
import { renderCatalog } from '../catalog/render.js';
import { readResource } from '../catalog/resource.js';
import { tokenCounter } from '../catalog/tokens.js';
import {
  type Audience,
  listOf,
  type Member,
  quote,
  type Skill,
  SkillsError,
  uniqueBy,
  withUnixLines,
} from '../kit/index.js';
import { profileOf } from '../profiles/profile.js';
import { locateTarget } from './locate.js';
import { noSkillsFound, openProject } from './project.js';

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

export interface ListedSkill {
  readonly name: string;
  readonly description: string;
  /** `null` for a harness's built-in. */
  readonly path: string | null;
  readonly layer: string;
  /** The paths of the skills that it overrides, or `built-in`. */
  readonly shadows: readonly string[];
  readonly category?: string;
  /** In effect, but left out of the catalog. */
  readonly hidden?: boolean;
  readonly trustHash?: string;
  readonly trust?: string;
}

/** Progressive disclosure, tier by tier, as the project's harness would do it. Nothing is executed. */
export interface Registry {
  /** The skills in effect, in catalog order. */
  list(filter?: { readonly category?: string }): ListedSkill[];
  /** Tier 1. With `prompt`, that text and a blank line come first; `true` takes the audience's own. */
  catalog(options?: {
    readonly skills?: readonly string[];
    readonly prompt?: string | true;
  }): string;
  /** Tier 2: the Map, with its arguments filled in. */
  load(
    name: string,
    options?: {
      readonly args?: readonly string[];
      readonly named?: Readonly<Record<string, string>>;
    },
  ): string;
  /** Tier 3: one Atlas file, verbatim. */
  resource(name: string, file: string): string;
  /** A user's message, with the skills that it mentions as `$name` in front, where the harness does that. */
  expand(message: string): string;
}

/** Reads the project. Open it again to see later changes. */
export function openRegistry(options: RegistryOptions = {}): Registry {
  return inspectRegistry(options).registry;
}

/** @returns Also the skills that are there, but that no loader takes. */
export function inspectRegistry(options: RegistryOptions): {
  registry: Registry;
  notLoaded(): string[];
} {
  const { cwd = process.cwd(), paths = [] } = options;
  const target = locateTarget(cwd, paths);
  const project = openProject(target, { ...options, cwd });
  const workspace = project.workspace();
  const selection = project.select(workspace);
  const isSelected = ({ skill }: Pick<Member, 'skill'>): boolean =>
    !skill || skill.root.layer === 'user' || selection.hasSkill(skill);

  const named = chooseAudiences(workspace, options.audience, (path) => project.display(path));
  const holding = named.filter(
    ({ roots }) =>
      paths.length === 0 ||
      roots.some(({ skills }) => skills.some((skill) => selection.hasSkill(skill))),
  );
  const audiences =
    options.audience === undefined ? holding.filter(({ kind }) => kind !== 'persona') : named;
  if (audiences.length === 0) throw noSkillsFound([target], cwd);
  const members = (): Member[] => membersOf(audiences).filter(isSelected);

  const skillNamed = (name: string): Skill => {
    const { skill } = findMember(name, audiences, workspace);
    if (!skill)
      throw new SkillsError(
        `${quote(name)} is built into its harness, so its text is not in this project.`,
      );
    return skill;
  };
  const onlyAudience = (): Audience => {
    const [first, ...others] = audiences;
    if (first && others.length === 0) return first;
    throw new SkillsError(
      `There are several audiences. Choose one with --for: ${listOf(
        holding.map(({ name }) => quote(name)),
        12,
        'or',
      )}.`,
    );
  };

  const registry: Registry = {
    list({ category } = {}) {
      const listed = members().map(({ listing, skill, layer, shadows }): ListedSkill => ({
        name: listing.name,
        description: listing.description,
        path: skill ? project.display(skill.path) : null,
        layer,
        shadows: shadows.map((hidden) =>
          hidden.skill ? project.display(hidden.skill.path) : 'built-in',
        ),
        ...withValue('category', listing.category ?? (skill && categoryOf(skill))),
        ...(listing.hidden && { hidden: true }),
        ...(skill && profileOf(skill).details?.(skill, workspace.site)),
      }));
      return category === undefined ? listed : listed.filter((each) => each.category === category);
    },
    catalog({ skills, prompt } = {}) {
      const audience = onlyAudience();
      const chosen = skills?.map((name) => findMember(name, [audience], workspace));
      const shown = audience.members.filter(
        (member) => isSelected(member) && (chosen?.includes(member) ?? true),
      );
      const { contextWindow, tokenizer } = project.config;
      const { text } = renderCatalog(profileOf(audience).catalog, shown, {
        contextWindow,
        countTokens: tokenCounter(tokenizer),
      });
      const opening = prompt === true ? withUnixLines(audience.brief?.text ?? '').trim() : prompt;
      return [opening, text].filter(Boolean).join('\n\n');
    },
    load(name, { args = [], named: values = {} } = {}) {
      const skill = skillNamed(name);
      return profileOf(skill).invoke(skill, { args, named: values });
    },
    resource: (name, file) => readResource(skillNamed(name), file, workspace),
    expand(message) {
      const audience = onlyAudience();
      const { harness } = audience;
      const find = (name: string): Skill | undefined =>
        audience.members.find(
          ({ listing }) => harness.nameKey(listing.name) === harness.nameKey(name),
        )?.skill;
      return profileOf(audience).expand?.(message, find) ?? message;
    },
  };

  const notLoaded = (): string[] => {
    const present = audiences
      .filter(({ kind }) => kind !== 'persona')
      .flatMap(({ roots }) => roots.flatMap(({ skills }) => skills));
    const seen = new Set(
      audiences
        .flatMap((each) => each.members)
        .flatMap((member) => [member, ...member.shadows])
        .map(({ skill }) => skill?.path),
    );
    return uniqueBy(present, ({ path }) => path)
      .filter((skill) => !seen.has(skill.path) && isSelected({ skill }))
      .map(({ path }) => project.display(path));
  };
  return { registry, notLoaded };
}

/** Where a harness has no categories of its own, they are the folders between the root and the skill. */
function categoryOf({ root, seenAt }: Skill): string | undefined {
  const names = seenAt.startsWith(`${root.path}/`)
    ? seenAt.slice(root.path.length + 1).split('/')
    : [];
  return names.at(-3);
}

function withValue(key: string, value: string | undefined): Record<string, string> {
  return value === undefined ? {} : { [key]: value };
}
