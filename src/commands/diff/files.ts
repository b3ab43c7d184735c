// Which of a skill's files, and of the scripts that it runs, differ from the merge base.
import { commandsIn, isScript } from '../../analysis/index.js';
import type { Skill, SkillFile, Workspace } from '../../model/index.js';
import { ancestors, baseName, fileTypeOf, isMarkdown, once } from '../../util/index.js';
import type { Branch } from './branch.js';
import type { SkillDiff } from './report.js';

/** `fresh`: the paths of the files that are new or changed. */
type FileChanges = Pick<SkillDiff, 'files'> & Record<'scripts' | 'fresh', string[]>;

export function fileComparer(branch: Branch): (now?: Skill, then?: Skill) => FileChanges {
  const { workspace, before, paths } = branch;
  // git names a changed submodule or folder link, and not the files in it.
  const isTouched = (path: string): boolean =>
    [path, workspace.files.realPath(path), before.files.realPath(path)].some(
      (each) => each !== undefined && [each, ...ancestors(each)].some((dir) => paths.has(dir)),
    );
  const differs = (file: SkillFile, earlier: SkillFile): boolean =>
    (file.path !== earlier.path || isTouched(file.path)) &&
    (file.digest !== earlier.digest ||
      workspace.files.isExecutable(file.path) !== before.files.isExecutable(earlier.path));
  // A plugin keeps scripts beside its skills, and skills run each other's.
  const touchedScripts = new Set([...paths].filter((path) => isScript(path, () => '')));

  return (now, then) => {
    const [files, earlier] = [filesByName(now, workspace), filesByName(then, before)];
    const fresh = [...files].filter(([name, file]) => {
      const was = earlier.get(name);
      return !was || differs(file, was);
    });
    const own = fresh
      .map(([, file]) => file)
      .filter((file) => !isMarkdown(file.path) && isScript(file.name, () => file.content.text));
    const shared =
      now && touchedScripts.size > 0 ? scriptsRunBy(now, touchedScripts, workspace) : [];
    const namesOf = (isNew: boolean): string[] =>
      fresh.filter(([name]) => earlier.has(name) !== isNew).map(([, { name }]) => name);
    return {
      files: {
        added: namesOf(true),
        changed: namesOf(false),
        removed: [...earlier].filter(([name]) => !files.has(name)).map(([, { name }]) => name),
      },
      fresh: fresh.map(([, { path }]) => path),
      scripts: [...new Set([...own.map(({ path }) => path), ...shared])],
    };
  };
}

/** A skill's files by name. The Map's key is fixed, since renaming a flat skill renames its Map. */
function filesByName(skill: Skill | undefined, workspace: Workspace): Map<string, SkillFile> {
  const files = skill ? workspace.reviewedFiles(skill) : [];
  return new Map(files.map((file) => [file.path === skill?.path ? '' : file.name, file]));
}

/** Those of the scripts that the skill runs, wherever they lie. */
function scriptsRunBy(skill: Skill, scripts: ReadonlySet<string>, { files }: Workspace): string[] {
  const commands = once(() => skill.files.flatMap(({ path }) => commandsIn(files.document(path))));
  // A skill also cites an application's code, as something to read.
  const isRun = (path: string): boolean =>
    /(?:^|\/)(?:scripts|bin|skills)\//.test(path) ||
    fileTypeOf(path)?.isShell === true ||
    commands().some((command) => command.includes(baseName(path)));
  const cited = skill.views
    .flatMap((view) => [...view.paths, ...view.links()])
    .filter(({ status, path }) => status === 'found' && scripts.has(path));
  return cited.map(({ path }) => path).filter(isRun);
}
