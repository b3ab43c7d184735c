// What `--user` adds: the harnesses on this machine, and their roots outside the project.
import { defaultProfile, profiles } from '../profiles/index.js';
import type { Profile, ProjectReader, RootSpec, SettingsFile } from '../profiles/profile.js';
import { isOutsideProject, uniqueBy, wholeFile } from '../util/index.js';

/** The harnesses that have left a folder in the user's home. None without `--user`. */
export function installedProfiles(reader: ProjectReader): Profile[] {
  const { user, tree } = reader;
  if (!user) return [];
  return profiles.filter(
    (profile) =>
      profile !== defaultProfile &&
      (
        profile.discovery.homeFolders?.(user) ??
        personalRoots(profile, reader).map(({ path }) => path)
      ).some((folder) => tree.kind(folder) === 'folder'),
  );
}

/** The roots that a harness reads in every project. None without `--user`. */
export function userRootsOf({ discovery }: Profile, reader: ProjectReader): RootSpec[] {
  return reader.user ? discovery.userRoots(reader, reader.user) : [];
}

/** The user's roots of a harness that exist. */
export function personalRoots(profile: Profile, reader: ProjectReader): RootSpec[] {
  return userRootsOf(profile, reader).filter((spec) =>
    scannedFolders(spec).some((path) => reader.tree.kind(path)),
  );
}

export function scannedFolders({ path, scans = [path] }: RootSpec): readonly string[] {
  return scans;
}

/** Where the project is the home folder: the harnesses' roots in it, and what those link to. */
export function foldersOfPersonalRoots(reader: ProjectReader): string[] {
  const folders = profiles
    .flatMap((profile) => personalRoots(profile, reader))
    .flatMap(scannedFolders);
  // A root, or a skill in it, is often a link into a folder of dotfiles.
  const targets = folders
    .flatMap((folder) => [folder, ...reader.tree.pathsIn(folder)])
    .flatMap((path) => reader.tree.resolve(path)?.real ?? []);
  return [...folders, ...targets].filter((path) => path !== '' && !isOutsideProject(path));
}

/** The faults of a harness's settings files that are there and do not parse. */
export function settingsFaults(
  { discovery }: Profile,
  reader: ProjectReader,
): NonNullable<SettingsFile['fault']>[] {
  return uniqueBy(discovery.settingsFiles?.(reader) ?? [], ({ file }) => file.path).flatMap(
    ({ file, fault }) => {
      if (file.unreadable && reader.tree.kind(file.path))
        return { at: wholeFile(file.path), message: `The file ${file.unreadable}` };
      return file.text.trim() === '' ? [] : (fault ?? []);
    },
  );
}
