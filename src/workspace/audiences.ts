import { COMMON_WINDOW, renderCatalog } from '../catalog/render.js';
import {
  type Audience,
  goesBy,
  isSameName,
  type Measures,
  type Member,
  namesOf,
  type Root,
  type Skill,
} from '../model/index.js';
import { defaultProfile } from '../profiles/index.js';
import type { PersonaSpec, Profile, ProjectReader, RootSpec } from '../profiles/profile.js';
import {
  compareText,
  groupBy,
  isOutsideProject,
  isWithin,
  largestFirst,
  memoize,
  once,
  partition,
  quote,
  SkillsError,
  uniqueBy,
  withLazy,
} from '../util/index.js';
import { bundledBeside, inEffect } from './precedence.js';
import type { OpenRoot } from './roots.js';

/** What tells one audience from another. The rest of an `Audience` follows from it. */
type Outline = Pick<Audience, 'name' | 'kind' | 'roots'> &
  Partial<Pick<Audience, 'path' | 'skillsVariable' | 'scopes' | 'open' | 'listedInCode'>> & {
    readonly harness: Profile;
    readonly promptFile?: string;
    readonly members: () => Member[];
    readonly unknown?: () => Audience['unknown'];
  };

/** @param roots Includes the roots of command files. */
export function audiencesOf(
  roots: readonly OpenRoot[],
  personas: readonly PersonaSpec[],
  reader: ProjectReader,
  measures: Measures,
): Audience[] {
  const inUse = uniqueBy(roots, ({ harness }) => harness.id).map(({ harness }) => harness);
  const stages = inUse.flatMap((harness) => stageOutlines(harness, roots, reader));
  const staged = new Set(stages.flatMap((stage) => stage.roots));
  const unstaged = roots.filter((root) => !staged.has(root));
  const ofSkills = roots.filter(({ spec }) => !spec.commands);
  return [
    ...[...stages, ...rootOutlines(unstaged, reader.start)].sort((a, b) =>
      compareText(a.name, b.name),
    ),
    ...inUse
      .flatMap(({ discovery }) => discovery.personas?.(reader) ?? [])
      .map((each) => ({ ...personaOutline(each, ofSkills, reader), listedInCode: each.skills })),
    ...personas.map((each) => personaOutline(each, ofSkills, reader)),
  ].map((outline) => audienceOf(outline, reader, measures));
}

function audienceOf(
  { promptFile, members, unknown = () => [], ...outline }: Outline,
  reader: ProjectReader,
  measures: Measures,
): Audience {
  const { name, kind, roots, harness } = outline;
  const { catalog, contextWindow: defaultWindow } = harness;
  const base = kind === 'root' ? roots.find(({ layer }) => layer === 'project')?.base : '';
  const format = once(() => catalog.formatIn?.(base ?? '', reader) ?? catalog.format);
  const catalogAt = memoize((contextWindow: number) =>
    renderCatalog(format(), audience.members, { ...measures, contextWindow }, audience.bundled),
  );
  const audience: Audience = withLazy(
    { path: name, scopes: [], open: false, ...outline, catalogAt },
    {
      unknown,
      members: () => members().sort((a, b) => catalog.format.order?.(a, b) ?? 0),
      bundled: () => (kind === 'persona' ? [] : bundledBeside(audience.members, harness)),
      catalog: () => catalogAt(measures.contextWindow ?? COMMON_WINDOW),
      defaultModelBudget: () =>
        measures.contextWindow || !defaultWindow ? undefined : catalogAt(defaultWindow).budget,
      brief: () => (promptFile === undefined ? undefined : reader.document(promptFile)),
    },
  );
  return audience;
}

function stageOutlines(harness: Profile, all: readonly Root[], reader: ProjectReader): Outline[] {
  return (harness.pipeline?.stages(reader) ?? []).map((stage) => {
    const roots = stage.roots.flatMap(
      (path) => all.find((root) => root.path === path && root.harness.id === harness.id) ?? [],
    );
    return { ...stage, kind: 'stage', harness, roots, members: () => inEffect(roots, harness) };
  });
}

/** @param start The folder in which the harnesses are started, if only that one is asked about. */
function rootOutlines(roots: readonly OpenRoot[], start?: string): Outline[] {
  const [ofUser, ofProject] = partition(roots, ({ isPersonal }) => isPersonal);
  const personal = groupBy(ofUser, ({ harness }) => harness.id);
  const inReach =
    start === undefined
      ? ofProject
      : largestFirst(ofProject, ({ base }) => base.length).filter((root) => isInReach(root, start));
  const catalogOf = (root: OpenRoot): string => {
    const { spec, harness } = root;
    const isOfSession =
      start !== undefined && harness.kind === 'program' && (isInFolder(root) || spec.isGuest);
    return `${isOfSession ? '' : (spec.audience ?? spec.path)}\0${harness.id}`;
  };
  // A user's skills join each project catalog of their harness, or stand alone if there is none.
  const joined = new Set<string>();
  const outlines = [...groupBy(inReach, catalogOf).values()].flatMap((group) => {
    const [{ spec, plugin, harness }] = group;
    const path = (spec.audience ?? spec.path) || '.';
    const name = path === '.' ? (plugin?.name ?? path) : path;
    const isJoinable = !plugin && (spec.commands !== undefined || spec.covers?.length !== 0);
    if (isJoinable) joined.add(harness.id);
    const joining = isJoinable ? (personal.get(harness.id) ?? []) : [];
    const above = start === undefined ? rootsAbove(group[0], roots) : [];
    return outlineOf(
      [...group, ...joining],
      { name, path, kind: plugin ? 'plugin' : 'root' },
      above,
    );
  });
  for (const [id, group] of personal) {
    const [{ spec, plugin }] = group;
    const name = (plugin?.name ?? spec.audience ?? spec.path) || '.';
    if (!joined.has(id)) outlines.push(...outlineOf(group, { name, kind: 'root' }));
  }
  return outlines;
}

