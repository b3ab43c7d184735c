import { type Edit, firstUndecoded, replace, type Replacement } from '../model/index.js';
import {
  ancestors,
  childPath,
  groupBy,
  isOutsideProject,
  isWithin,
  lineEnding,
  quote,
  relativePath,
  SkillsError,
} from '../util/index.js';
import { decode, encode } from './encoding.js';
import { cannotEdit, fileError, notFound } from './errors.js';
import { Overlay } from './overlay.js';
import { FileTree, LARGEST_TEXT } from './tree.js';
import type { DraftStep } from './writer.js';

/** Changes that are not yet written, and the files as they would be afterwards. */
export class Draft {
  readonly steps: DraftStep[] = [];
  #tree: FileTree;
  #overlay: Overlay;
  /** A tree that was handed out must not change, so the next step works on a copy. */
  #isShared = false;

  /** @param outside Folders outside the project that the user has asked to write in. */
  constructor(
    tree: FileTree,
    readonly outside: readonly string[] = [],
  ) {
    this.#tree = tree;
    this.#overlay = new Overlay(tree.source);
  }

  get tree(): FileTree {
    this.#isShared = true;
    return this.#tree;
  }

  /** The files that get new text, by the paths that they had at that step. */
  get written(): string[] {
    return [...new Set(this.steps.flatMap(({ kind, path }) => (kind === 'write' ? path : [])))];
  }

  /** Applies edits that all refer to the present tree: text first, then the others in order. */
  apply(edits: readonly Edit[]): this {
    const rewrites = edits.filter(
      (edit) => edit.kind === 'replace' || edit.kind === 'save-as-utf8',
    );
    const byFile = groupBy(rewrites, ({ file }) => this.#regularFile(file));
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

  /** Makes or replaces a file with the content and mode of another. */
  copy(original: string, file: string): this {
    const from = this.#tree.resolve(original)?.real ?? notFound(original);
    // A small file is held, so that `--dry-run` can show how it changes.
    const isSmall = this.#tree.entry(file) === 'file' && this.#tree.size(file) <= LARGEST_TEXT;
    const before = isSmall ? this.#tree.readBytes(file) : undefined;
    if (!before && this.#tree.entry(file)) this.remove(file);
    this.#add([{ kind: 'copy', path: this.#throughNoLink(file), from, before }]);
    return this;
  }

  /** Deletes a file, a folder with all that is in it, or a link, which is not followed. */
  remove(file: string): this {
    return this.apply([{ kind: 'remove', file }]);
  }

  /** The path through no link at which a new file would be made. Throws if it may not be. */
  placeFor(file: string): string {
    return this.#refuseEscape(this.#throughNoLink(file));
  }

  #refuseEscape(path: string): string {
    if (isOutsideProject(path) && !this.outside.some((dir) => isWithin(dir, path)))
      throw leavesProject(path);
    return path;
  }

  #regularFile(file: string): string {
    const found = this.#tree.resolve(file) ?? notFound(file);
    if (found.kind === 'file') return found.real;
    throw cannotEdit(file, 'is not a regular file');
  }

  #rewrite(path: string, edits: readonly Edit[]): DraftStep {
    // A `CachedSource` repeats what it first read, so the writer notices a change made since then.
    const before = this.#tree.readBytes(path);
    const file = { path, ...decode(before) };
    if (file.unreadable) throw cannotEdit(path, file.unreadable);
    const asUtf8 = edits.some(({ kind }) => kind === 'save-as-utf8') && firstUndecoded(file) < 0;
    const replacements = edits.filter((edit) => edit.kind === 'replace');
    const text = applyReplacements(file.text, replacements);
    const content = asUtf8 ? Buffer.from(text) : encode(text, file);
    return { kind: 'write', path, before, content };
  }

  #step(edit: Exclude<Edit, { kind: 'replace' | 'save-as-utf8' }>): DraftStep {
    if (edit.kind === 'set-executable') return { kind: 'mode', path: this.#regularFile(edit.file) };
    const path = this.#throughNoLink(edit.file);
    if (edit.kind === 'remove' && this.#tree.entry(path) !== 'link') {
      if (this.#tree.entry(path)) return { kind: 'remove', path };
      throw fileError(`Cannot delete ${quote(path || '.')}: it is not there.`);
    }
    if (edit.kind === 'unlink' || edit.kind === 'remove')
      return { kind: 'unlink', path, target: this.#tree.linkTarget(path) ?? notFound(path) };

    const made = edit.kind === 'move' ? this.placeFor(edit.to) : path;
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
    return childPath(this.#tree.resolve(dir)?.real ?? dir, relativePath(dir, path));
  }

  #add(steps: readonly DraftStep[]): void {
    if (steps.length === 0) return;
    for (const step of steps) this.#refuseEscape(step.path);
    if (this.#isShared) this.#overlay = this.#overlay.copy();
    this.#isShared = false;
    for (const step of steps) {
      this.steps.push(step);
      this.#overlay.add(step);
    }
    this.#tree = new FileTree(this.#tree.top, this.#overlay.source);
  }
}

/** A link that came with a clone could otherwise aim a command at any of the user's files. */
export function leavesProject(path: string): SkillsError {
  return new SkillsError(
    `This would write to ${quote(path)}, through a symbolic link that leaves the project. Nothing was changed. If you mean that place, give its own path.`,
  );
}

export function applyReplacements(text: string, replacements: readonly Replacement[]): string {
  let result = '';
  let offset = 0;
  const sorted = replacements.toSorted((a, b) => a.start - b.start || a.end - b.end);
  for (const { start, end, text: inserted, file } of sorted) {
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
