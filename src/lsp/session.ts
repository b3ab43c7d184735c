import { type Diagnostic, DiagnosticSeverity, type Location, Range } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { inGitSpelling } from '../files/git-spelling.js';
import { nativePath, projectPath } from '../files/native-paths.js';
import type { Finding } from '../model/index.js';
import { FileError } from '../parse/json-file.js';
import { LiveLint } from '../project/live-lint.js';
import { configFileOf } from '../project/options.js';
import { LiveProject, type Project, type ProjectOptions } from '../project/project.js';
import { watchProject } from '../project/watch.js';
import { plainLine } from '../report/text.js';
import { extension, groupBy, isMarkdown, reasonOf, SkillsError, type Span } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { diagnosticOf, SOURCE } from './diagnostics.js';
import type { Editor } from './editor.js';

export interface SessionSettings {
  readonly options: ProjectOptions;
  /** Plugins run only in a workspace that the user trusts. */
  readonly isTrusted: boolean;
  /** The client reports the changes on disk within the project. */
  readonly clientWatches: boolean;
}

export interface OpenFile {
  readonly session: Session;
  /** From the top of the project. */
  readonly path: string;
  /** The text that the project has for it, which is what offsets count in. */
  readonly document: TextDocument;
}

/** The place in an open file that a request is about. */
export interface Cursor extends OpenFile {
  readonly workspace: OpenWorkspace;
  readonly offset: number;
}

/** One project in an editor: passes changes in, and findings out. */
export class Session {
  readonly live: LiveLint;
  readonly #stopWatching: () => void;
  /** The files that have diagnostics. */
  readonly #shown = new Set<string>();
  /** The closed files that the client was asked to edit, each with the text that it had on disk. */
  readonly #editedUnseen = new Map<string, string>();
  /** Edited since the client last heard of them. */
  readonly #waiting = new Set<string>();
  /** What stopped the last check. */
  #failure?: string;

  /** @param onChange Told the absolute path of each change that the project's own watcher sees. */
  constructor(
    readonly top: string,
    readonly editor: Editor,
    readonly settings: SessionSettings,
    onChange: (file: string) => void,
  ) {
    const target = { top, paths: [], expectsSkills: false };
    this.live = new LiveLint(new LiveProject(target, settings.options), settings.isTrusted, {
      onFindings: (findings, covers) => this.#showFindings(findings, covers),
      onFailure: (error) => this.#showFailure(error),
    });
    this.#stopWatching = watchProject(this.live.project, {
      onlyOutside: settings.clientWatches,
      onChange: (file) => {
        this.live.restart();
        onChange(nativePath(top, file));
      },
      onFailure: ({ message }) => this.editor.tell(message),
    });
  }

  get project(): Project {
    return this.live.project.current;
  }

  /** The project's path for an absolute one. */
  pathOf(file: string): string {
    return inGitSpelling(projectPath(this.top, file), this.project.tree);
  }

  edit(file: string, text: string | undefined): void {
    const own = this.pathOf(file);
    if (text === undefined) this.#waiting.delete(own);
    else this.#waiting.add(own);
    this.live.edit(own, text);
  }

  changedOnDisk(file: string): void {
    if (this.live.project.invalidate(projectPath(this.top, file))) this.live.restart();
  }

  stop(): void {
    this.live.stop();
    this.#stopWatching();
  }

  /** Takes back all the diagnostics that it has shown. */
  clear(): void {
    for (const file of this.#shown) this.#show(file, []);
  }

  /** Whether the project's text of a file is surely the editor's, so that an edit lands in its place. */
  holds(file: string): boolean {
    const { text } = this.project.tree.readText(file);
    const open = this.editor.documentsOf(nativePath(this.top, file));
    if (open.length > 0)
      return open.some((document) => document.getText().replace(/^\ufeff/, '') === text);
    if (this.editor.syncsAllFiles || isMarkdown(file)) return true;
    // Other clients send Markdown, and mostly JSON. One that did not has our last edit unsaved.
    return extension(file) === '.json' && this.#editedUnseen.get(file) !== text;
  }

  noteEdited(files: readonly string[]): void {
    for (const file of files) this.#editedUnseen.set(file, this.project.tree.readText(file).text);
  }

  uriOf(file: string): string {
    return this.editor.uriOf(nativePath(this.top, file));
  }

  /** Turns offsets in a file into the protocol's positions. */
  textOf(file: string): TextDocument {
    const { text } = this.project.tree.readText(file);
    return TextDocument.create(this.uriOf(file), 'markdown', 0, text);
  }

  locationOf(span: Span): Location {
    return { uri: this.uriOf(span.file), range: rangeIn(this.textOf(span.file), span) };
  }

  #showFindings(findings: readonly Finding[], covers: (file: string) => boolean): void {
    if (this.#failure !== undefined) this.clear();
    this.#failure = undefined;
    // `skills lint` shows notes only when asked to.
    const shown = findings.filter(({ severity }) => severity !== 'info');
    const byFile = groupBy(shown, ({ file }) => file);
    const awaited = [...this.#waiting].filter((file) => this.project.workspace().skillAt(file));
    for (const file of new Set([...byFile.keys(), ...this.#shown, ...awaited]))
      if (covers(file)) this.#show(file, (byFile.get(file) ?? []).map(diagnosticOf));
  }

  #showFailure(error: unknown): void {
    const at = error instanceof FileError ? error.at : undefined;
    const file = at?.file ?? configFileOf(this.top, this.settings.options);
    const lead = error instanceof SkillsError ? '' : 'Unexpected failure: ';
    const message = plainLine(error instanceof FileError ? error.reason : lead + reasonOf(error));
    const range = at ? this.locationOf(at).range : Range.create(0, 0, 0, 0);
    const diagnostic = { range, message, severity: DiagnosticSeverity.Error, source: SOURCE };
    for (const other of this.#shown) if (other !== file) this.#show(other, []);
    if (this.project.tree.entry(file)) this.#show(file, [diagnostic]);
    // With no file to stand on, a failure would look like a clean project.
    else if (message !== this.#failure) this.editor.tell(message);
    this.#failure = message;
  }

  #show(file: string, diagnostics: Diagnostic[]): void {
    if (diagnostics.length > 0) this.#shown.add(file);
    else this.#shown.delete(file);
    const isAwaited = this.#waiting.delete(file);
    this.editor.show(this.top, nativePath(this.top, file), diagnostics, isAwaited);
  }
}

export function rangeIn(text: TextDocument, { start, end }: Omit<Span, 'file'>): Range {
  return { start: text.positionAt(start), end: text.positionAt(end) };
}
