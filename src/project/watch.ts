import { FolderWatcher } from '../files/watch.js';
import { once, reasonOf, SkillsError } from '../util/index.js';
import type { OpenProject } from './project.js';

interface Listener {
  /** Something that the project had looked at changed, and the project has been told. */
  onChange(): void;
  /** Called once, if some changes will go unseen. */
  onFailure(error: SkillsError): void;
}

/** Keeps a project in step with the disk. Call it before the first read. Returns a way to stop. */
export function watchProject(project: OpenProject, listener: Listener): () => void {
  let reason = '';
  const fail = once(() =>
    listener.onFailure(new SkillsError(`Cannot watch every folder: ${reason}.`, { code: 'file' })),
  );
  const watcher = new FolderWatcher(
    project.target.top,
    (file) => {
      if (project.invalidate(file)) listener.onChange();
    },
    (error) => {
      reason = reasonOf(error);
      fail();
    },
  );
  // What git tracks decides what is linted.
  watcher.watch('.git');
  project.beforeListing((dir) => watcher.watch(dir));
  return () => watcher.close();
}
