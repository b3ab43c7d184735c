// Finds a project's sample requests, and the skill that each is about.
import type { Config } from '../config/config.js';
import { EVALS_FOLDER, type Skill } from '../model/index.js';
import { nearestTo } from '../references/index.js';
import {
  baseName,
  childPath,
  dirName,
  groupBy,
  looseName,
  quote,
  SkillsError,
  uniqueBy,
} from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { isDataFile, readData } from './data-file.js';
import { hasLabels, type Row, rowsIn } from './shapes.js';

export interface Sample {
  readonly skill: Skill;
  readonly query: string;
  readonly shouldTrigger: boolean;
  /** The other skill that it is for, where the row names one. */
  readonly belongsTo?: string;
  readonly file: string;
}

export interface Samples {
  readonly samples: readonly Sample[];
  /** Files with requests about no skill that is here, as a rename leaves them. */
  readonly strays: readonly string[];
  /** Winners that rows name and the project lacks: misspelt, or from elsewhere. */
  readonly unknownWinners: readonly string[];
}

export interface SampleOptions {
  readonly config: Config;
  /** Gives a project path as it is typed from the working folder. */
  readonly display: (path: string) => string;
  /** The files of other skills are not read, so their faults stop nothing. */
  readonly isSelected?: (skill: Skill) => boolean;
}

const CENTRAL_FOLDER = /(?:^|[/_.-])(?:evals?|triggers?|activation|routing)(?:[_.-][^/]*)?\//i;
const DEDICATED_FILE = /(?:trigger|eval[_-]queries)[^/]*$|(?:^|\/)triggers\/[^/]+$/i;
const OUTPUT_OF_A_RUN = /(?:^|[_.-])(?:results?|reports?|schema|config)(?:[_.-]|$)/i;

export function samplesIn(workspace: OpenWorkspace, options: SampleOptions): Samples {
  const { config, display, isSelected = () => true } = options;
  const skills = uniqueBy(workspace.skills, ({ path }) => path);
  const namesOf = namesIn(workspace);
  const skillsNamed = nameFinder(skills, namesOf);
  const samples: Sample[] = [];
  const strays: string[] = [];

  for (const { file, holder, isConfigured } of candidateFiles(workspace, skills, config)) {
    const named = holder ? [holder] : ownersByPath(file, skillsNamed);
    if (named.length > 0 && !named.some(isSelected)) continue;
    const title = baseName(file).replace(/\..*/, '');
    const isSkillsName = skillsNamed(title, file).length > 0;
    // In `report-writer-triggers.json` the word is part of a skill's name.
    const rest = named.reduce((name, { dirName: own }) => name.replace(own, ''), baseName(file));
    if (!isSkillsName && OUTPUT_OF_A_RUN.test(rest)) continue;
    // A file that is named after the skill `db-triggers` need not be a trigger set.
    const isDedicated =
      isConfigured ||
      (named.length > 0 &&
        DEDICATED_FILE.test(isSkillsName ? childPath(dirName(file), 'skill') : file));

    const text = workspace.reader.readText(file);
    if (!isDedicated && !hasLabels(text.text)) continue;
    const found = rowsIn(readData({ ...text, path: display(file) }), isDedicated);
    const owners = named.length > 0 ? named : skillsNamed(found?.skill ?? '', file);
    for (const row of found?.rows ?? []) {
      const about = owners.length > 0 ? owners : skillsNamed(row.winner ?? '', file);
      if (about.length === 0 && strays.at(-1) !== file) strays.push(file);
      for (const skill of about.filter(isSelected))
        samples.push(sampleOf(row, skill, namesOf(skill), file));
    }
  }
  const winners = new Set(samples.flatMap(({ belongsTo }) => belongsTo ?? []));
  const unknownWinners = [...winners].filter((name) => skillsNamed(name, '').length === 0);
  return { samples, strays, unknownWinners };
}

