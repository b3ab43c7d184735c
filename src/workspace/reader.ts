import { unreadable } from '../files/encoding.js';
import type { Document, TextFile } from '../model/index.js';
import { parseJson } from '../parse/json-file.js';
import type { DocumentCache } from '../parse/markdown/cache.js';
import type { ProjectReader } from '../profiles/profile.js';
import { dirName, isOutsideProject, memoize } from '../util/index.js';
import { staysInside } from './find-maps.js';
import type { Survey } from './survey.js';

/** The reader, with the list of the files that it reads. Profiles see only the `ProjectReader`. */
export interface OpenReader extends ProjectReader {
  readonly survey: Survey;
  readonly document: (path: string) => Document;
}

export function readerOf(
  survey: Survey,
  documents: DocumentCache,
  isRepository: boolean,
  { user, start }: Pick<ProjectReader, 'user' | 'start'>,
): OpenReader {
  const { tree, named, isGitIgnored } = survey;
  const readText = memoize((path: string): TextFile => {
    const real = tree.resolve(path)?.real ?? path;
    // The links in a home folder are the user's own.
    const isProjects = !isOutsideProject(path) && user?.home !== '';
    const leaves = isProjects && !staysInside(real, dirName(path));
    return leaves
      ? { path, ...unreadable('is a link to a file outside the project, which is never read') }
      : tree.readText(path);
  });
  return {
    survey,
    tree,
    enclosingFolders: isRepository ? [] : tree.top.split(/[\\/]/).reverse(),
    readText,
    named,
    isGitIgnored,
    json: memoize((path: string) => parseJson(readText(path))),
    jsonc: memoize((path: string) => parseJson(readText(path), { comments: true })),
    start,
    document: memoize((path: string) => documents.read(readText(path))),
    user,
  };
}
