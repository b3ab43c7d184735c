import type { Document, TextFile, TokenCounter } from '../../model/index.js';
import { readDocument } from './document.js';

const COMPARED = ['text', 'encoding', 'bom', 'unreadable'] as const;

/** Keeps each file's Document for as long as its text stays the same. */
export class DocumentCache {
  readonly #known = new Map<string, { file: TextFile; document: Document }>();

  constructor(private readonly countTokens: TokenCounter) {}

  read(file: TextFile): Document {
    const known = this.#known.get(file.path);
    if (known && COMPARED.every((key) => known.file[key] === file[key])) return known.document;
    const document = readDocument(file, this.countTokens);
    this.#known.set(file.path, { file, document });
    return document;
  }

  forget(isGone: (path: string) => boolean): void {
    for (const path of this.#known.keys()) if (isGone(path)) this.#known.delete(path);
  }
}
