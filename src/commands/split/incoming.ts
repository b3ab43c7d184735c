import type { Replacement } from '../../model/index.js';
import { baseName, dirName, isMarkdown, uniqueBy } from '../../util/index.js';
import { resolverFor } from '../../workspace/references.js';
import type { Anchors } from './anchors.js';
import { redirected, relinked } from './references.js';
import type { Source } from './source.js';

/** The changes to every other Markdown file of the project that points into the Map. */
export function incomingEdits(source: Source, anchors: Anchors): Replacement[] {
  const { skill, map, workspace } = source;
  const { survey, files } = workspace;

  const mayPointHere = (path: string): boolean => {
    if (files.realPath(path) === map.path) return false;
    const { text } = workspace.reader.readText(path);
    return (
      text.includes(`${baseName(map.path)}#`) ||
      (text.includes('§') && text.includes(baseName(map.path)))
    );
  };

  // A skill's own files may lie outside the project, behind a linked folder.
  const pages = [
    ...survey.files().filter(isMarkdown),
    ...skill.atlas.map(({ path }) => path),
  ].filter(mayPointHere);
  return uniqueBy(pages, (path) => files.realPath(path)).flatMap((path) => {
    const document = files.document(path);
    const owner = workspace.skillAt(path);
    const around = { survey, skillDirsNamed: () => [] };
    const resolver = resolverFor(owner?.dir ?? dirName(path), [], owner?.root.plugin?.dir, around);
    const mentions = resolver
      .paths(document)
      .filter((each) => files.realPath(each.path) === map.path);
    return [
      ...resolver.links(document).flatMap((each) => relinked(each, path, source, anchors)),
      ...mentions.flatMap(({ mention }) => redirected(mention, document, path, source, anchors)),
    ];
  });
}
