import type { Root } from 'mdast';
import type {
  BrokenFence,
  Document,
  Frontmatter,
  Link,
  Mention,
  Region,
  Section,
  Suppression,
  TextFile,
  TokenCounter,
} from '../../model/index.js';
import { byteSize, once, withUnixLines } from '../../util/index.js';
import { type Block, splitBlocks } from './blocks.js';
import { findBrokenFences } from './fences.js';
import { findFences } from './frontmatter.js';
import type { Headings } from './headings.js';
import { passedLimit } from './limits.js';
import { findMentions, LazyMention } from './mentions.js';
import { type Outline, outlineOf } from './outline.js';
import { parseMarkdown } from './parse.js';
import { findSuppressions } from './suppressions.js';
import { FrontmatterLimit, yamlReader } from './yaml.js';

/** A file that passes a limit becomes an empty Document that says so in `unreadable`. */
export function readDocument(file: TextFile, countTokens: TokenCounter): Document {
  const refuse = (unreadable: string): Document =>
    new LazyDocument({ ...file, text: '', unreadable, unreadableKind: 'limit' }, countTokens);
  try {
    const document = new LazyDocument(file, countTokens);
    const limit = passedLimit(document.text, document.lines, () => document.derived.blocks());
    return limit ? refuse(limit) : document;
  } catch (error) {
    if (error instanceof FrontmatterLimit) return refuse(error.message);
    throw error;
  }
}

/** What can be worked out again from the text. Each is worked out when first asked for. */
interface Derived {
  blocks(): readonly Block[];
  outline(): Outline;
  mentions(): readonly Mention[];
}

// Work moves through a library skill by skill, so only recent documents keep what was derived.
const MOST_IN_USE = 400;
const inUse: LazyDocument[] = [];

class LazyDocument implements Document {
  readonly path: string;
  readonly text: string;
  readonly encoding: TextFile['encoding'];
  readonly bom: boolean;
  readonly unreadable?: string;
  readonly unreadableKind?: TextFile['unreadableKind'];
  readonly lines: number;
  readonly bodyStart: number;

  readonly #frontmatter: () => Frontmatter;
  readonly #countTokens: TokenCounter;
  #derived?: Derived;
  #tokens?: number;
  #bytes?: number;
  #suppressions?: readonly Suppression[];
  #brokenFences?: readonly BrokenFence[];

  constructor(file: TextFile, countTokens: TokenCounter) {
    const { path, text } = file;
    this.path = path;
    this.text = text;
    this.encoding = file.encoding;
    this.bom = file.bom;
    this.unreadable = file.unreadable;
    this.unreadableKind = file.unreadableKind;
    const fences = findFences(path, text);
    this.lines = countLines(text);
    this.#frontmatter = yamlReader(text, fences);
    this.bodyStart = fences.status === 'closed' ? fences.end : 0;
    this.#countTokens = countTokens;
  }

  get derived(): Derived {
    if (this.#derived) return this.#derived;
    const oldest = inUse.push(this) > MOST_IN_USE ? inUse.shift() : undefined;
    if (oldest) oldest.#derived = undefined;
    const blocks = once(() => splitBlocks(this.text, this.bodyStart));
    const outline = once(() => outlineOf(this.path, this.text, this.bodyStart, blocks));
    return (this.#derived = { blocks, outline, mentions: once(() => findMentions(this)) });
  }

  get #headings(): Headings {
    return this.derived.outline().headings();
  }

  get frontmatter(): Frontmatter {
    return this.#frontmatter();
  }

  get bytes(): number {
    return (this.#bytes ??= byteSize(this.text));
  }

  get tokens(): number {
    return (this.#tokens ??= this.#countTokens(this.text));
  }

  get body(): string {
    return this.text.slice(this.bodyStart);
  }

  get sections(): readonly Section[] {
    return this.#headings.sections(6);
  }

  get slugs(): readonly string[] {
    return [...this.#headings.slugs()];
  }

  get mentions(): readonly Mention[] {
    return this.derived.mentions();
  }

  get suppressions(): readonly Suppression[] {
    return (this.#suppressions ??= findSuppressions(this));
  }

  get brokenFences(): readonly BrokenFence[] {
    return (this.#brokenFences ??= findBrokenFences(this));
  }

  get tree(): Root {
    return parseMarkdown(this.text, { frontmatter: this.bodyStart > 0 });
  }

  sectionsOver(bytes: number): Section[] {
    const mayHaveOne = this.bytes > bytes && this.#headings.mayHaveSectionOver(bytes);
    return mayHaveOne ? this.sectionsAt(2).filter((section) => section.bytes > bytes) : [];
  }

  sectionsAt(depth: number): Section[] {
    return this.#headings.sections(depth).filter((section) => section.depth === depth);
  }

  links(where?: (target: string) => boolean): Link[] {
    return this.derived.outline().links(where);
  }

  hasAnchor(fragment: string): boolean {
    return this.#headings.hasSlug(fragment.toLowerCase()) || this.derived.outline().hasId(fragment);
  }

  regionAt(offset: number): Region {
    return this.derived.outline().regionAt(offset);
  }

  find(pattern: RegExp): LazyMention[] {
    return [...this.body.matchAll(pattern)].map(
      (match) => new LazyMention(this, this.bodyStart + match.index, match[0], match.slice(1)),
    );
  }
}

function countLines(text: string): number {
  const lines = withUnixLines(text).trimEnd();
  let count = lines === '' ? 0 : 1;
  for (const ending of '\n\r') {
    for (let at = lines.indexOf(ending); at >= 0; at = lines.indexOf(ending, at + 1)) count++;
  }
  return count;
}
