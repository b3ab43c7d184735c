import {
  CreateFile,
  Position,
  RenameFile,
  TextDocumentEdit,
  TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { Edit, Replacement } from '../model/index.js';
import { groupBy } from '../util/index.js';
import { rangeIn, type Session } from './session.js';

type Change = NonNullable<WorkspaceEdit['documentChanges']>[number];

/** The text edits of each file, by its URI. */
export function textEditsOf(
  edits: readonly Replacement[],
  session: Session,
): Record<string, TextEdit[]> {
  const byFile = [...groupBy(edits, ({ file }) => file)].map(([file, group]) => {
    const text = session.textOf(file);
    return [
      text.uri,
      group.map((edit) => TextEdit.replace(rangeIn(text, edit), edit.text)),
    ] as const;
  });
  return Object.fromEntries(byFile);
}

/** `undefined` unless the editor can make every edit. None can make a link, or set a run bit. */
export function workspaceEditOf(
  edits: readonly Edit[],
  session: Session,
): WorkspaceEdit | undefined {
  const changes = textEditsOf(
    edits.filter((edit) => edit.kind === 'replace'),
    session,
  );
  const operations = edits
    .filter(({ kind }) => kind !== 'replace')
    .map((edit) => operationOf(edit, session));
  if (operations.length === 0) return { changes };
  if (operations.some(({ length }) => length === 0)) return undefined;
  const rewrites = Object.entries(changes).map(([uri, group]) => inDocument(uri, group));
  return { documentChanges: [...rewrites, ...operations.flat()] };
}

function operationOf(edit: Edit, session: Session): Change[] {
  const { resourceOperations = [] } = session.settings.editAbilities;
  const uri = session.uriOf(edit.file);
  if (edit.kind === 'move' && resourceOperations.includes('rename'))
    return [RenameFile.create(uri, session.uriOf(edit.to))];
  if (
    edit.kind === 'create' &&
    typeof edit.content === 'string' &&
    resourceOperations.includes('create')
  )
    return [
      CreateFile.create(uri),
      inDocument(uri, [TextEdit.insert(Position.create(0, 0), edit.content)]),
    ];
  return [];
}

function inDocument(uri: string, edits: TextEdit[]): TextDocumentEdit {
  return TextDocumentEdit.create({ uri, version: null }, edits);
}
