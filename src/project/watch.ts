import fs from 'node:fs';
import path from 'node:path';
import { repositoryAbove } from '../files/disk.js';
import { tryGit } from '../files/git.js';
import { projectPath } from '../files/native-paths.js';
import { FolderWatcher } from '../files/watch.js';
import { isOutsideProject, reasonOf, SkillsError } from '../util/index.js';
import { GIT_INDEX, type LiveProject } from './project.js';

interface Listener {
  /** The project's own folders are watched by someone else, so only what lies beyond them is. */
  readonly onlyOutside?: boolean;
  /** Something that the project had looked at changed, and the project has been told. */
  onChange(file: string): void;
  /** Called if some changes will go unseen. */
  onFailure(error: SkillsError): void;
}

/** Keeps a project in step with the disk. Call it before the first read. Returns a way to stop. */
export function watchProject(project: LiveProject, listener: Listener): () => void {
  const { top } = project.current.target;
  let gitFolder = gitFolderOf(top);
  let hasFailed = false;
  const watcher = new FolderWatcher(
    top,
    (file) => {
      if (file === '' || file === '.git') gitFolder = gitFolderOf(top);
      if (project.invalidate(file === `${gitFolder}/index` ? GIT_INDEX : file))
        listener.onChange(file);
    },
    (error) => {
      const message = `Cannot watch every folder: ${reasonOf(error)}.`;
      if (!hasFailed) listener.onFailure(new SkillsError(message, { code: 'file' }));
      hasFailed = true;
    },
  );
  // The project's own folder may be replaced too.
  watcher.watch('..');
  project.disk.beforeListing = (dir) => {
    // What git tracks decides what is linted. The top is listed again after every change.
    if (dir === '') watcher.watch(gitFolder);
    if (!listener.onlyOutside || isOutsideProject(dir)) watcher.watch(dir);
  };
  return () => watcher.close();
}

/** Where the index is kept, which for a linked worktree or a submodule only git can say. */
function gitFolderOf(top: string): string {
  const usual = path.join(repositoryAbove(top) ?? top, '.git');
  const isPointer = fs.existsSync(usual) && !fs.existsSync(path.join(usual, 'HEAD'));
  const named = isPointer ? tryGit(top, ['rev-parse', '--absolute-git-dir']) : undefined;
  return projectPath(top, named?.toString().trim() ?? usual);
}