/** Whether a root is one that a harness looks for in a folder of the project, as `.claude/skills` is. */
function isInFolder({ isPersonal, plugin, conventional, spec }: OpenRoot): boolean {
  return !isPersonal && !plugin && (conventional || spec.commands !== undefined);
}

function reachOf({ spec, harness }: OpenRoot): RootSpec['reach'] {
  return spec.reach ?? harness.discovery.reach;
}

/** Whether a harness that is started in a folder reads a root. */
function isInReach(root: OpenRoot, start: string): boolean {
  const { base } = root;
  if (!isInFolder(root) || isOutsideProject(base)) return true;
  if (reachOf(root) === 'top') return base === '';
  return reachOf(root) === 'start' ? base === start : isWithin(base, start);
}

/** What a harness that is started in this root's folder also reads. */
function rootsAbove(own: OpenRoot, roots: readonly OpenRoot[]): OpenRoot[] {
  if (!isInFolder(own)) return [];
  return roots.filter(
    (other) =>
      isInFolder(other) &&
      reachOf(other) === 'parents' &&
      other.harness.id === own.harness.id &&
      other.base !== own.base &&
      isWithin(other.base, own.base),
  );
}

/** Weakest first. Of two folders in the project, the nearer wins. */
function byStrength(a: OpenRoot, b: OpenRoot): number {
  const arePeers = isInFolder(a) && isInFolder(b) && a.spec.commands === b.spec.commands;
  const nearness = arePeers ? a.base.length - b.base.length : 0;
  return nearness || (a.spec.rank ?? 0) - (b.spec.rank ?? 0);
}

/**
 * Empty for an audience with nothing to show.
 * @param inherited Roots that add members, and that have an audience of their own to answer for them.
 */
function outlineOf(
  group: readonly [OpenRoot, ...OpenRoot[]],
  identity: Pick<Outline, 'name' | 'path' | 'kind'>,
  inherited: readonly OpenRoot[] = [],
): Outline[] {
  const [{ harness }] = group;
  const ranked = [...inherited, ...group].sort(byStrength);
  const [commands, roots] = partition(ranked, ({ spec }) => spec.commands);
  // With `--user`, a root that holds nothing but faults is still worth a look.
  const isEmpty =
    harness.catalog.builtIns.length === 0 &&
    group.every(
      ({ spec, skills, isPersonal }) => !isPersonal && (spec.commands ?? skills.length === 0),
    );
  if (isEmpty) return [];
  const own = roots.filter((root) => !inherited.includes(root));
  return [{ ...identity, harness, roots: own, members: () => inEffect(roots, harness, commands) }];
}

function personaOutline(
  { name, skills: wanted, prompt }: PersonaSpec,
  roots: readonly OpenRoot[],
  reader: ProjectReader,
): Outline {
  if (prompt && reader.tree.kind(prompt.value) !== 'file') {
    throw new SkillsError(
      `${prompt.file}: the prompt of audience ${quote(name)}, ${quote(prompt.value)}, is not a file`,
      { code: 'config' },
    );
  }
  const isWanted = (skill: Skill): boolean =>
    wanted?.some(({ value }) =>
      namesOf(skill).some((name) => isSameName(skill.harness, name, value)),
    ) ?? true;
  const holding = roots.filter(({ skills }) => skills.some(isWanted));
  const harness = (holding[0] ?? roots[0])?.harness ?? defaultProfile;

  return {
    name,
    kind: 'persona',
    harness,
    roots: holding,
    promptFile: prompt?.value,
    members() {
      const all = holding.flatMap((root) => inEffect([root], root.harness));
      const chosen = all.filter(({ skill, listing }) =>
        skill ? isWanted(skill) : (wanted?.some(({ value }) => value === listing.name) ?? true),
      );
      return uniqueBy(chosen, ({ listing }) => harness.nameKey(listing.name));
    },
    // A skill that fails to load, or has a wrong name, is reported where it stands.
    unknown: () =>
      (wanted ?? []).filter(
        ({ value }) =>
          !harness.catalog.builtIns.some((listing) => listing.name === value) &&
          !roots.some(({ skills }) => skills.some((skill) => goesBy(skill, value))),
      ),
  };
}
