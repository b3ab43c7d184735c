import { chooseAudiences } from '../../catalog/lookup.js';
import { noSkillsFound, openProject, type ProjectOptions } from '../../project/project.js';
import { entrantsOf } from '../../routing/contest.js';
import { bestFirst, rankerOf } from '../../routing/rank.js';
import { SkillsError, uniqueBy } from '../../util/index.js';

export interface MatchReport {
  /** Without `--for`, the catalogs of all are ranked as one. */
  readonly audiences: readonly string[];
  /** How many entries competed. */
  readonly entries: number;
  readonly matches: readonly {
    readonly name: string;
    readonly plugin?: string;
    readonly path: string | null;
    readonly score: number;
    readonly terms: readonly string[];
  }[];
}

export function runMatch(request: string, options: ProjectOptions): MatchReport {
  if (request.trim() === '')
    throw new SkillsError('Give a request, as in `skills match "merge two PDFs"`.');
  const project = openProject({ ...options, asLoaded: true });
  const { display, target } = project;
  const audiences = chooseAudiences(project.workspace(), options.audience, display).filter(
    ({ kind }) => options.audience !== undefined || kind !== 'persona',
  );
  if (audiences.length === 0) throw noSkillsFound([target], options.cwd);

  // Mirrors and copies of one skill are no rivals to each other.
  const entrants = uniqueBy(
    uniqueBy(
      audiences.flatMap((audience) => entrantsOf(audience, project.workspace())),
      ({ name, path }) => path ?? name,
    ),
    ({ name, description }) => `${name}\n${description}`,
  );
  const ranking = rankerOf(entrants)(request);
  return {
    audiences: audiences.map(({ name }) => name),
    entries: entrants.length,
    matches: bestFirst(ranking.matches).map(({ candidate, score }) => ({
      name: candidate.name,
      plugin: candidate.plugin,
      path: candidate.path === undefined ? null : display(candidate.path),
      score: Number(score.toPrecision(3)),
      terms: ranking.sharedWords(candidate),
    })),
  };
}
