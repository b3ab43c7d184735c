// Joins the protocol's messages to the features. It decides nothing itself.
import { Console } from 'node:console';
import {
  CodeActionKind,
  type Connection,
  createConnection,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  type Position,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import manifest from '../../package.json' with { type: 'json' };
import type { ProjectOptions } from '../project/project.js';
import { isRecord, unlessRefused } from '../util/index.js';
import { codeActionsAt } from './code-actions.js';
import { completionsAt } from './completion.js';
import { hoverAt } from './hover.js';
import { definitionsAt, editsForRenames, referencesTo } from './navigation.js';
import type { OpenFile } from './session.js';
import { Sessions } from './sessions.js';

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
    fileOperations: { willRename: { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] } },
  },
};

export function serveOverStdio(options: ProjectOptions): void {
  // What a plugin logs would otherwise land among the protocol's messages.
  globalThis.console = new Console(process.stderr);
  serve(createConnection(process.stdin, process.stdout), options);
}

export function serve(connection: Connection, options: ProjectOptions): void {
  connection.onInitialize((client) => {
    const { workspace } = client.capabilities;
    const given: unknown = client.initializationOptions;
    const clientWatches = workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
    const sessions = new Sessions(connection, {
      options,
      clientWatches,
      isTrusted: isRecord(given) && given.trusted === true,
      editAbilities: workspace?.workspaceEdit ?? {},
    });

    connection.onInitialized(() => {
      if (clientWatches)
        connection.client
          .register(DidChangeWatchedFilesNotification.type, {
            watchers: [{ globPattern: '**/*' }],
          })
          .catch(() => sessions.watchWithoutClient());
      if (workspace?.workspaceFolders)
        connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
          sessions.changeFolders(added.map(uriOf), removed.map(uriOf)),
        );
      sessions.changeFolders(foldersOf(client), []);
    });
    connection.onShutdown(() => sessions.stop());
    followChanges(connection, sessions);
    answerRequests(connection, sessions);
    return {
      capabilities: CAPABILITIES,
      serverInfo: { name: 'skills', version: manifest.version },
    };
  });
  connection.listen();
}

function uriOf({ uri }: { uri: string }): string {
  return uri;
}

function foldersOf(client: InitializeParams): string[] {
  // Some clients still give only the one root that the protocol began with.
  const { rootUri } = client as { rootUri?: string | null };
  const folders = client.workspaceFolders?.map(uriOf) ?? [];
  return folders.length === 0 && rootUri ? [rootUri] : folders;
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
function answerRequests(connection: Connection, sessions: Sessions): void {
  const inFile = <T>({ uri }: TextDocumentIdentifier, answer: (file: OpenFile) => T): T | null => {
    const file = sessions.openFile(uri);
    return (file && unlessRefused(() => answer(file))) ?? null;
  };
  const atCursor =
    <T>(answer: (file: OpenFile, position: Position) => T) =>
    ({ textDocument, position }: TextDocumentPositionParams) =>
      inFile(textDocument, (file) => answer(file, position));

  connection.onCodeAction(({ textDocument, range, context }) =>
    inFile(textDocument, (file) => codeActionsAt(file, range, context.only)),
  );
  connection.onCompletion(atCursor(completionsAt));
  connection.onDefinition(atCursor(definitionsAt));
  connection.onReferences(atCursor(referencesTo));
  connection.onHover(atCursor(hoverAt));
  connection.workspace.onWillRenameFiles(
    ({ files }) => unlessRefused(() => editsForRenames(files, sessions)) ?? null,
  );
}
