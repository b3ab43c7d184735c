import fs from 'node:fs';
import { Draft } from '../../files/draft.js';
import { nativePath, typedPath } from '../../files/native-paths.js';
import type { FileTree } from '../../files/tree.js';
import { type Step, writeSteps } from '../../files/writer.js';
import { homeOf, type Skill } from '../../model/index.js';
import { profileNamed, uploadProfile } from '../../profiles/index.js';
import { skillNamed, unknownSkill } from '../../project/find-skill.js';
import { locateTarget } from '../../project/locate.js';
import { noSkillsFound, openProject, type Project } from '../../project/project.js';
import { areCopies, originalOf } from '../../upkeep/copies.js';
import {
  childPath,
  foldCase,
  groupBy,
  isOutsideProject,
  partition,
  quote,
  SkillsError,
  uniqueBy,
} from '../../util/index.js';
import { areSame } from '../../workspace/bundle.js';
import { throughNoLink } from '../../workspace/mirrors.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { WriteOptions } from '../apply.js';
import { isOwnArchive, zipOf } from './archive.js';
import { type PackFault, faultsOf } from './check.js';
import { archiveName, contentsOf } from './contents.js';
import { type PackedSkill, shippedFrom } from './shipped.js';

export interface PackRequest extends WriteOptions {
  /** Names or paths. None means every skill. */
  readonly names: readonly string[];
  readonly output?: string;
  readonly force?: boolean;
}

export interface PackResult extends PackedSkill {
  readonly archive: string;
  /** Empty if the archive is written. */
  readonly faults: readonly PackFault[];
  /** The skill has faults, and an archive of an earlier run is still there. */
  readonly isOutdated: boolean;
}

/** Writes an archive of each sound skill. A diff of one would say nothing, so a dry run has none. */
export function pack(request: PackRequest): { project: Project; results: PackResult[] } {
  const asked = request.profiles?.length ? request.profiles : [uploadProfile.id];
  const profiles = asked.map((id) => profileNamed(id).id);
  const { project, skills } = chooseSkills(request);
  const { tree } = project;
  const workspace = project.workspace();
  const output = project.pathOf(request.output ?? '.');
  const archiveOf = (name: string): string => childPath(output, `${name}.zip`);
  const archives = new Set(skills.map((skill) => archiveOf(archiveName(skill))));
  const candidates = skills.map((skill): PackedSkill => {
    const bundle = contentsOf(skill, workspace, archives);
    const shipped = shippedFrom(skill, bundle, workspace);
    return { skill, name: archiveName(skill), bundle, shipped };
  });

  // An archive is too large for a draft to hold, so this one only finds and clears each place.
  const draft = new Draft(tree, isOutsideProject(output) ? [throughNoLink(tree, output)] : []);
  const streams: Step[] = [];
  const results = [...groupBy(candidates, ({ name }) => foldCase(name)).values()].map(
    ([candidate, ...namesakes]): PackResult => {
      const { skill, name, bundle, shipped } = candidate;
      const archive = archiveOf(name);
      const rivals = namesakes.filter((other) => !haveSameFiles(tree, candidate, other));
      const faults =
        rivals.length > 0
          ? [candidate, ...rivals].map(sharedName)
          : faultsOf(candidate, workspace, profiles);
      if (!request.force) faults.push(...privacyFaults(skill, workspace));
      const isThere = tree.entry(archive) !== undefined;
      if (faults.length > 0) return { ...candidate, archive, faults, isOutdated: isThere };

      const isReplaceable =
        tree.entry(archive) === 'file' &&
        (request.force === true || isOwnArchive(name, nativePath(tree.top, archive)));
      if (isThere && !isReplaceable)
        throw new SkillsError(
          `${project.quoted(archive)} was not made by \`skills pack\`, or was changed since, so it is not replaced. Move it, give another --output, or add --force.`,
        );
      if (isThere) draft.remove(archive);
      const holdsSecret = bundle.files.some(({ real }) => (shipped.modeOf(real) & 0o044) === 0);
      const [chunks, mode] = [zipOf(candidate), holdsSecret ? 0o600 : 0o666];
      streams.push({ kind: 'stream', path: draft.placeFor(archive), chunks, mode });
      return { ...candidate, archive, faults, isOutdated: false };
    },
  );
  if (!request.dryRun) writeSteps([{ top: tree.top, steps: [...draft.steps, ...streams] }]);
  return { project, results };
}

/** Lint finds a skill that only the user's own lists hide. One that `.gitignore` hides was asked for by its path. */
function privacyFaults({ path: file }: Skill, { files, survey }: OpenWorkspace): PackFault[] {
  if (!survey.tree.source.git?.isPrivate?.(file) || files.ignoredBy(file)) return [];
  const message = 'Your own ignore lists keep this whole skill out of git, so it may be private';
  return [{ file, message, help: 'Check its files with --force --dry-run, then add --force' }];
}

/** A word is a skill's name, or else a path that selects skills as it does for `lint`. */
function chooseSkills(request: PackRequest): { project: Project; skills: Skill[] } {
  const { cwd, names } = request;
  const exists = (word: string): boolean => fs.existsSync(typedPath(cwd, word));
  const [paths, words] = partition(names, (word) => /[/\\]|^\.\.?$/.test(word) && exists(word));
  // `--profile` says where the archive is going, and not how this project is laid out.
  const project = openProject({ ...request, profiles: [] }, locateTarget(cwd, paths));
  const workspace = project.workspace();
  const selection = project.select(workspace);
  const selects = names.length === 0 || paths.length > 0;
  const byPath = workspace.skills.filter((skill) => selects && selection.hasSkill(skill));
  if (selects && byPath.length === 0) throw noSkillsFound([project.target], cwd);

  const byName = words.flatMap((word) => {
    const skill = skillNamed(project, word, areCopies);
    if (skill) return skill;
    if (!exists(word)) throw unknownSkill(project, word);
    return chooseSkills({ ...request, names: [`./${word}`] }).skills;
  });
  const skills = [...byPath, ...byName].map((skill) => originalOf(skill, workspace));
  return { project, skills: uniqueBy(skills, homeOf) };
}

function haveSameFiles(tree: FileTree, a: PackedSkill, b: PackedSkill): boolean {
  const [mine, theirs] = [a.bundle.files, b.bundle.files];
  if (mine.length !== theirs.length) return false;
  return mine.every(
    (file, at) => theirs[at]?.name === file.name && areSame(tree, file, theirs[at]),
  );
}

function sharedName({ skill, name }: PackedSkill): PackFault {
  const message = `Another skill with other content would also be ${quote(`${name}.zip`)}`;
  return { file: skill.path, message, help: 'Pack each by its path, into an --output of its own' };
}
