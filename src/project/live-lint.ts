import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import type { Rule } from '../kit/index.js';
import { type Raised, ruleSteps } from '../lint/run-rules.js';
import { EVERYTHING, type Selection, selectPaths } from '../lint/selection.js';
import type { Finding, Workspace } from '../model/index.js';
import { lintSelection, rulesFor } from './lint-project.js';
import type { OpenProject } from './project.js';

/** How long changes must rest before every skill is checked. */
const REST_MS = 200;
/** How long that check may keep a keystroke waiting. */
const SLICE_MS = 5;

export interface LiveListener {
  /** The findings replace all earlier ones in the files that `covers` accepts. */
  onFindings(findings: readonly Finding[], covers: (file: string) => boolean): void;
  /** The project cannot be linted, because its config is bad for instance. */
  onFailure(error: unknown): void;
}

interface Checked {
  readonly workspace: Workspace;
  readonly findings: readonly Finding[];
  readonly covers: (file: string) => boolean;
}

/**
 * Keeps an open project's findings up to date. An edited file's skill is checked at once. An edit
 * can break any other skill too, so all are checked once changes rest, a few at a time.
 */
export class LiveLint {
  readonly project: OpenProject;
  /** Those of the last check. */
  rules: readonly Rule[] = [];
  readonly #plugins: boolean;
  readonly #listener: LiveListener;
  readonly #edited = new Set<string>();
  #last?: Checked;
  #run = new AbortController();

  constructor(project: OpenProject, plugins: boolean, listener: LiveListener) {
    this.project = project;
    this.#plugins = plugins;
    this.#listener = listener;
  }

  /** @param text `undefined` when the editor has closed the file. */
  edit(file: string, text: string | undefined): void {
    this.project.setBuffer(file, text);
    if (text !== undefined) this.#edited.add(file);
    this.restart();
  }

  changedOnDisk(file: string): void {
    this.project.invalidate(file);
    this.restart();
  }

  restart(): void {
    this.stop();
    const { signal } = (this.#run = new AbortController());
    this.#check(signal).catch((error: unknown) => {
      if (!signal.aborted) this.#listener.onFailure(error);
    });
  }

  stop(): void {
    this.#run.abort();
  }

  /** For the file's text as it is now. It costs a check of the file's skill, unless that was just made. */
  findingsOn(file: string): readonly Finding[] {
    const workspace = this.project.workspace();
    const isKnown = this.#last?.workspace === workspace && this.#last.covers(file);
    const checked = isKnown
      ? this.#last
      : this.#lint(selectPaths(workspace, [file], []), this.rules);
    return checked?.findings.filter((finding) => finding.file === file) ?? [];
  }

  async #check(signal: AbortSignal): Promise<void> {
    // Changes that arrived together are checked together.
    await nextTurn(undefined, { signal });
    if (this.#edited.size > 0) await this.#checkEdited(signal);
    await pause(REST_MS, undefined, { signal });
    await this.#checkAll(signal);
  }

  async #checkEdited(signal: AbortSignal): Promise<void> {
    const rules = await this.#loadRules(signal);
    const { project } = this;
    const workspace = project.workspace();
    const edited = [...this.#edited].filter((file) => workspace.skillAt(file));
    this.#edited.clear();
    if (edited.length === 0) return;

    const { findings, covers } = this.#lint(selectPaths(workspace, edited, []), rules);
    this.#listener.onFindings(findings, covers);
  }

  async #checkAll(signal: AbortSignal): Promise<void> {
    const rules = await this.#loadRules(signal);
    const { project } = this;
    const workspace = project.workspace();
    const steps: Raised[][] = [];
    let sliceStart = performance.now();
    for (const step of ruleSteps(workspace, {
      rules,
      layers: project.config.layers,
      selection: EVERYTHING,
    })) {
      steps.push(step);
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await nextTurn(undefined, { signal });
      sliceStart = performance.now();
    }
    const { findings, covers } = this.#lint(EVERYTHING, rules, steps.flat());
    this.#listener.onFindings(findings, covers);
  }

  #lint(selection: Selection, rules: readonly Rule[], raised?: readonly Raised[]): Checked {
    const workspace = this.project.workspace();
    const job = { plugins: this.#plugins, raised };
    const { findings } = lintSelection(this.project, workspace, rules, selection, job);
    return (this.#last = { workspace, findings, covers: (file) => selection.hasFinding(file, []) });
  }

  async #loadRules(signal: AbortSignal): Promise<readonly Rule[]> {
    const rules = await rulesFor(this.project, this.#plugins);
    signal.throwIfAborted();
    return (this.rules = rules);
  }
}
