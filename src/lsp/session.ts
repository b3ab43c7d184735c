import path from 'node:path';
import type {
  Connection,
  Diagnostic,
  Location,
  Range,
  WorkspaceEditClientCapabilities,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CONFIG_NAME } from '../config/config.js';
import { projectPath } from '../files/disk.js';
import type { Finding } from '../model/index.js';
import { LiveLint } from '../project/live-lint.js';
import { type OpenProject, openProject, type ProjectOptions } from '../project/project.js';
import { watchProject } from '../project/watch.js';
import { groupBy, reasonOf, type Span } from '../util/index.js';
import { diagnosticOf, failureOf } from './diagnostics.js';

export interface SessionSettings {
  readonly options: ProjectOptions;
  /** Only then is the project's own code run. */
  readonly isTrusted: boolean;
  /** Watches the disk itself, since the client does not. */
  readonly watches: boolean;
  readonly editAbilities: WorkspaceEditClientCapabilities;
}

/** The editor, as one project sees it. Paths are absolute. */
interface Client {
  readonly connection: Connection;
  /** A file may be open twice, once through a link. */
  documentsOf(file: string): TextDocument[];
  uriOf(file: string): string;
  isTaken(file: string): boolean;
}

export interface OpenFile {
  readonly session: Session;
  /** From the top of the project. */
  readonly path: string;
  readonly document: TextDocument;
}

/** One project in an editor: passes changes in, and findings out. */
export class Session {
  readonly top: string;
  readonly settings: SessionSettings;
  readonly project: OpenProject;
  readonly live: LiveLint;
  readonly #client: Client;
  readonly #stopWatching?: () => void;
  /** What the client shows, by file. */
  readonly #shown = new Map<string, { uris: string[]; json: string }>();
  /** Edited since the client last heard of them. */
  readonly #waiting = new Set<string>();
  #hasFailed = false;

  constructor(top: string, client: Client, settings: SessionSettings) {
    this.top = top;
    this.#client = client;
    this.settings = settings;
    const target = { top, paths: [], expectsSkills: false };
    this.project = openProject(target, settings.options);
    this.live = new LiveLint(this.project, settings.isTrusted, {
      onFindings: (findings, covers) => this.#showFindings(findings, covers),
      onFailure: (error) => this.#showFailure(error),
    });
    if (settings.watches)
      this.#stopWatching = watchProject(this.project, {
        onChange: () => this.live.restart(),
        onFailure: (error) => client.connection.console.warn(error.message),
      });
  }

  edit(file: string, text: string | undefined): void {
    const own = projectPath(this.top, file);
    if (text === undefined) this.#waiting.delete(own);
    else this.#waiting.add(own);
    this.live.edit(own, text);
  }

  changedOnDisk(file: string): void {
    if (this.project.invalidate(projectPath(this.top, file))) this.restart();
  }

  restart(): void {
    this.live.restart();
  }

  stop(): void {
    this.live.stop();
    this.#stopWatching?.();
  }

  clear(): void {
    for (const file of this.#shown.keys()) this.#show(file, []);
  }

  uriOf(file: string): string {
    return this.#urisOf(file)[0];
  }

  /** Turns offsets in a file into the protocol's positions. */
  textOf(file: string): TextDocument {
    return TextDocument.create(
      this.uriOf(file),
      'markdown',
      0,
      this.project.tree.readText(file).text,
    );
  }

  locationOf(span: Span): Location {
    return { uri: this.uriOf(span.file), range: rangeIn(this.textOf(span.file), span) };
  }

  #urisOf(file: string): [string, ...string[]] {
    const absolute = path.resolve(this.top, file);
    const [first = this.#client.uriOf(absolute), ...others] = this.#client
      .documentsOf(absolute)
      .map(({ uri }) => uri);
    return [first, ...others];
  }

  #showFindings(findings: readonly Finding[], covers: (file: string) => boolean): void {
    if (this.#hasFailed) this.clear();
    this.#hasFailed = false;
    // `skills lint` shows notes only when asked to.
    const byFile = groupBy(
      findings.filter(({ severity }) => severity !== 'info'),
      ({ file }) => file,
    );
    const awaited = [...this.#waiting].filter((file) => this.project.workspace().skillAt(file));
    for (const file of new Set([...byFile.keys(), ...this.#shown.keys(), ...awaited]))
      if (covers(file)) this.#show(file, (byFile.get(file) ?? []).map(diagnosticOf));
  }

  #showFailure(error: unknown): void {
    const { file = CONFIG_NAME, diagnostic } = failureOf(
      error,
      (span) => this.locationOf(span).range,
    );
    for (const other of this.#shown.keys()) if (other !== file) this.#show(other, []);
    this.#hasFailed = true;
    if (this.project.tree.entry(file)) this.#show(file, [diagnostic]);
    else this.#client.connection.console.error(reasonOf(error));
  }

  #show(file: string, diagnostics: Diagnostic[]): void {
    const { connection } = this.#client;
    const absolute = path.resolve(this.top, file);
    const before = this.#shown.get(file);
    const isAwaited = this.#waiting.delete(file);
    const uris = this.#urisOf(file);
    const json = JSON.stringify([uris, diagnostics]);
    const isTaken = this.#client.isTaken(absolute);
    if (diagnostics.length > 0 && !isTaken) this.#shown.set(file, { uris, json });
    else this.#shown.delete(file);
    if (isTaken || (!isAwaited && json === before?.json)) return;

    for (const uri of before?.uris ?? [])
      if (!uris.includes(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
    for (const uri of uris) {
      const version = this.#client.documentsOf(absolute).find((open) => open.uri === uri)?.version;
      void connection.sendDiagnostics({ uri, version, diagnostics });
    }
  }
}

export function rangeIn(text: TextDocument, { start, end }: Omit<Span, 'file'>): Range {
  return { start: text.positionAt(start), end: text.positionAt(end) };
}
