import { nameFault, type Skill } from '../model/index.js';

/** Whether a skill could be named after its folder, and not clash with another in its root. */
export function canTakeFolderName({ harness, dirName, root, path }: Skill): boolean {
  return (
    !nameFault(harness.names, dirName) &&
    !root.skills.some(
      (other) => other.path !== path && (other.name === dirName || other.dirName === dirName),
    )
  );
}
