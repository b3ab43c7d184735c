import type { Document, TextFile } from '../../model/index.js';
import { readDocument } from './document.js';

/** Keeps each file's Document for as long as its text stays the same. */
export class DocumentCache {
  readonly #countTokens: (text: string) => number;
  readonly #known = new Map<string, { file: TextFile; document: Document }>();

  constructor(countTokens: (text: string) => number) {
    this.#countTokens = countTokens;
  }

  read(file: TextFile): Document {
    const known = this.#known.get(file.path);
    if (known && isSame(known.file, file)) return known.document;
    const document = readDocument(file, this.#countTokens);
    this.#known.set(file.path, { file, document });
    return document;
  }

  forget(isGone: (path: string) => boolean): void {
    for (const path of this.#known.keys()) if (isGone(path)) this.#known.delete(path);
  }
}

function isSame(a: TextFile, b: TextFile): boolean {
  return (
    a.text === b.text &&
    a.encoding === b.encoding &&
    a.bom === b.bom &&
    a.unreadable === b.unreadable
  );
}
