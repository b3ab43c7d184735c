import { nearestOnes } from '../../catalog/lookup.js';
import type { Standing } from '../../catalog/standing.js';
import { homeOf, invokersOf, qualifiedName, skillsNamed } from '../../model/index.js';
import type { Profile } from '../../profiles/profile.js';
import type { ProjectOptions } from '../../project/project.js';
import { isPartOfParent } from '../../references/index.js';
import { hasMapName, isOutsideProject, notFoundError, quote } from '../../util/index.js';
import { explain } from './explain.js';
import { examineMachine, type Machine, type Reading } from './machine.js';
import { type Misplaced, misplaced, searchFor, unreadSkills } from './misplaced.js';
import type { DoctorReport, HarnessReport, SkillRow, UnreadSkill } from './report.js';
import { setupFaultsOf } from './setup.js';
import { whyUnread } from './unread.js';

/**
 * @param name One skill's name or path, if the report is to be about it alone.
 * @returns With the report, a way to say one of its paths as a person would.
 */
export function runDoctor(
  options: ProjectOptions,
  name?: string,
): { report: DoctorReport; friendly: (reported: string) => string } {
  const machine = examineMachine(options);
  return {
    report: name === undefined ? overview(machine) : story(name, machine),
    friendly: (reported) => machine.friendly(machine.project.pathOf(reported)),
  };
}

function overview(machine: Machine): DoctorReport {
  const { readings, workspace } = machine;
  if (readings.length === 0)
    throw notFoundError(
      'No harness found: neither your home folder nor this project has a folder such as `.claude` or `.codex`. Name one with --profile, or check the skills themselves with `skills lint`.',
    );
  const harnesses = readings.map((reading) => {
    const rows = reading.standings
      .filter(({ skill }) => !skill?.loadFault || !isPartOfParent(skill, workspace))
      .map((each) => rowOf(each, reading, machine));
    return harnessReport(reading, rows, readings, machine);
  });
  const unread = unreadSkills(machine).map((each) => unreadRow(each, machine));
  return { version: 1, harnesses, unread };
}

function story(typed: string, machine: Machine): DoctorReport {
  const { readings, workspace } = machine;
  // People type a skill as they would invoke it.
  const name = typed.replace(/^[/$](?=[^/]+$)/, '');
  const isPath = typed.includes('/') || /^\.\.?$/.test(typed) || hasMapName(typed);
  const asPath = machine.project.pathOf(typed);
  const realPath = isPath ? workspace.files.realPath(asPath) : undefined;
  const asked = <T extends Standing | Misplaced>(candidates: readonly T[]): T[] => {
    const named = skillsNamed(name, candidates, 'loose', (each) => each.skill ?? each.name);
    const isAtPath = ({ path: file, skill }: T): boolean =>
      isPath && [file, skill && homeOf(skill)].includes(realPath ?? asPath);
    return candidates.filter((each) => named.includes(each) || isAtPath(each));
  };

  const found = readings.map((reading) => ({
    ...reading,
    standings: asked([...reading.standings, ...builtInsOf(reading)]),
  }));
  const standings = found.flatMap((reading) => reading.standings);
  const isInReach = standings.some(({ path: file }) => file);
  const unread = asked(unreadSkills(machine));
  if (!isInReach && unread.length === 0) unread.push(...searchFor(name, realPath, machine));
  if (unread.length === 0 && standings.length === 0) {
    const known = readings.flatMap((reading) => reading.standings.map((each) => each.name));
    const nearest = nearestOnes(name, [...known, ...workspace.skills.map(qualifiedName)]);
    const message = `No skill is called ${quote(name)}, in this project or in a harness's home folder.`;
    throw notFoundError(message + nearest);
  }

  // A skill that is in no harness's reach is told under each harness, as not loaded.
  const lost = isInReach || readings.length === 0 ? [] : unread.splice(0);
  const harnesses = found.map((reading) => {
    const rows = [
      ...reading.standings.map((each) => detailedRow(each, reading, machine)),
      ...lost.map((each) => lostRow(each, reading.harness, machine)),
    ];
    return harnessReport(reading, rows, found, machine);
  });
  return { version: 1, harnesses, unread: unread.map((each) => unreadRow(each, machine)) };
}

function harnessReport(
  { harness, audience, budgets }: Reading,
  skills: readonly SkillRow[],
  all: readonly Reading[],
  machine: Machine,
): HarnessReport {
  // An assembly has a catalog for each stage.
  const hasNone =
    skills.length === 0 &&
    !all.some((other) => other.harness === harness && other.standings.length > 0);
  const elsewhere =
    hasNone && all.flatMap(({ standings }) => standings).find(({ skill }) => skill)?.skill;
  const faults = setupFaultsOf(harness, machine);
  return {
    profile: harness.id,
    title: harness.title,
    audience: audience?.name ?? harness.id,
    installed: machine.workspace.installed.includes(harness.id) || harness.kind !== 'program',
    budget: budgets[0] ?? null,
    budgets,
    caveat: harness.catalog.format.caveat,
    ...(faults.length > 0 && { faults }),
    skills,
    ...(elsewhere && { absence: whyUnread(misplaced(elsewhere), [harness], machine) }),
  };
}

function rowOf(standing: Standing, reading: Reading, machine: Machine): SkillRow {
  const { name, path: file, layer, status, skill } = standing;
  const path = file === undefined ? null : machine.project.display(file);
  return { name, path, layer, status, ...explain(standing, { ...reading, skill, machine }) };
}

function detailedRow(standing: Standing, reading: Reading, machine: Machine): SkillRow {
  const { skill, status } = standing;
  const row = rowOf(standing, reading, machine);
  if (!skill?.listing || status === 'shadowed' || status === 'not-loaded') return row;
  const entry = reading.catalog?.entries.find(({ member }) => member.source === skill);
  return { ...row, description: entry?.seen.description, userInvocable: invokersOf(skill).user };
}

function builtInsOf({ audience }: Reading): Standing[] {
  return audience?.bundled.map(({ name }) => ({ name, layer: 'built-in', status: 'listed' })) ?? [];
}

function lostRow(lost: Misplaced, harness: Profile, machine: Machine): SkillRow {
  const place = isOutsideProject(lost.path) ? 'user' : 'project';
  const layer = lost.fault === 'in-plugin' ? 'plugin' : place;
  return { ...unreadRow(lost, machine, [harness]), layer, status: 'not-loaded' };
}

function unreadRow(
  lost: Misplaced,
  machine: Machine,
  harnesses = machine.readings.map(({ harness }) => harness),
): UnreadSkill {
  const path = machine.project.display(lost.path);
  return { name: lost.name, path, ...whyUnread(lost, harnesses, machine) };
}
