import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Connection } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { projectPath } from '../files/disk.js';
import { contains, markedAbove, skillAbove, throughNoLink } from '../project/locate.js';
import { isOutsideProject, memoize } from '../util/index.js';
import { type OpenFile, Session, type SessionSettings } from './session.js';

interface Settings extends Omit<SessionSettings, 'watches'> {
  /** The client reports changes on disk within its workspace folders. */
  readonly clientWatches: boolean;
}

/** The projects that an editor has open: one for each workspace folder, and for each stray skill. */
export class Sessions {
  readonly #connection: Connection;
  readonly #settings: Settings;
  /** Each workspace folder as the client spells it, by its path through no link. */
  readonly #folders = new Map<string, string>();
  /** By URI, each with its path through no linked folder. */
  readonly #documents = new Map<string, { file: string; document: TextDocument }>();
  readonly #byTop = new Map<string, Session>();
  #topOfFolder = memoize((dir: string) => this.#findTop(dir));

  constructor(connection: Connection, settings: Settings) {
    this.#connection = connection;
    this.#settings = settings;
  }

  changeFolders(added: readonly string[], removed: readonly string[]): void {
    for (const dir of removed.flatMap(nativePaths)) this.#folders.delete(throughNoLink(dir));
    for (const dir of added.flatMap(nativePaths)) this.#folders.set(throughNoLink(dir), dir);
    this.#regroup();
  }

  edit(document: TextDocument): void {
    const isNew = !this.#documents.has(document.uri);
    const file = this.#documents.get(document.uri)?.file ?? fileOf(document.uri);
    if (file === undefined) return;
    this.#documents.set(document.uri, { file, document });
    if (isNew) this.#regroup();
    for (const session of this.#around(file)) session.edit(file, document.getText());
  }

  close(uri: string): void {
    const file = this.#documents.get(uri)?.file;
    if (file === undefined) return;
    this.#documents.delete(uri);
    for (const session of this.#around(file)) session.edit(file, undefined);
    this.#regroup();
  }

  changedOnDisk(uri: string): void {
    const file = fileOf(uri);
    if (file !== undefined) for (const session of this.#around(file)) session.changedOnDisk(file);
  }

  stop(): void {
    for (const session of this.#byTop.values()) session.stop();
  }

  openFile(uri: string): OpenFile | undefined {
    const document = this.#documents.get(uri)?.document;
    const found = this.locate(uri);
    return document && found && { ...found, document };
  }

  /** The project that a file is in, and its path there. */
  locate(uri: string): Omit<OpenFile, 'document'> | undefined {
    const file = fileOf(uri);
    const session = file && this.#byTop.get(this.#topOfFolder(path.dirname(file)) ?? '');
    return session ? { session, path: projectPath(session.top, file) } : undefined;
  }

  #around(file: string): Session[] {
    return [...this.#byTop.values()].filter(({ top }) => contains(top, file));
  }

  /** The project that `skills lint` would choose. Away from the workspace, only a skill has one. */
  #findTop(dir: string): string | undefined {
    const around = this.#folderAround(dir) ?? skillAbove(dir);
    return around && (markedAbove(dir) ?? around);
  }

  #folderAround(file: string): string | undefined {
    return [...this.#folders.keys()].find((folder) => contains(folder, file));
  }

  /** Starts the projects that are now wanted, and ends the others. */
  #regroup(): void {
    this.#topOfFolder = memoize((dir: string) => this.#findTop(dir));
    const documents = [...this.#documents.values()];
    const dirs = [...this.#folders.keys(), ...documents.map(({ file }) => path.dirname(file))];
    const tops = new Set(
      dirs.flatMap((dir) => this.#topOfFolder(dir) ?? []).filter((top) => fs.existsSync(top)),
    );

    const gone = [...this.#byTop.values()].filter(({ top }) => !tops.has(top));
    const added = [...tops].filter((top) => !this.#byTop.has(top));
    for (const session of gone) {
      session.stop();
      session.clear();
      this.#byTop.delete(session.top);
    }
    for (const top of added) {
      const session = this.#start(top);
      this.#byTop.set(top, session);
      for (const { file, document } of documents)
        if (contains(top, file)) session.edit(file, document.getText());
    }
    if (gone.length + added.length > 0)
      for (const session of this.#byTop.values()) session.restart();
  }

  #start(top: string): Session {
    const watches = !this.#settings.clientWatches || this.#folderAround(top) === undefined;
    const client = {
      connection: this.#connection,
      documentsOf: (file: string) =>
        [...this.#documents.values()].flatMap((open) => (open.file === file ? open.document : [])),
      uriOf: (file: string) => this.#uriOf(file),
      // A project inside another reports on its own files, with its own config.
      isTaken: (file: string) =>
        this.#around(file).some((other) => other.top !== top && contains(top, other.top)),
    };
    return new Session(top, client, { ...this.#settings, watches });
  }

  /** As the client would spell it, which may be through a link to the workspace folder. */
  #uriOf(file: string): string {
    const [spelt = file] = [...this.#folders].flatMap(([real, given]) => {
      const inside = projectPath(real, file);
      return isOutsideProject(inside) ? [] : path.join(given, inside);
    });
    return pathToFileURL(spelt).href;
  }
}

/** None for a text that is no file, such as an untitled one. */
function nativePaths(uri: string): string[] {
  return uri.startsWith('file:') ? [fileURLToPath(uri)] : [];
}

function fileOf(uri: string): string | undefined {
  const [file] = nativePaths(uri);
  return file && path.join(throughNoLink(path.dirname(file)), path.basename(file));
}
