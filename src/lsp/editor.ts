import path from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  type ClientCapabilities,
  type Connection,
  type Diagnostic,
  MessageType,
  ShowMessageNotification,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { contains } from '../files/native-paths.js';
import { plainLine } from '../report/text.js';
import { uniqueBy } from '../util/index.js';

/** What the editor has open, and what it has been shown. Files are absolute paths through no linked folder. */
export class Editor {
  /** Each workspace folder as the editor spells it, by its path through no link. */
  readonly folders = new Map<string, string>();
  /** By URI. Typing in a file that is not `isLinted`, such as an application's source, changes no finding. */
  readonly documents = new Map<string, { file: string; text: TextDocument; isLinted: boolean }>();
  /** By file, and then by the top of the project that found them. */
  readonly #diagnostics = new Map<string, Map<string, readonly Diagnostic[]>>();
  readonly #sent = new Map<string, { uris: string[]; json: string }>();

  /** @param syncsAllFiles The editor sends the text of every file that it has open, whatever its language. */
  constructor(
    private readonly connection: Connection,
    readonly abilities: NonNullable<ClientCapabilities['workspace']>,
    readonly syncsAllFiles: boolean,
  ) {}

  /** A file may be open twice, once through a link. */
  documentsOf(file: string): TextDocument[] {
    return [...this.documents.values()].flatMap((open) =>
      open.file.normalize() === file.normalize() ? open.text : [],
    );
  }

  /** A file as the editor spells it, which may be through a link to the workspace folder. */
  uriOf(file: string): string {
    const folder = [...this.folders].find(([real]) => contains(real, file));
    const spelt = folder ? path.join(folder[1], path.relative(folder[0], file)) : file;
    return this.documentsOf(file)[0]?.uri ?? pathToFileURL(spelt).href;
  }

  tell(message: string, type: MessageType = MessageType.Error): void {
    // VS Code makes a link of `[text](command:name)` in a message, and a file may have any name.
    const text = `skills: ${plainLine(message).replaceAll('](', '] (')}`;
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message: text });
  }

  /**
   * Replaces one project's diagnostics on a file. A file under a nested config is in two projects,
   * and `skills lint` reports on it in both, so it shows the findings of both.
   * @param isAwaited The file was edited, so the editor gets an answer even if nothing changed.
   */
  show(top: string, file: string, own: readonly Diagnostic[], isAwaited: boolean): void {
    const byProject = this.#diagnostics.get(file) ?? new Map<string, readonly Diagnostic[]>();
    this.#diagnostics.set(file, byProject.set(top, own));
    const diagnostics = uniqueBy([...byProject.values()].flat(), ({ range, code, message }) =>
      JSON.stringify([range, code, message]),
    );
    const uris = [...new Set([this.uriOf(file), ...this.documentsOf(file).map(({ uri }) => uri)])];
    const before = this.#sent.get(file);
    const json = JSON.stringify([uris, diagnostics]);
    if (!isAwaited && json === before?.json) return;
    this.#sent.set(file, { uris, json });

    for (const uri of new Set([...(before?.uris ?? []), ...uris])) {
      const { version } = this.documents.get(uri)?.text ?? {};
      const current = uris.includes(uri) ? diagnostics : [];
      void this.connection.sendDiagnostics({ uri, version, diagnostics: current });
    }
  }
}
