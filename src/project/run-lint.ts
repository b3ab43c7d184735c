import { pathsOrNames } from './find-skill.js';
import { type LintJob, lintProject, type ProjectResult } from './lint-project.js';
import { locateTargets } from './locate.js';
import { noSkillsFound, openProject, type ProjectOptions } from './project.js';
import { SkillsError } from '../util/index.js';

export interface LintRequest extends ProjectOptions, LintJob {
  readonly paths: readonly string[];
  readonly allowEmpty?: boolean;
}

/** Lints each project that the paths are in. Fixes and baselines come back as drafts, unwritten. */
export async function runLint(request: LintRequest): Promise<ProjectResult[]> {
  const { cwd, staged, fix, updateBaseline, base } = request;
  if (staged && fix)
    throw new SkillsError(
      '--staged reads the git index, which --fix cannot change. Run --fix without it, then stage the result.',
    );
  if (updateBaseline && (staged === true || base !== undefined))
    throw new SkillsError(
      '--update-baseline records the whole work tree, so it cannot be used with --staged or --base.',
    );
  if (updateBaseline && request.baseline === false)
    throw new SkillsError(
      '--update-baseline writes the baseline, and --no-baseline ignores it. Give one of them.',
    );
  if (request.user) refuseWriting('--user', request);

  const targets = locateTargets(cwd, pathsOrNames(request.paths, request));
  const results: ProjectResult[] = [];
  for (const target of targets) {
    const project = openProject(request, target);
    if (project.staged()?.paths.length !== 0) results.push(await lintProject(project, request));
  }

  const sawNothing = results.every(
    ({ skills, findings, baselined }) => skills.length + findings.length + baselined === 0,
  );
  const isFailure = !staged && !request.allowEmpty && targets.some((each) => each.expectsSkills);
  if (sawNothing && isFailure) throw noSkillsFound(targets, cwd);
  return results;
}

/** @param mode A flag that lints something other than the project's files as they are saved now. */
export function refuseWriting(mode: string, { fix, staged, updateBaseline }: LintRequest): void {
  const flag = (fix && '--fix') ?? (staged ? '--staged' : updateBaseline && '--update-baseline');
  if (flag) throw new SkillsError(`${mode} cannot be used with ${flag}.`);
}
