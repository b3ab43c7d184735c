// Follows references, in both directions.
import type { Location, ReferenceParams } from 'vscode-languageserver';
import type { Reference } from '../references/index.js';
import { writtenId } from '../upkeep/split/anchors.js';
import { encloses, isMarkdown, type Span, wholeFile } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import type { Cursor } from './session.js';

export function definitionsAt(cursor: Cursor): Location[] {
  return referencesAt(cursor)
    .flatMap((reference) => placeOf(reference, cursor.workspace) ?? [])
    .map((span) => cursor.session.locationOf(span));
}

/** The references to what the cursor points at, or else to the heading or the file that it is in. */
export function referencesTo(cursor: Cursor, { context }: ReferenceParams): Location[] {
  const { session, workspace, path } = cursor;
  const [pointer] = referencesAt(cursor);
  const target = pointer?.target ?? path;
  if (!workspace.skillAt(target) && !workspace.skillAt(path)) return [];

  const anchor = pointer ? anchorOf(pointer, workspace) : headingAt(cursor);
  const references = workspace.references
    .to(target)
    .filter((reference) => !anchor || anchorOf(reference, workspace)?.start === anchor.start);
  const declaration = pointer ? placeOf(pointer, workspace) : (anchor ?? wholeFile(path));
  const spans =
    context.includeDeclaration && declaration ? [declaration, ...references] : references;
  return spans.map((span) => session.locationOf(span));
}

function referencesAt({ workspace, path, offset }: Cursor): Reference[] {
  return workspace.references.from(path).filter((reference) => {
    // A link's text counts as much as its destination.
    const { start, end } = reference.kind === 'link' ? reference.found.link : reference;
    const concernsSkill = workspace.skillAt(path) ?? workspace.skillAt(reference.target);
    return start <= offset && offset <= end && concernsSkill;
  });
}

function placeOf(reference: Reference, workspace: OpenWorkspace): Span | undefined {
  const { target } = reference;
  if (workspace.files.kind(target) === 'file')
    return anchorOf(reference, workspace) ?? wholeFile(target);
  // An editor cannot open a folder, so a skill's folder stands for its SKILL.md.
  const skill = workspace.skillAt(target);
  return skill?.dir === target ? wholeFile(skill.path) : undefined;
}

/** The heading, or else the HTML id, that a link's fragment names. */
function anchorOf({ target, fragment }: Reference, workspace: OpenWorkspace): Span | undefined {
  if (!fragment || !isMarkdown(target)) return undefined;
  const page = workspace.files.document(target);
  const section = page.sections.find(({ slug }) => slug === fragment.toLowerCase());
  return section?.heading ?? writtenId(page, fragment);
}

function headingAt({ workspace, path, offset }: Cursor): Span | undefined {
  const sections = isMarkdown(path) ? workspace.files.document(path).sections : [];
  return sections.find(({ heading }) => encloses(heading, offset))?.heading;
}
