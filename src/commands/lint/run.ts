import { byPosition } from '../../model/index.js';
import { pathsOrNames } from '../../project/find-skill.js';
import { type LintJob, lintProject, type ProjectResult } from '../../project/lint-project.js';
import { locateTargets } from '../../project/locate.js';
import {
  noSkillsFound,
  openProject,
  type Project,
  type ProjectOptions,
} from '../../project/project.js';
import { builtInRules } from '../../project/rules.js';
import type { LintRun } from '../../report/lint-run.js';
import { SkillsError, sum, uniqueBy } from '../../util/index.js';

export interface LintRequest extends ProjectOptions, LintJob {
  readonly paths: readonly string[];
  readonly allowEmpty?: boolean;
}

export interface LintOutcome {
  readonly run: LintRun;
  readonly results: readonly ProjectResult[];
}

/** Lints each project that the paths are in. Fixes and baselines come back as drafts, unwritten. */
export async function runLint(request: LintRequest): Promise<LintOutcome> {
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
    const project = openProject(target, request);
    if (project.staged()?.paths.length !== 0) results.push(await lintProject(project, request));
  }

  const run = combine(results);
  const sawNothing = run.skills.length === 0 && run.findings.length === 0 && run.baselined === 0;
  if (
    sawNothing &&
    !staged &&
    !request.allowEmpty &&
    targets.some(({ expectsSkills }) => expectsSkills)
  )
    throw noSkillsFound(targets, cwd);
  return { run, results };
}

/** For projects that the caller keeps open. */
export async function lintOpen(
  projects: readonly Project[],
  request: LintRequest,
): Promise<LintOutcome> {
  const results: ProjectResult[] = [];
  for (const project of projects) results.push(await lintProject(project, request));
  return { run: combine(results), results };
}

/** @param mode A flag that lints something other than the project's files as they are saved now. */
export function refuseWriting(mode: string, { fix, staged, updateBaseline }: LintRequest): void {
  const flag = (fix && '--fix') ?? (staged ? '--staged' : updateBaseline && '--update-baseline');
  if (flag) throw new SkillsError(`${mode} cannot be used with ${flag}.`);
}

function combine(results: readonly ProjectResult[]): LintRun {
  const rules = [...builtInRules, ...results.flatMap((result) => result.rules)];
  return {
    rules: new Map(uniqueBy(rules, ({ id }) => id).map((rule) => [rule.id, rule])),
    skills: results.flatMap(({ project, skills }) =>
      skills.map(({ name, path, views }) => ({
        name,
        path: project.display(path),
        profiles: [...new Set(views.map(({ harness }) => harness.id))],
      })),
    ),
    findings: results
      .flatMap(({ project, findings }) =>
        findings.map((finding) => ({
          ...finding,
          file: project.display(finding.file),
          // Each project has its own files and config, so no decision settles two of them.
          cause: results.length > 1 ? `${project.display('')}:${finding.cause}` : finding.cause,
        })),
      )
      .sort(byPosition),
    setAside: results.flatMap(({ project, setAside }) =>
      setAside.map(({ path, kind }) => ({ path: project.display(path), kind })),
    ),
    baselined: sum(results, ({ baselined }) => baselined),
    staleEntries: sum(results, ({ staleEntries }) => staleEntries),
    fixed: sum(results, ({ fixed }) => fixed.length),
  };
}
