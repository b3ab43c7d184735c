// The catalog in which a skill competes for a request, as the model sees it.
import type { Audience, Skill, Workspace } from '../model/index.js';
import { memoize, once } from '../util/index.js';
import { type Candidate, rankerOf, type Ranking } from './rank.js';

export interface Entrant extends Candidate {
  /** Absent for a harness's built-in. */
  readonly path?: string;
  readonly plugin?: string;
}

export interface Contest {
  readonly entrants: readonly Entrant[];
  /** Absent if the model is not told of the skill. */
  entrantOf(skill: Skill): Entrant | undefined;
  rank(request: string): Ranking<Entrant>;
}

/** Each entry after the harness's cuts, under the chosen window or else its default model's. */
export function entrantsOf(audience: Audience, { measures }: Workspace): Entrant[] {
  const window = measures.contextWindow ?? audience.harness.contextWindow;
  return (window === undefined ? audience.catalog : audience.catalogAt(window)).entries
    .filter(({ seen }) => seen.form !== 'left-out')
    .map(({ member: { listing, source }, seen }) => ({
      name: listing.name,
      alias: listing.alias,
      plugin: source?.root.plugin?.name,
      description: seen.description,
      path: source?.path,
    }));
}

/** Gives each skill the catalog of `audience`, or else the one of its own root. */
export function contestsIn(workspace: Workspace, audience?: Audience): (skill: Skill) => Contest {
  const contestFor = memoize((chosen: Audience | undefined): Contest => {
    const entrants = chosen ? entrantsOf(chosen, workspace) : [];
    const byPath = new Map(entrants.map((entrant) => [entrant.path, entrant]));
    const ranker = once(() => rankerOf(entrants));
    return { entrants, entrantOf: ({ path }) => byPath.get(path), rank: (text) => ranker()(text) };
  });
  const homeAudience = memoize((root: Skill['root']) =>
    workspace.audiences.find(({ kind, roots }) => kind !== 'persona' && roots.includes(root)),
  );
  return ({ root }) => contestFor(audience ?? homeAudience(root));
}
