import { chooseAudiences, skillsServing } from '../../catalog/lookup.js';
import type { Skill } from '../../model/index.js';
import { openSelected } from '../../project/find-skill.js';
import { noSkillsFound, type ProjectOptions } from '../../project/project.js';
import { contestsIn } from '../../routing/contest.js';
import { outcomeOf } from '../../routing/outcomes.js';
import { regressionsAmong } from '../../routing/regressions.js';
import { samplesIn } from '../../routing/trigger-sets.js';
import { compareText, listOf, notFoundError, quote, SkillsError } from '../../util/index.js';
import { type Judge, judgeAll } from './judge.js';
import { confusionsIn, testedRequest, type TestReport } from './report.js';

export interface TestOptions extends ProjectOptions {
  readonly paths: readonly string[];
  readonly judge?: Judge;
}

export async function runTest(
  options: TestOptions,
): Promise<{ report: TestReport; strays: string[]; unknownWinners: readonly string[] }> {
  const project = openSelected(options.paths, options);
  const workspace = project.workspace();
  const { display } = project;
  const [audience] =
    options.audience === undefined ? [] : chooseAudiences(workspace, options.audience, display);
  const selection = project.select(workspace);
  const served = audience && new Set(skillsServing(audience).map(({ path }) => path));
  const isSelected = (skill: Skill): boolean =>
    selection.hasSkill(skill) && (served?.has(skill.path) ?? true);
  const skills = new Set(workspace.skills.filter(isSelected).map(({ path }) => path));
  if (skills.size === 0 && !audience) throw noSkillsFound([project.target], options.cwd);

  const found = samplesIn(workspace, { display, isSelected });
  const strays = options.paths.length > 0 || audience ? [] : found.strays.map(display);
  if (found.samples.length === 0) throw noRequests(strays);

  const contestOf = contestsIn(workspace, audience);
  const scored = found.samples.map((sample) => outcomeOf(sample, contestOf(sample.skill)));
  const regressions = regressionsAmong(scored, workspace, { display }, audience);
  const { judge } = options;
  const routed = judge ? await judgeAll(scored, contestOf, judge) : scored;
  const requests = routed.map((each) => testedRequest(each, display));
  requests.sort((a, b) => compareText(a.path, b.path));
  const tested = new Set(requests.map(({ path }) => path)).size;
  const summary = {
    requests: requests.length,
    failed: requests.filter(({ passed }) => !passed).length,
    skills: tested,
    skillsWithoutRequests: skills.size - tested,
    regressions: regressions.length,
    judged: judge !== undefined,
  };
  const confusions = confusionsIn(requests);
  const report: TestReport = { version: 1, requests, confusions, regressions, summary };
  return { report, strays, unknownWinners: found.unknownWinners };
}

function noRequests(strays: readonly string[]): SkillsError {
  return notFoundError(
    strays.length > 0
      ? `No sample request is about a skill of this project. Name ${listOf(strays.map(quote))} after one, or move it into the skill's \`evals/\`.`
      : 'No sample request found. Give a skill an `evals/triggers.json` such as `[{"query": "merge two PDFs", "should_trigger": true}]`, or name other places in the config\'s `triggerSets`.',
  );
}
