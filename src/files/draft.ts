import { type Edit, firstUndecoded, replace, type Replacement } from '../model/index.js';
import { ancestors, groupBy, lineEnding, quote, SkillsError } from '../util/index.js';
import { decode, encode } from './encoding.js';
import { notFound } from './listings.js';
import { afterMove, afterWrites } from './overlay.js';
import type { FileSource } from './source.js';
import { FileTree } from './tree.js';
import type { Step } from './writer.js';

/** Changes that are not yet written, and the files as they would be afterwards. */
export class Draft {
  readonly steps: Step[] = [];
  #tree: FileTree;
  /** The files after the last move, and the steps since. One overlay for all keeps reading fast. */
  #settled: { readonly source: FileSource; readonly since: readonly Step[] };

  constructor(tree: FileTree) {
    this.#tree = tree;
    this.#settled = { source: tree.source, since: [] };
  }

  get tree(): FileTree {
    return this.#tree;
  }

  /** Applies edits that all refer to the present tree: text first, then the others in order. */
  apply(edits: readonly Edit[]): this {
    const rewrites = edits.filter(
      (edit) => edit.kind === 'replace' || edit.kind === 'save-as-utf8',
    );
    const byFile = groupBy(
      rewrites,
      ({ file }) => this.#tree.resolve(file)?.real ?? notFound(file),
    );
    this.#add([...byFile].map(([path, group]) => this.#rewrite(path, group)));
    for (const edit of edits) {
      if (edit.kind !== 'replace' && edit.kind !== 'save-as-utf8') this.#add([this.#step(edit)]);
    }
    return this;
  }

  /** Makes a file, or replaces the whole text of the one that is there. */
  put(file: string, text: string): this {
    if (!this.#tree.entry(file)) return this.apply([{ kind: 'create', file, content: text }]);
    const before = decode(this.#tree.readBytes(file)).text;
    const after = text.replaceAll('\n', lineEnding(before));
    return after === before
      ? this
      : this.apply([replace({ file, start: 0, end: before.length }, after)]);
  }

  #rewrite(path: string, edits: readonly Edit[]): Step {
    // A `CachedSource` repeats what it first read, so the writer notices a change made since then.
    const before = this.#tree.readBytes(path);
    const file = { path, ...decode(before) };
    const reason =
      this.#tree.resolve(path)?.kind === 'file' ? file.unreadable : 'is not a regular file';
    if (reason)
      throw new SkillsError(`${quote(path)} ${reason}, so it cannot be edited.`, { code: 'file' });
    const text = applyReplacements(
      file.text,
      edits.filter((edit) => edit.kind === 'replace'),
    );
    const asUtf8 = edits.some(({ kind }) => kind === 'save-as-utf8') && firstUndecoded(file) < 0;
    return {
      kind: 'write',
      path,
      before,
      content: asUtf8 ? Buffer.from(text) : encode(text, file),
    };
  }

  #step(edit: Exclude<Edit, { kind: 'replace' | 'save-as-utf8' }>): Step {
    const path = this.#throughNoLink(edit.file);
    if (edit.kind === 'unlink')
      return { kind: 'unlink', path, target: this.#tree.linkTarget(path) ?? notFound(path) };

    const made = edit.kind === 'move' ? this.#throughNoLink(edit.to) : path;
    if (this.#tree.entry(made))
      throw new SkillsError(`${quote(made)} already exists, and is never overwritten.`);
    if (edit.kind === 'move') return { kind: 'move', path, to: made };
    if (edit.kind === 'link') return { kind: 'link', path, target: edit.target };
    return { kind: 'write', path, content: Buffer.from(edit.content), executable: edit.executable };
  }

  #throughNoLink(path: string): string {
    const dir =
      ancestors(path).find((each) => this.#tree.resolve(each) ?? this.#tree.entry(each)) ?? '';
    if (this.#tree.kind(dir) !== 'folder')
      throw new SkillsError(`Cannot make ${quote(path)}: ${quote(dir)} is not a folder.`);
    const real = this.#tree.resolve(dir)?.real ?? dir;
    const rest = dir ? path.slice(dir.length + 1) : path;
    return real ? `${real}/${rest}` : rest;
  }

  #add(steps: readonly Step[]): void {
    if (steps.length === 0) return;
    for (const step of steps) this.steps.push(step);
    const [first] = steps;
    const { source, since } =
      first?.kind === 'move'
        ? { source: afterMove(this.#tree.source, first.path, first.to), since: [] }
        : { source: this.#settled.source, since: [...this.#settled.since, ...steps] };
    this.#settled = { source, since };
    this.#tree = new FileTree(
      this.#tree.top,
      since.length > 0 ? afterWrites(source, since) : source,
    );
  }
}

export function applyReplacements(text: string, replacements: readonly Replacement[]): string {
  let result = '';
  let offset = 0;
  for (const { start, end, text: inserted, file } of replacements.toSorted(
    (a, b) => a.start - b.start || a.end - b.end,
  )) {
    if (start < offset)
      throw new SkillsError(`Two edits to ${quote(file)} overlap, so nothing was changed.`);
    if (!(start <= end && end <= text.length))
      throw new SkillsError(
        `An edit lies outside the text of ${quote(file)}, so nothing was changed.`,
      );
    result += text.slice(offset, start) + inserted;
    offset = end;
  }
  return result + text.slice(offset);
}
