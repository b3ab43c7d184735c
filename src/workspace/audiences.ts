import { type Measures, renderCatalog } from '../catalog/render.js';
import type { Persona } from '../config/config.js';
import {
  type Audience,
  goesBy,
  isSameName,
  type Member,
  type Root,
  type Skill,
} from '../model/index.js';
import { defaultProfile } from '../profiles/index.js';
import type { Profile, RootSpec, ProjectReader } from '../profiles/profile.js';
import { compareText, groupBy, once, quote, SkillsError, uniqueBy } from '../util/index.js';
import { outcomeFor } from './skill.js';

export interface BuiltRoot {
  readonly root: Root;
  readonly spec: RootSpec;
}

type Outline = Pick<Audience, 'name' | 'kind' | 'roots'> &
  Partial<Pick<Audience, 'skillsVariable' | 'scopes' | 'open'>> & {
    readonly profile: Profile;
    readonly promptFile?: string;
    members(): Member[];
    unknown?(): Audience['unknown'];
  };

export function audiencesOf(
  built: readonly BuiltRoot[],
  personas: readonly Persona[],
  reader: ProjectReader,
  measures: Measures,
): Audience[] {
  const stages = stageOutlines(built, reader);
  const staged = new Set(stages.flatMap(({ roots }) => roots));
  const harnessed = [
    ...stages,
    ...rootOutlines(built.filter(({ root }) => !staged.has(root))),
  ].sort((a, b) => compareText(a.name, b.name));
  const outlines = [
    ...harnessed,
    ...[...personasInCode(built, reader), ...personas].map((persona) =>
      personaOutline(persona, built, reader),
    ),
  ];

  return outlines.map(({ profile, promptFile, ...outline }): Audience => {
    const members = once(() =>
      outline.members().sort((a, b) => profile.catalog.format.order?.(a, b) ?? 0),
    );
    const catalog = once(() => renderCatalog(profile.catalog.format, members(), measures));
    return {
      name: outline.name,
      kind: outline.kind,
      roots: outline.roots,
      skillsVariable: outline.skillsVariable,
      scopes: outline.scopes ?? [],
      open: outline.open ?? false,
      harness: profile,
      get members() {
        return members();
      },
      get catalog() {
        return catalog();
      },
      get brief() {
        return promptFile === undefined ? undefined : reader.document(promptFile);
      },
      get unknown() {
        return outline.unknown?.() ?? [];
      },
    };
  });
}

function personasInCode(built: readonly BuiltRoot[], reader: ProjectReader): Persona[] {
  return uniqueBy(built, ({ spec }) => spec.profile.id).flatMap(
    ({ spec }) => spec.profile.discovery.personas?.(reader) ?? [],
  );
}

function stageOutlines(built: readonly BuiltRoot[], reader: ProjectReader): Outline[] {
  return uniqueBy(built, ({ spec }) => spec.profile.id).flatMap(({ spec: { profile } }) =>
    (profile.discovery.stages?.(reader) ?? []).map((stage): Outline => {
      const roots = stage.roots.flatMap(
        (path) =>
          built.find(({ root }) => root.path === path && root.harness.id === profile.id)?.root ??
          [],
      );
      return { ...stage, kind: 'stage', profile, roots, members: () => inEffect(roots, profile) };
    }),
  );
}

