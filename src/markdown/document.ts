import type { Root } from 'mdast';
import {
  byteSize,
  type Document,
  type Encoding,
  type Frontmatter,
  type Link,
  type Mention,
  once,
  type Region,
  type Section,
  type Suppression,
  type TextFile,
} from '../kit/index.js';
import { type Block, splitBlocks } from './blocks.js';
import { findFences } from './frontmatter.js';
import { passedLimit } from './limits.js';
import { findMentions, LazyMention } from './mentions.js';
import { type Outline, outlineOf } from './outline.js';
import { parseMarkdown } from './parse.js';
import { findSuppressions } from './suppressions.js';
import { FrontmatterLimit, yamlReader } from './yaml.js';

export interface DocumentOptions {
  readonly countTokens: (text: string) => number;
  /** Replaces the block scan. The equivalence check passes one that never cuts. */
  readonly split?: (text: string, bodyStart: number) => Block[];
}

/** A file that passes a limit becomes an empty Document that says so in `unreadable`. */
export function readDocument(file: TextFile, options: DocumentOptions): Document {
  const refuse = (unreadable: string): Document =>
    new LazyDocument({ ...file, text: '', unreadable }, options);
  try {
    const document = new LazyDocument(file, options);
    const limit = passedLimit(document.text, document.lines, () =>
      splitBlocks(document.text, document.bodyStart),
    );
    return limit ? refuse(limit) : document;
  } catch (error) {
    if (error instanceof FrontmatterLimit) return refuse(error.message);
    throw error;
  }
}

class LazyDocument implements Document {
  readonly path: string;
  readonly text: string;
  readonly encoding: Encoding;
  readonly bom: boolean;
  readonly unreadable?: string;
  readonly lines: number;
  readonly bodyStart: number;

  readonly #frontmatter: () => Frontmatter;
  readonly #outline: () => Outline;
  readonly #tokens: () => number;
  #bytes?: number;
  #suppressions?: readonly Suppression[];
  #mentions?: readonly Mention[];

  constructor(file: TextFile, { countTokens, split = splitBlocks }: DocumentOptions) {
    const { path, text } = file;
    ({
      path: this.path,
      text: this.text,
      encoding: this.encoding,
      bom: this.bom,
      unreadable: this.unreadable,
    } = file);
    const fences = findFences(path, text);
    this.lines = countLines(text);
    this.#frontmatter = yamlReader(text, fences);
    this.bodyStart = fences.status === 'closed' ? fences.end : 0;
    this.#outline = once(() =>
      outlineOf(path, text, this.bodyStart, () => split(text, this.bodyStart)),
    );
    this.#tokens = once(() => countTokens(text));
  }

  get frontmatter(): Frontmatter {
    return this.#frontmatter();
  }

  get bytes(): number {
    return (this.#bytes ??= byteSize(this.text));
  }

  get tokens(): number {
    return this.#tokens();
  }

  get body(): string {
    return this.text.slice(this.bodyStart);
  }

  get sections(): readonly Section[] {
    return this.#outline().sections();
  }

  get slugs(): readonly string[] {
    return [...this.#outline().slugs()];
  }

  get mentions(): readonly Mention[] {
    return (this.#mentions ??= findMentions(this));
  }

  get suppressions(): readonly Suppression[] {
    return (this.#suppressions ??= findSuppressions(this));
  }

  get tree(): Root {
    return parseMarkdown(this.text, { frontmatter: this.bodyStart > 0 });
  }

  sectionsOver(bytes: number): Section[] {
    return this.bytes > bytes ? this.#outline().sectionsOver(bytes) : [];
  }

  links(where?: (target: string) => boolean): Link[] {
    return this.#outline().links(where);
  }

  hasAnchor(fragment: string): boolean {
    return this.#outline().hasAnchor(fragment);
  }

  regionAt(offset: number): Region {
    return this.#outline().regionAt(offset);
  }

  find(pattern: RegExp): LazyMention[] {
    return [...this.body.matchAll(pattern)].map(
      (match) => new LazyMention(this, this.bodyStart + match.index, match[0], match.slice(1)),
    );
  }
}

function countLines(text: string): number {
  const trimmed = text.trimEnd();
  const ending = trimmed.includes('\n') ? '\n' : '\r';
  let lines = trimmed === '' ? 0 : 1;
  for (let at = trimmed.indexOf(ending); at >= 0; at = trimmed.indexOf(ending, at + 1)) lines++;
  return lines;
}
