// What a skill costs in each tier, and how a branch changes that.
import type { Audience, Skill, Workspace } from '../model/index.js';
import { type Display, groupBy, sum, uniqueBy } from '../util/index.js';

/** Tokens in each tier. */
export interface Tiers {
  readonly catalog: number;
  readonly map: number;
  readonly atlas: number;
}

export interface SkillId {
  readonly name: string;
  readonly path: string;
  readonly plugin?: string;
}

export interface CostChange extends SkillId, Tiers {
  /** The harness whose catalog `catalog` is about, if the skill is or was in one. */
  readonly profile?: string;
  readonly status: 'added' | 'removed' | 'renamed' | 'changed';
  /** The earlier name and path of a renamed skill. */
  readonly from?: SkillId;
}

/** The size of a skill's entry in one harness's catalog. */
export interface EntryCost {
  readonly profile: string;
  readonly tokens: number;
}

export interface CostScope {
  readonly audience?: string;
  /** Whether to report on a skill, of today or of the merge base. */
  readonly isSelected: (skill: Skill) => boolean;
  readonly display: Display;
}

/** The skills that one audience, or any, has. */
export interface Library {
  readonly audiences: readonly Audience[];
  /** A mirrored skill is here once. */
  readonly skills: readonly Skill[];
  isInEffect(skill: Skill): boolean;
  /** One for each harness that lists the skill. That of its own root comes before a mirror's. */
  entriesOf(skill: Skill): EntryCost[];
}

export function libraryOf(workspace: Workspace, only?: string): Library {
  const audiences = workspace.audiences.filter(({ name }) => only === undefined || name === only);
  const inEffect = new Set(
    audiences.flatMap(({ members }) => members.map(({ skill }) => skill?.path)),
  );
  const listed = groupBy(
    audiences.flatMap(({ catalog }) => catalog.entries),
    ({ member }) => member.skill,
  );
  return {
    audiences,
    skills: workspace.distinctSkills.filter(({ path }) => only === undefined || inEffect.has(path)),
    isInEffect: ({ path }) => inEffect.has(path),
    entriesOf(skill) {
      const views = ownViewsFirst(skill).filter((view) => listed.has(view));
      return uniqueBy(views, ({ harness }) => harness.id).map((view) => ({
        profile: view.harness.id,
        tokens: workspace.measures.countTokens(listed.get(view)?.[0].text ?? ''),
      }));
    },
  };
}

function ownViewsFirst({ views }: Skill): Skill[] {
  return views.toSorted((a, b) => Number(a.seenAt !== a.path) - Number(b.seenAt !== b.path));
}

export function idOf({ name, path, views }: Skill, display: Display): SkillId {
  const plugin = views.find(({ root }) => root.plugin)?.root.plugin?.name;
  return { name, path: display(path), plugin };
}

/** The tokens in a skill's files. A skill that is absent has none. */
export function sizesOf(skill?: Skill): Omit<Tiers, 'catalog'> {
  return { map: skill?.map.tokens ?? 0, atlas: sum(skill?.atlas ?? [], ({ tokens }) => tokens) };
}

/** Empty without `--base`. */
export function costChanges(
  workspace: Workspace,
  { audience, isSelected, display }: CostScope,
): CostChange[] {
  const { change } = workspace;
  if (!change) return [];
  const now = libraryOf(workspace, audience);
  const then = libraryOf(change.before, audience);
  const earlierByPath = new Map(then.skills.map((skill) => [skill.path, skill]));
  const earlierOf = (skill: Skill): Skill | undefined =>
    earlierByPath.get(change.earlier(skill)?.path ?? '');

  const changeOf = (skill: Skill, after?: Skill, before?: Skill): CostChange[] => {
    const [is, was] = [after ? now.entriesOf(after) : [], before ? then.entriesOf(before) : []];
    // Each harness words an entry in its own way, so entries are compared within one harness.
    // A skill that is new, gone or in another harness's root has no harness on both sides.
    const compared = ownViewsFirst(skill)
      .filter(({ harness }, index) => index === 0 || harness.kind !== 'standard')
      .map(({ harness }) => harness.id)
      .filter((id) => after && before?.views.some(({ harness }) => harness.id === id))
      .map((profile) => ({ profile, catalog: tokensIn(is, profile) - tokensIn(was, profile) }));
    const entry = compared.find(({ catalog }) => catalog !== 0) ?? {
      profile: (is[0] ?? was[0])?.profile,
      catalog: compared.length > 0 ? 0 : tokensIn(is) - tokensIn(was),
    };
    // Most skills are untouched, and need no count.
    const isSame = after && before && hasSameText(after, before);
    const [sizes, earlier] = isSame ? [sizesOf(), sizesOf()] : [sizesOf(after), sizesOf(before)];
    const [map, atlas] = [sizes.map - earlier.map, sizes.atlas - earlier.atlas];
    const found = { ...idOf(skill, display), ...entry, map, atlas };
    if (!after || !before) return [{ ...found, status: after ? 'added' : 'removed' }];
    const from = { name: before.name, path: display(before.path) };
    if (before.path !== after.path || before.name !== after.name)
      return [{ ...found, status: 'renamed', from }];
    return entry.catalog || map || atlas ? [{ ...found, status: 'changed' }] : [];
  };

  const surviving = new Set(now.skills.map(earlierOf));
  const removed = then.skills.filter((skill) => !surviving.has(skill));
  return [
    ...now.skills.filter(isSelected).flatMap((skill) => changeOf(skill, skill, earlierOf(skill))),
    ...removed.filter(isSelected).flatMap((skill) => changeOf(skill, undefined, skill)),
  ];
}

/** The entry of one profile, or else the first. */
function tokensIn(entries: readonly EntryCost[], id?: string): number {
  return entries.find(({ profile }) => profile === (id ?? profile))?.tokens ?? 0;
}

/** Compares the texts, since a linked file can change while git sees no change at its path. */
function hasSameText(a: Skill, b: Skill): boolean {
  return (
    a.documents.length === b.documents.length &&
    a.documents.every(({ text }, index) => text === b.documents[index]?.text)
  );
}
