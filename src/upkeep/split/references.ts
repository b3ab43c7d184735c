// Keeps links, paths and `§` citations leading where they led when part of a Map goes to another file.
import {
  type Document,
  type LinkReference,
  type Mention,
  replace,
  type Replacement,
} from '../../model/index.js';
import {
  isInInlineCommand,
  linkDestination,
  SECTION_ID,
  splitDestination,
} from '../../references/index.js';
import {
  dirName,
  foldCase,
  isMarkdown,
  isWithin,
  joinPath,
  relativePath,
  type Span,
} from '../../util/index.js';
import type { Anchors, Place } from './anchors.js';
import type { DividedDocument } from './layout.js';

/** A divided document, and where its anchors will be. */
type Division = DividedDocument & { readonly anchors: Anchors };

const CITATION = new RegExp(`§ ?(${SECTION_ID})`);
const CITATION_NEXT = new RegExp(`^[\`*]*[ \\t]*${CITATION.source}`);
const BARE_CITATION = /(?<![\p{L}\p{N}`*)\]][ \t]{0,20})§ ?(\d+(?:\.\d+)+)/gu;

/** The changes that a stretch of the Map needs in order to stand in the file `home`. */
export function referenceEdits(
  source: Division,
  within: (offset: number) => boolean,
  home: string,
): Replacement[] {
  const { document: map, workspace, skill, anchors } = source;
  return [
    ...workspace.references
      .links(map.path)
      .filter(({ link }) => within(link.destination.start))
      .flatMap((each) => linkEdits(each, home, source)),
    ...(skill ? map.mentions : [])
      .filter(({ start }) => within(start))
      .flatMap((each) => mentionEdits(each, home, source)),
    ...map
      .find(BARE_CITATION)
      .filter(({ start }) => within(start))
      .flatMap((sign) => {
        const place = anchors({ cited: sign.groups[0] }, home);
        if (!place || place.file === home || sign.region.kind !== 'prose' || sign.region.inLink)
          return [];
        const path = relativePath(dirName(home), place.file);
        return replace(
          { ...sign, end: sign.start },
          `\`${path.includes('/') ? '' : './'}${path}\` `,
        );
      }),
  ];
}

/** The changes to every other Markdown file of the project that points into the Map. */
export function incomingEdits(source: Division): Replacement[] {
  const { document: map, workspace } = source;
  return workspace.references.to(map.path).flatMap(({ file, kind, found }) => {
    if (file === map.path || kind === 'name') return [];
    return kind === 'link'
      ? linkEdits(found, file, source)
      : citationEdits(found.mention, found.document, file, source);
  });
}

/** The change that a link needs, if any, in order to stand in the file `home`. */
function linkEdits(
  { link, document, path, written, fragment, status }: LinkReference,
  home: string,
  source: Division,
): Replacement[] {
  const { document: map, workspace } = source;
  const dir = dirName(map.path);
  const { destination } = link;
  const before = document.text.slice(destination.start, destination.end);
  const { file, query, hash } = splitDestination(before);

  if (status === 'found' && workspace.files.realPath(path) === map.path) {
    const cited =
      CITATION.exec(document.text.slice(link.start, link.end))?.[1] ?? citedAfter(link, document);
    const place = source.anchors({ fragment, cited }, home);
    if (place) {
      const anchor = place.hash ?? hash;
      const isLocal = place.file === home && home !== document.path && anchor !== '';
      const target = isLocal ? '' : pathTo(place, file, document, home, source, linkDestination);
      return editIfDifferent(destination, before, target + query + anchor);
    }
  }
  // A dead link may be a sample of what the agent is to write, so its words are left alone.
  const isRelative =
    file !== '' && status !== 'missing' && foldCase(joinPath(dir, written)) === foldCase(path);
  return isRelative && home !== document.path
    ? editIfDifferent(destination, before, rebased(file, home, dir) + query + hash)
    : [];
}

/**
 * `scripts/x.py` is read from the skill's folder wherever it stands, and a command's paths from
 * where it runs, so those stay. `./x` and `../x` in running text are read from the file.
 */
function mentionEdits(mention: Mention, home: string, source: Division): Replacement[] {
  const { document: map, workspace, hasRelativePointers } = source;
  const dir = dirName(map.path);
  const { text } = mention;
  const path = joinPath(dir, text);
  if (text.startsWith('/') || !workspace.files.kind(path)) return [];
  const toSection = path === map.path ? citationEdits(mention, map, home, source) : [];
  if (toSection.length > 0 || dirName(home) === dir) return toSection;

  const { kind, inLink } = mention.region;
  const isCommand = kind === 'code-block' || isInInlineCommand(mention, map);
  const isShadowed = workspace.files.kind(joinPath(dirName(home), text)) === 'file';
  const isStrict = hasRelativePointers && isMarkdown(text) && /^(?:references|\.\.?)\//.test(text);
  const isFromFile = /^\.\.?\//.test(text) || isShadowed;
  if (inLink || !(isStrict ? kind !== 'code-block' : isFromFile && !isCommand)) return [];
  const target = rebased(text, home, dir);
  return editIfDifferent(mention, text, target.startsWith('../') ? target : `./${target}`);
}

/** A mention of the Map that goes on to name a place in it: `SKILL.md#setup`, `SKILL.md §5.3`. */
function citationEdits(
  mention: Mention,
  document: Document,
  home: string,
  source: Division,
): Replacement[] {
  const fragment = /^#([\p{L}\p{N}_-]+)/u.exec(
    document.text.slice(mention.end, mention.end + 200),
  )?.[1];
  const place = source.anchors({ fragment, cited: citedAfter(mention, document) }, home);
  if (!place || mention.region.inLink || mention.region.kind === 'code-block') return [];
  const hash = fragment ? `#${fragment}` : '';
  const target = pathTo(place, mention.text, document, home, source, String) + (place.hash ?? hash);
  return editIfDifferent(
    { ...mention, end: mention.end + hash.length },
    mention.text + hash,
    target,
  );
}

function citedAfter({ end }: Span, { text }: Document): string | undefined {
  return CITATION_NEXT.exec(text.slice(end, end + 100))?.[1];
}

/** What takes the place of `written`, a path to the Map. From outside the skill it keeps its route. */
function pathTo(
  { file }: Place,
  written: string,
  document: Document,
  home: string,
  { document: map, skill, workspace }: Division,
  escape: (path: string) => string,
): string {
  if (file === map.path && home === document.path) return written;
  return !skill || workspace.skillAt(document.path)?.path === skill.path
    ? escape(relativePath(dirName(home), file))
    : written.slice(0, written.lastIndexOf('/') + 1) + escape(relativePath(skill.dir, file));
}

/** Works on the path as it is written, so that its escapes and its closing `/` stay. */
function rebased(written: string, home: string, skillDir: string): string {
  const folder = relativePath(skillDir, dirName(home));
  if (folder === '') return written;
  const path = written.replace(/^(?:\.\/)+/, '');
  if (isWithin(folder, path)) return path.slice(folder.length + 1) || './';
  const isClimbing = path.startsWith('../') && !isWithin(skillDir, home);
  // From a file elsewhere, `../a.md` is shorter by way of the folder that both share.
  return isClimbing
    ? relativePath(dirName(home), joinPath(skillDir, path)) + (path.endsWith('/') ? '/' : '')
    : `${relativePath(dirName(home), skillDir)}/${path}`;
}

function editIfDifferent(span: Span, before: string, text: string): Replacement[] {
  return text === before ? [] : [replace(span, text)];
}