function sampleOf(
  { query, winner, shouldTrigger }: Row,
  skill: Skill,
  names: readonly string[],
  file: string,
): Sample {
  const isWinner = names.includes(looseName(withoutPlugin(winner ?? '')));
  const isWanted = shouldTrigger ?? isWinner;
  const belongsTo = isWanted || isWinner ? undefined : winner && withoutPlugin(winner);
  return { skill, query, file, shouldTrigger: isWanted, belongsTo };
}

/** With a base, a renamed skill keeps the requests that still give its earlier name. */
function namesIn({ skills, change }: OpenWorkspace): (skill: Skill) => string[] {
  if (!change) return ownNames;
  const taken = new Set(skills.flatMap(ownNames));
  return (skill) => {
    const earlier = change.earlier(skill);
    const former = earlier ? ownNames(earlier).filter((name) => !taken.has(name)) : [];
    return [...ownNames(skill), ...former];
  };
}

function ownNames(skill: Skill): string[] {
  const names = [skill.name, skill.dirName, skill.listing?.alias ?? skill.name];
  return [...new Set(names.map(looseName))];
}

export function withoutPlugin(name: string): string {
  return name.slice(name.lastIndexOf(':') + 1);
}

/** Data files directly in a skill's `evals/`, in a central folder, or where the config says. */
function candidateFiles(
  workspace: OpenWorkspace,
  skills: readonly Skill[],
  { triggerSets }: Config,
): { file: string; holder?: Skill; isConfigured: boolean }[] {
  const files = workspace.survey.files().filter(isDataFile);
  const unmatched = triggerSets.find(({ matches }) => !files.some(matches));
  if (unmatched)
    throw new SkillsError(
      `The config's \`triggerSets\` has ${quote(unmatched.glob)}, which matches no JSON, JSONL or YAML file.`,
      { code: 'config' },
    );

  // A skill's own files include those that it reaches through a link.
  const own = skills.flatMap((holder) =>
    holder.files
      .filter(({ name }) => dirName(name) === EVALS_FOLDER && isDataFile(name))
      .map(({ path }) => ({ file: path, holder })),
  );
  const isConfigured = (file: string): boolean => triggerSets.some(({ matches }) => matches(file));
  const taken = new Set(own.map(({ file }) => workspace.files.realPath(file)));
  const others = files
    .filter((file) => !taken.has(file))
    .map((file) => ({ file, holder: workspace.skillAt(file) }))
    // A skill at the project's top holds every file, central ones included.
    .filter(({ file, holder }) => isConfigured(file) || (!holder?.dir && CENTRAL_FOLDER.test(file)))
    .map(({ file, holder }) => ({ file, holder: holder?.dir ? holder : undefined }));
  return [...own, ...others].map((each) => ({ ...each, isConfigured: isConfigured(each.file) }));
}

type NameFinder = (name: string, from: string) => Skill[];

/** Of several skills with one name, a file means the nearest. */
function nameFinder(skills: readonly Skill[], namesOf: (skill: Skill) => string[]): NameFinder {
  const byName = groupBy(
    skills.flatMap((skill) => namesOf(skill).map((name) => ({ name, skill }))),
    ({ name }) => name,
  );
  return (name, from) => {
    const namesakes = byName.get(looseName(withoutPlugin(name)))?.map(({ skill }) => skill) ?? [];
    return nearestTo(from, namesakes);
  };
}

/** `evals/pdf/triggers.json`, `evals/triggers/pdf.json` and `evals/pdf.triggers.json` are all about `pdf`. */
function ownersByPath(file: string, skillsNamed: NameFinder): Skill[] {
  const name = baseName(file);
  const guesses = [
    name.slice(0, name.lastIndexOf('.')),
    name.replace(/[._-](?:triggers?|evals?)\b.*/, ''),
    baseName(dirName(file)),
  ];
  return guesses.map((guess) => skillsNamed(guess, file)).find(({ length }) => length > 0) ?? [];
}
