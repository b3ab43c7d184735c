import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import type { Rule } from '../kit/index.js';
import { carriedOver } from '../lint/carry.js';
import { type Raised, ruleSteps, runRules } from '../lint/run-rules.js';
import { EVERYTHING, type Selection, selectPaths } from '../lint/selection.js';
import type { Finding, Workspace } from '../model/index.js';
import { lintSelection, rulesFor } from './lint-project.js';
import type { LiveProject } from './project.js';
import { builtInRules } from './rules.js';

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

/** `suppression-unused` is given the workspace, and still looks only at the selected skills. */
const isAboutOneSkill = ({ id, scope = 'skill' }: Rule): boolean =>
  scope === 'skill' || id === 'suppression-unused';

/**
 * Keeps an open project's findings up to date. The rules about one skill check an edited skill at
 * once. All rules check all skills once changes rest, since an edit can break any of them.
 */
export class LiveLint {
  /** The rules of the last check. The built-in ones serve a request that comes before the first. */
  rules: readonly Rule[] = builtInRules;
  readonly #edited = new Set<string>();
  /** What the rules that compare skills last raised, each with the text that it stood on. */
  #compared: readonly { raised: Raised; text: string }[] = [];
  /** The last check of all skills, for as long as nothing changes. */
  #settled?: { workspace: Workspace; findings: readonly Finding[] };
  /** The rules could not be loaded, or the config's settings do not fit them. */
  #hasBadSettings = false;
  #run = new AbortController();

  constructor(
    readonly project: LiveProject,
    private readonly plugins: boolean,
    private readonly listener: LiveListener,
  ) {
    // No keystroke waits on git's history: the findings that need it follow once it is read.
    project.history.onAnswers = () => {
      if (!this.#run.signal.aborted) this.restart();
    };
  }

  /** @param text `undefined` when the editor has closed the file. */
  edit(file: string, text: string | undefined): void {
    this.project.setBuffer(file, text);
    if (text !== undefined) this.#edited.add(file);
    this.restart();
  }

  restart(): void {
    this.stop();
    const { signal } = (this.#run = new AbortController());
    this.#check(signal).catch((error: unknown) => {
      if (!signal.aborted) this.listener.onFailure(error);
    });
  }

  stop(): void {
    this.#run.abort();
    this.#settled = undefined;
  }

  /** The findings for the file's present text, so that their fixes fit it. */
  findingsOn(file: string): readonly Finding[] {
    if (this.#hasBadSettings) return [];
    const workspace = this.project.current.workspace();
    const findings =
      this.#settled?.workspace === workspace
        ? this.#settled.findings
        : this.#lintQuickly(selectPaths(workspace, [file]));
    return findings.filter((finding) => finding.file === file);
  }

  async #check(signal: AbortSignal): Promise<void> {
    // Changes that arrived together are checked together.
    await nextTurn(undefined, { signal });
    const rules = await rulesFor(this.project.current, this.plugins).catch((error: unknown) => {
      this.#hasBadSettings = true;
      throw error;
    });
    signal.throwIfAborted();
    this.#hasBadSettings = false;
    this.rules = rules;
    if (this.#edited.size > 0) this.#checkEdited();
    await pause(REST_MS, undefined, { signal });
    await this.#checkAll(signal);
  }

  #checkEdited(): void {
    const workspace = this.project.current.workspace();
    const edited = [...this.#edited].filter((file) => workspace.skillAt(file));
    this.#edited.clear();
    if (edited.length === 0) return;
    const selection = selectPaths(workspace, edited);
    this.listener.onFindings(this.#lintQuickly(selection), (file) => selection.hasFinding(file));
  }

  async #checkAll(signal: AbortSignal): Promise<void> {
    const workspace = this.project.current.workspace();
    const steps: Raised[][] = [];
    let sliceStart = performance.now();
    for (const step of ruleSteps(workspace, { rules: this.rules, selection: EVERYTHING })) {
      steps.push(step);
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await nextTurn(undefined, { signal });
      sliceStart = performance.now();
    }

    const all = steps.flat();
    const findings = this.#findingsOf(all, EVERYTHING);
    this.#compared = all
      .filter(({ rule }) => !isAboutOneSkill(rule))
      .map((raised) => ({ raised, text: this.#textUnder(raised) }));
    this.#settled = { workspace, findings };
    this.listener.onFindings(findings, () => true);
  }

  /** Rules that compare skills are too slow for a keystroke, so their last findings are kept for now. */
  #lintQuickly(selection: Selection): readonly Finding[] {
    const rules = this.rules.filter(isAboutOneSkill);
    const fresh = runRules(this.project.current.workspace(), { rules, selection });
    const kept = this.#compared
      .filter(({ raised }) => selection.hasFinding(raised.problem.at.file))
      .map(({ raised, text }) => carriedOver(raised, text, this.#textUnder(raised)));
    return this.#findingsOf([...fresh, ...kept], selection);
  }

  #findingsOf(raised: readonly Raised[], selection: Selection): readonly Finding[] {
    const { current } = this.project;
    return lintSelection(current, current.workspace(), this.rules, selection, {
      plugins: this.plugins,
      raised,
    }).findings;
  }

  #textUnder({ problem: { at } }: Raised): string {
    // A finding about a whole file may stand on one that has no text.
    return at.end > 0 ? this.project.current.tree.readText(at.file).text : '';
  }
}
