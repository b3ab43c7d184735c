// Finds a project's sample requests, and the skill that each is about.
import {
  EVALS_FOLDER,
  type Skill,
  skillsNamed,
  type TextFile,
  withoutPlugin,
} from '../model/index.js';
import { nearestTo } from '../references/index.js';
import {
  baseName,
  childPath,
  dirName,
  type Display,
  memoize,
  quote,
  SkillsError,
} from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { isDataFile, readData } from './data-file.js';
import { hasLabels, type RequestRow, rowsIn } from './shapes.js';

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
  readonly display: Display;
  /** The files of other skills are not read, so their faults stop nothing. */
  readonly isSelected?: (skill: Skill) => boolean;
}

const CENTRAL_FOLDER = /(?:^|[/_.-])(?:evals?|triggers?|activation|routing)(?:[_.-][^/]*)?\//i;
const DEDICATED_FILE = /(?:trigger|eval[_-]queries)[^/]*$|(?:^|\/)triggers\/[^/]+$/i;
const OUTPUT_OF_A_RUN = /(?:^|[_.-])(?:results?|reports?|schema|config)(?:[_.-]|$)/i;

export function samplesIn(workspace: OpenWorkspace, options: SampleOptions): Samples {
  const { display, isSelected = () => true } = options;
  const meantBy = nameFinder(workspace);
  const samples: Sample[] = [];
  const strays: string[] = [];

  for (const { file, holder, isConfigured } of candidateFiles(workspace)) {
    const named = holder ? [holder] : ownersByPath(file, meantBy);
    if (named.length > 0 && !named.some(isSelected)) continue;
    const title = baseName(file).replace(/\..*/, '');
    const isSkillsName = meantBy(title, file).length > 0;
    // In `report-writer-triggers.json` the word is part of a skill's name.
    const rest = named.reduce((name, { dirName: own }) => name.replace(own, ''), baseName(file));
    if (!isSkillsName && OUTPUT_OF_A_RUN.test(rest)) continue;
    // A file that is named after the skill `db-triggers` need not be a trigger set.
    const isDedicated =
      isConfigured ||
      (named.length > 0 &&
        DEDICATED_FILE.test(isSkillsName ? childPath(dirName(file), 'skill') : file));

    const text = workspace.reader.readText(file);
    if (!isDedicated && !holdsRequests(text, workspace)) continue;
    const found = rowsIn(readData({ ...text, path: display(file) }), isDedicated);
    const owners = named.length > 0 ? named : meantBy(found?.skill ?? '', file);
    for (const row of found?.rows ?? []) {
      const about = owners.length > 0 ? owners : meantBy(row.winner ?? '', file);
      if (about.length === 0 && strays.at(-1) !== file) strays.push(file);
      for (const skill of about.filter(isSelected))
        samples.push(sampleOf(row, skill, file, meantBy));
    }
  }
  const winners = new Set(samples.flatMap(({ belongsTo }) => belongsTo ?? []));
  const unknownWinners = [...winners].filter((name) => meantBy(name, '').length === 0);
  return { samples, strays, unknownWinners };
}

/** A file that is too large to read is searched in pieces, so that its requests are not passed over in silence. */
function holdsRequests({ path, text, unreadable }: TextFile, { reader }: OpenWorkspace): boolean {
  if (!unreadable) return hasLabels(text);
  for (const chunk of reader.tree.readChunks(path)) if (hasLabels(chunk.toString())) return true;
  return false;
}

function sampleOf(
  { query, winner, shouldTrigger }: RequestRow,
  skill: Skill,
  file: string,
  meantBy: NameFinder,
): Sample {
  const isWinner = meantBy(winner ?? '', skill.path).includes(skill);
  const isWanted = shouldTrigger ?? isWinner;
  const belongsTo = isWanted || isWinner ? undefined : winner && withoutPlugin(winner);
  return { skill, query, file, shouldTrigger: isWanted, belongsTo };
}

/** Data files directly in a skill's `evals/`, in a central folder, or where the config says. */
function candidateFiles(
  workspace: OpenWorkspace,
): { file: string; holder?: Skill; isConfigured: boolean }[] {
  const { triggerSets } = workspace.config;
  const files = workspace.survey.files().filter(isDataFile);
  const unmatched = triggerSets.find(({ matches }) => !files.some(matches));
  if (unmatched)
    throw new SkillsError(
      `The config's \`triggerSets\` has ${quote(unmatched.glob)}, which matches no JSON, JSONL or YAML file.`,
      { code: 'config' },
    );

  // A skill's own files include those that it reaches through a link.
  const own = workspace.distinctSkills.flatMap((holder) =>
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
function nameFinder({ change, distinctSkills: skills }: OpenWorkspace): NameFinder {
  const named = memoize((name: string) => {
    const now = skillsNamed(name, skills, 'loose', (skill) => skill);
    // With a base, a renamed skill keeps the requests that still give its earlier name.
    return now.length > 0 || !change
      ? now
      : skillsNamed(name, skills, 'loose', (skill) => change.earlier(skill) ?? skill);
  });
  return (name, from) => nearestTo(from, named(withoutPlugin(name)));
}

/** `evals/pdf/triggers.json`, `evals/triggers/pdf.json` and `evals/pdf.triggers.json` are all about `pdf`. */
function ownersByPath(file: string, meantBy: NameFinder): Skill[] {
  const name = baseName(file);
  const guesses = [
    name.slice(0, name.lastIndexOf('.')),
    name.replace(/[._-](?:triggers?|evals?)\b.*/, ''),
    baseName(dirName(file)),
  ];
  return guesses.map((guess) => meantBy(guess, file)).find(({ length }) => length > 0) ?? [];
}
