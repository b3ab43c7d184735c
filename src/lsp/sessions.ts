import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { CONFIG_NAME } from '../config/config.js';
import { contains, throughNoLink } from '../files/native-paths.js';
import { markedAbove, skillAbove } from '../project/locate.js';
import { hasMapName, isOfKind, memoize, unlessFailing } from '../util/index.js';
import type { Editor } from './editor.js';
import { type OpenFile, Session, type SessionSettings } from './session.js';

const SETTINGS_FILE = /\.(?:jsonc?|ya?ml|toml)$/i;

/** The projects that an editor has open: one for each workspace folder, and for each stray skill. */
export class Sessions {
  /** What the client says of its workspace folders. It holds for no project beyond them. */
  #settings: SessionSettings;
  readonly #byTop = new Map<string, Session>();
  #topOfFolder = memoize((dir: string) => this.#findTop(dir));

  constructor(
    readonly editor: Editor,
    settings: SessionSettings,
  ) {
    this.#settings = settings;
  }

  changeFolders(added: readonly { uri: string }[], removed: readonly { uri: string }[]): void {
    for (const dir of removed.flatMap(nativePaths)) this.editor.folders.delete(throughNoLink(dir));
    for (const dir of added.flatMap(nativePaths)) this.editor.folders.set(throughNoLink(dir), dir);
    this.#regroup();
  }

  /** For a client that turns out not to watch the disk. */
  watchWithoutClient(): void {
    this.#settings = { ...this.#settings, clientWatches: false };
    this.#regroup();
  }

  edit(document: TextDocument): void {
    const known = this.editor.documents.get(document.uri);
    const file = known?.file ?? fileOf(document.uri);
    if (file === undefined) return;
    const isLinted =
      known?.isLinted ??
      (isOfKind(file, 'page') || SETTINGS_FILE.test(file) || skillAbove(file) !== undefined);
    this.editor.documents.set(document.uri, { file, text: document, isLinted });
    if (!isLinted) return;
    if (!known) this.#regroup();
    for (const session of this.#around(file)) session.edit(file, document.getText());
  }

  close(uri: string): void {
    const { file, isLinted } = this.editor.documents.get(uri) ?? {};
    this.editor.documents.delete(uri);
    if (file === undefined || !isLinted) return;
    const text = this.editor.documentsOf(file).at(-1)?.getText();
    for (const session of this.#around(file)) session.edit(file, text);
    this.#regroup();
  }

  changedOnDisk(uri: string): void {
    const file = fileOf(uri);
    if (file === undefined) return;
    for (const session of this.#around(file)) session.changedOnDisk(file);
    this.#regroupIfMarker(file);
  }

  stop(): void {
    for (const session of this.#byTop.values()) session.stop();
  }

  /** An open file in each project that it is in, the nearest first. */
  openFiles(uri: string): OpenFile[] {
    const { file, isLinted } = this.editor.documents.get(uri) ?? {};
    const nearest = isLinted && this.locate(uri)?.session;
    if (!nearest || !file) return [];
    return [...new Set([nearest, ...this.#around(file)])].map((session) => {
      const path = session.pathOf(file);
      return { session, path, document: session.textOf(path) };
    });
  }

  /** The project that a file is in, and its path there. */
  locate(uri: string): Omit<OpenFile, 'document'> | undefined {
    const file = fileOf(uri);
    const session = file && this.#byTop.get(this.#topOfFolder(path.dirname(file)) ?? '');
    return session ? { session, path: session.pathOf(file) } : undefined;
  }

  #around(file: string): Session[] {
    return [...this.#byTop.values()].filter(({ top }) => contains(top, file));
  }

  /** The project that `skills lint` would choose. Away from the workspace, only a skill has one. */
  #findTop(dir: string): string | undefined {
    const around = this.#folderAround(dir) ?? skillAbove(dir) ?? this.#unsavedSkillAround(dir);
    return around && (markedAbove(dir) ?? around);
  }

  #unsavedSkillAround(dir: string): string | undefined {
    return [...this.editor.documents.values()]
      .filter(({ file }) => hasMapName(path.basename(file)))
      .map(({ file }) => path.dirname(file))
      .find((skill) => contains(skill, dir));
  }

  #folderAround(file: string): string | undefined {
    return [...this.editor.folders.keys()].find((folder) => contains(folder, file));
  }

  /** Some files decide where a project starts. */
  #regroupIfMarker(file: string): void {
    const name = path.basename(file);
    if (name === CONFIG_NAME || name === '.git' || hasMapName(name)) this.#regroup();
  }

  /** Starts the projects that are now wanted, and ends the others. */
  #regroup(): void {
    this.#topOfFolder = memoize((dir: string) => this.#findTop(dir));
    const documents = [...this.editor.documents.values()].filter(({ isLinted }) => isLinted);
    const tops = new Set(
      [...this.editor.folders.keys(), ...documents.map(({ file }) => path.dirname(file))]
        .flatMap((dir) => this.#topOfFolder(dir) ?? [])
        .filter((top) => this.#byTop.has(top) || fs.existsSync(top)),
    );

    const gone = [...this.#byTop.values()].filter(
      ({ top, settings }) => !tops.has(top) || !isDeepStrictEqual(settings, this.#settingsFor(top)),
    );
    for (const session of gone) {
      session.stop();
      session.clear();
      this.#byTop.delete(session.top);
    }
    const added = [...tops].filter((top) => !this.#byTop.has(top));
    for (const top of added) {
      const session = new Session(top, this.editor, this.#settingsFor(top), (file) =>
        this.#regroupIfMarker(file),
      );
      this.#byTop.set(top, session);
      for (const { file, text } of documents)
        if (contains(top, file)) session.edit(file, text.getText());
    }
    if (gone.length + added.length > 0)
      for (const session of this.#byTop.values()) session.live.restart();
  }

  #settingsFor(top: string): SessionSettings {
    const { clientWatches, isTrusted } = this.#settings;
    const isInFolder = this.#folderAround(top) !== undefined;
    const holdsFolder = [...this.editor.folders.keys()].some(
      (dir) => this.#topOfFolder(dir) === top,
    );
    return {
      ...this.#settings,
      clientWatches: clientWatches && isInFolder,
      isTrusted: isTrusted && (isInFolder || holdsFolder),
    };
  }
}

/** None for a text that is no file of this machine, such as an untitled one. */
function nativePaths({ uri }: { uri: string }): string[] {
  return unlessFailing(() => [fileURLToPath(uri)]) ?? [];
}

function fileOf(uri: string): string | undefined {
  const [file] = nativePaths({ uri });
  return file && path.join(throughNoLink(path.dirname(file)), path.basename(file));
}
