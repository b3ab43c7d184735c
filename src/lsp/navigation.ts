// Follows references, in both directions.
import type { FileRename, Location, Position, WorkspaceEdit } from 'vscode-languageserver';
import type { Section } from '../model/index.js';
import type { Reference } from '../references/index.js';
import { encloses, groupBy, isMarkdown, type Span, wholeFile } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import type { OpenFile } from './session.js';
import type { Sessions } from './sessions.js';
import { textEditsOf } from './workspace-edit.js';

export function definitionsAt(file: OpenFile, position: Position): Location[] {
  const workspace = file.session.project.workspace();
  return referencesAt(file, position)
    .flatMap((reference) => placeOf(reference, workspace) ?? [])
    .map((span) => file.session.locationOf(span));
}

/** To what the cursor points at, or else to the heading or the file that it is in. */
export function referencesTo(file: OpenFile, position: Position): Location[] {
  const { session, path, document } = file;
  const workspace = session.project.workspace();
  const [pointer] = referencesAt(file, position);
  const target = pointer?.target ?? path;
  if (!workspace.skillAt(target) && !workspace.skillAt(path)) return [];

  const section = pointer
    ? sectionOf(pointer, workspace)
    : sectionsOf(path, workspace).find(({ heading }) =>
        encloses(heading, document.offsetAt(position)),
      );
  return workspace.references
    .to(target)
    .filter((reference) => !section || sectionOf(reference, workspace)?.start === section.start)
    .map((reference) => session.locationOf(reference));
}

/** What keeps links and paths working once the editor has renamed some files or folders. */
export function editsForRenames(
  renames: readonly FileRename[],
  sessions: Sessions,
): WorkspaceEdit | null {
  const moves = renames.flatMap(({ oldUri, newUri }) => {
    const [from, to] = [sessions.locate(oldUri), sessions.locate(newUri)];
    return from && from.session === to?.session ? { ...from, to: to.path } : [];
  });
  const changes = [...groupBy(moves, ({ session }) => session)].flatMap(([session, group]) => {
    const workspace = session.project.workspace();
    const holdsSkill = (dir: string): boolean =>
      workspace.skills.some(({ path }) => path.startsWith(`${dir}/`));
    const concernsSkill = group.some(
      ({ path, to }) => workspace.skillAt(path) ?? workspace.skillAt(to) ?? holdsSkill(path),
    );
    // Links among other files are left to the editor's own Markdown support.
    const edits = workspace.references
      .retarget(new Map(group.map(({ path, to }) => [path, to])))
      .filter(({ file }) => concernsSkill || workspace.skillAt(file));
    return Object.entries(textEditsOf(edits, session));
  });
  return changes.length > 0 ? { changes: Object.fromEntries(changes) } : null;
}

function referencesAt({ session, path, document }: OpenFile, position: Position): Reference[] {
  const workspace = session.project.workspace();
  const offset = document.offsetAt(position);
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
    return sectionOf(reference, workspace)?.heading ?? wholeFile(target);
  // An editor cannot open a folder, but a skill's stands for its Map.
  const skill = workspace.skillAt(target);
  return skill?.dir === target ? wholeFile(skill.path) : undefined;
}

function sectionOf({ target, fragment }: Reference, workspace: OpenWorkspace): Section | undefined {
  return fragment
    ? sectionsOf(target, workspace).find(({ slug }) => slug === fragment.toLowerCase())
    : undefined;
}

function sectionsOf(file: string, { files }: OpenWorkspace): readonly Section[] {
  return isMarkdown(file) ? files.document(file).sections : [];
}