function rootOutlines(built: readonly BuiltRoot[]): Outline[] {
  const [personal, shared] = [
    built.filter(({ root }) => root.layer === 'user'),
    built.filter(({ root }) => root.layer !== 'user'),
  ];
  const groups = [
    ...groupBy(shared, ({ spec }) => `${spec.audience ?? spec.path}\0${spec.profile.id}`).values(),
  ];
  // A user's skills join each project catalog of their harness, or stand alone if there is none.
  const isJoined = (id: string): boolean =>
    shared.some(({ root }) => root.harness.id === id && !root.plugin);
  const alone = groupBy(
    personal.filter(({ root }) => !isJoined(root.harness.id)),
    ({ root }) => root.harness.id,
  ).values();

  return [...groups, ...alone].flatMap((group): Outline[] => {
    const [{ root, spec }] = group;
    const joining =
      root.plugin || root.layer === 'user'
        ? []
        : personal.filter((each) => each.root.harness.id === root.harness.id);
    const roots = [...group, ...joining]
      .sort((a, b) => (a.spec.rank ?? 0) - (b.spec.rank ?? 0))
      .map((each) => each.root);
    if (
      spec.profile.catalog.builtIns.length === 0 &&
      roots.every(({ skills }) => skills.length === 0)
    )
      return [];
    const name = (spec.audience ?? spec.path) || '.';
    return [
      {
        name,
        kind: root.plugin ? 'plugin' : 'root',
        profile: spec.profile,
        roots,
        members: () => inEffect(roots, spec.profile),
      },
    ];
  });
}

/** Applies precedence. An override takes the place in the order of the skill that it hides. */
function inEffect(roots: readonly Root[], profile: Profile): Member[] {
  const members = new Map<string, Member>(
    profile.catalog.builtIns.map((listing) => [
      profile.nameKey(listing.name),
      { listing, layer: 'built-in', shadows: [] },
    ]),
  );
  const scanned = roots.flatMap(({ skills }) =>
    skills.toSorted((a, b) => profile.catalog.scanOrder?.(a, b) ?? 0),
  );
  const outcomes = [
    ...roots.flatMap(({ refusals }) => refusals.map(({ outcome }) => outcome)),
    ...scanned.map((skill) => skill.refusal?.outcome ?? outcomeFor(skill)),
  ];
  if (outcomes.includes('aborts')) return [...members.values()];

  for (const skill of scanned) {
    const { listing, root } = skill;
    if (!listing) continue;
    const member: Member = { listing, skill, layer: root.layer, shadows: [] };
    const key = profile.catalog.namesakes === 'both' ? skill.path : profile.nameKey(listing.name);
    const rival = members.get(key);
    if (!rival || rival.skill?.path === skill.path) members.set(key, rival ?? member);
    else if (rival.skill?.root === root && profile.catalog.namesakes === 'first')
      members.set(key, { ...rival, shadows: [...rival.shadows, member] });
    else members.set(key, { ...member, shadows: [rival, ...rival.shadows] });
  }
  return [...members.values()];
}

function personaOutline(
  { name, skills: wanted, prompt }: Persona,
  built: readonly BuiltRoot[],
  reader: ProjectReader,
): Outline {
  if (prompt && reader.tree.kind(prompt.value) !== 'file') {
    throw new SkillsError(
      `${prompt.file}: the prompt of audience ${quote(name)}, ${quote(prompt.value)}, is not a file`,
      { code: 'config' },
    );
  }
  const isWanted = (skill: Skill): boolean =>
    wanted?.some(({ value }) => isSameName(skill.harness, skill.name, value)) ?? true;
  const holding = built.filter(({ root }) => root.skills.some(isWanted));
  const profile = (holding[0] ?? built[0])?.spec.profile ?? defaultProfile;

  return {
    name,
    kind: 'persona',
    profile,
    roots: holding.map(({ root }) => root),
    promptFile: prompt?.value,
    members() {
      const all = holding.flatMap(({ root, spec }) => inEffect([root], spec.profile));
      const chosen = all.filter(({ skill, listing }) =>
        skill ? isWanted(skill) : (wanted?.some(({ value }) => value === listing.name) ?? true),
      );
      return uniqueBy(chosen, ({ listing }) => profile.nameKey(listing.name));
    },
    // A skill that fails to load, or has a wrong name, is reported where it stands.
    unknown: () =>
      (wanted ?? []).filter(
        ({ value }) =>
          !profile.catalog.builtIns.some((listing) => listing.name === value) &&
          !built.some(({ root }) => root.skills.some((skill) => goesBy(skill, value))),
      ),
  };
}
