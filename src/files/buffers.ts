import type { TextFile } from '../model/index.js';
import { decode } from './encoding.js';
import { Overlay } from './overlay.js';
import type { FileSource } from './source.js';
import type { FileTree } from './tree.js';

/** A file's unsaved content: its very bytes, or its text as an editor holds it. */
export type Unsaved = string | Uint8Array;

const BYTE_ORDER_MARK = '\ufeff';

/** The content that stands in for some files. */
export class Buffers {
  /** `wasSaved` once the disk has been seen to hold that very text. */
  readonly #byPath = new Map<string, { content: Unsaved; wasSaved: boolean }>();

  set(path: string, content: Unsaved | undefined): void {
    if (content === undefined) this.#byPath.delete(path);
    else this.#byPath.set(path, { content, wasSaved: false });
  }

  /** The files as they would be if every edited buffer were saved. */
  over(saved: FileTree): FileSource {
    let overlay: Overlay | undefined;
    const typed = new Map<string, TextFile>();
    for (const [path, buffer] of this.#byPath) {
      const [{ content }, kind, file] = [buffer, saved.kind(path), saved.readText(path)];
      const isSaved = content === file.text && !file.unreadable;
      buffer.wasSaved ||= isSaved;
      // A tab that outlives its file, as after a checkout, does not bring that file back.
      if (isSaved || kind === 'folder' || (buffer.wasSaved && !kind)) continue;
      if (typeof content === 'string') typed.set(path, file);
      const before = kind ? Buffer.from(file.text) : undefined;
      overlay ??= new Overlay(saved.source);
      overlay.add({ kind: 'write', path, content: bytesOf(content, file), before });
    }
    if (!overlay) return saved.source;

    const { source } = overlay;
    return {
      ...source,
      text(path) {
        // An editor hides a file's encoding, and keeps it when it saves.
        const { encoding = 'utf-8' } = typed.get(path) ?? {};
        return encoding === 'utf-8'
          ? source.text?.(path)
          : { ...decode(source.read(path)), encoding };
      },
    };
  }
}

function bytesOf(content: Unsaved, { bom }: TextFile): Uint8Array {
  if (typeof content !== 'string') return content;
  const isMarkHidden = bom && !content.startsWith(BYTE_ORDER_MARK);
  return Buffer.from(isMarkHidden ? BYTE_ORDER_MARK + content : content);
}
