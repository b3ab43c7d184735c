// Joins the protocol's messages to the features. It decides nothing itself.
import { Console } from 'node:console';
import {
  CodeActionKind,
  Command,
  type Connection,
  createConnection,
  DidChangeWatchedFilesNotification,
  type ServerCapabilities,
  type TextDocumentPositionParams,
  TextDocuments,
  TextDocumentSyncKind,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import manifest from '../../package.json' with { type: 'json' };
import type { ProjectOptions } from '../project/project.js';
import { isRecord, uniqueBy, unlessRefused } from '../util/index.js';
import { codeActionsAt } from './code-actions.js';
import { completionsAt } from './completion.js';
import { Editor } from './editor.js';
import { hoverAt } from './hover.js';
import { definitionsAt, referencesTo } from './navigation.js';
import { Renames } from './renames.js';
import type { Cursor } from './session.js';
import { Sessions } from './sessions.js';

const APPLY_EDIT = 'skillsrc.applyEdit';
const ALL_FILES = { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] };

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: {
    codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.RefactorExtract],
  },
  completionProvider: { triggerCharacters: ['(', '/', '#', '`'] },
  definitionProvider: true,
  referencesProvider: true,
  hoverProvider: true,
  workspace: {
    workspaceFolders: { supported: true, changeNotifications: true },
    fileOperations: { willRename: ALL_FILES, didRename: ALL_FILES },
  },
};

export function serveOverStdio(options: ProjectOptions): void {
  // What a plugin logs would otherwise land among the protocol's messages.
  globalThis.console = new Console(process.stderr);
  serve(createConnection(process.stdin, process.stdout), options);
}

export function serve(connection: Connection, options: ProjectOptions): void {
  connection.onInitialize((client) => {
    const { workspace, textDocument: { codeAction } = {} } = client.capabilities;
    // Such a client takes only commands. One that can apply no edit of ours has no use for those.
    const needsCommands =
      !codeAction?.codeActionLiteralSupport &&
      (codeAction !== undefined || workspace?.applyEdit === true);
    const given: unknown = client.initializationOptions;
    const clientWatches = workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
    const isSet = (option: string): boolean => isRecord(given) && given[option] === true;
    const editor = new Editor(connection, workspace ?? {}, isSet('syncsAllFiles'));
    const sessions = new Sessions(editor, { options, clientWatches, isTrusted: isSet('trusted') });

    connection.onInitialized(() => {
      if (clientWatches)
        connection.client
          .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
          .catch(() => sessions.watchWithoutClient());
      if (workspace?.workspaceFolders)
        connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
          sessions.changeFolders(added, removed),
        );
      // Some clients still give only the one root that the protocol began with.
      const { rootUri } = client as { rootUri?: string | null };
      const folders = client.workspaceFolders ?? [];
      sessions.changeFolders(folders.length === 0 && rootUri ? [{ uri: rootUri }] : folders, []);
    });
    connection.onShutdown(() => sessions.stop());
    followChanges(connection, sessions);
    answerRequests(connection, sessions, needsCommands);
    const commands = needsCommands && { executeCommandProvider: { commands: [APPLY_EDIT] } };
    const serverInfo = { name: 'skills', version: manifest.version };
    return { capabilities: { ...CAPABILITIES, ...commands }, serverInfo };
  });
  connection.listen();
}

function followChanges(connection: Connection, sessions: Sessions): void {
  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) => sessions.edit(document));
  documents.onDidSave(({ document }) => sessions.changedOnDisk(document.uri));
  documents.onDidClose(({ document }) => sessions.close(document.uri));
  documents.listen(connection);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri } of changes) sessions.changedOnDisk(uri);
  });
}

/** A bad config is a diagnostic already, so a request that it stops gets no answer and no error. */
function answerRequests(connection: Connection, sessions: Sessions, needsCommands: boolean): void {
  const atCursor =
    <Request extends TextDocumentPositionParams, T>(answer: (at: Cursor, request: Request) => T) =>
    (request: Request): T | null => {
      const [file] = sessions.openFiles(request.textDocument.uri);
      if (!file) return null;
      const { project } = file.session;
      const at = { ...file, offset: file.document.offsetAt(request.position) };
      return (
        unlessRefused(() => answer({ ...at, workspace: project.workspace() }, request)) ?? null
      );
    };

  connection.onCodeAction(({ textDocument, range, context }) => {
    const found = sessions
      .openFiles(textDocument.uri)
      .flatMap((file) => unlessRefused(() => codeActionsAt(file, range, context.only)) ?? []);
    const actions = uniqueBy(found, ({ title, edit }) => JSON.stringify([title, edit]));
    if (!needsCommands) return actions;
    return actions.map(({ title, edit }) => Command.create(title, APPLY_EDIT, edit));
  });
  connection.onExecuteCommand(({ arguments: [edit] = [] }) =>
    connection.workspace.applyEdit({ edit: edit as WorkspaceEdit }),
  );
  connection.onCompletion(atCursor(completionsAt));
  connection.onDefinition(atCursor(definitionsAt));
  connection.onReferences(atCursor(referencesTo));
  connection.onHover(atCursor(hoverAt));

  const renames = new Renames(sessions);
  connection.workspace.onWillRenameFiles(({ files }) => renames.willRename(files));
  connection.workspace.onDidRenameFiles(({ files }) => renames.didRename(files));
}
