import { afterWrites } from './overlay.js';
import type { FileSource } from './source.js';
import type { FileTree } from './tree.js';
import type { Step } from './writer.js';

/** A file's unsaved content: its very bytes, or its text as an editor holds it. */
export type Unsaved = string | Uint8Array;

/** The files as they would be if every buffer were saved. */
export function withBuffers(saved: FileTree, buffers: ReadonlyMap<string, Unsaved>): FileSource {
  const steps = [...buffers].flatMap(([path, unsaved]): Step[] => {
    const file = saved.readText(path);
    // An editor hides a file's encoding, so one that is not edited is judged as it is on disk.
    if (unsaved === file.text && !file.unreadable) return [];
    const mark =
      typeof unsaved === 'string' && file.bom && file.encoding === 'utf-8' ? '\ufeff' : '';
    const content = typeof unsaved === 'string' ? Buffer.from(mark + unsaved) : unsaved;
    const before = saved.kind(path) === 'file' ? Buffer.from(file.text) : undefined;
    return [{ kind: 'write', path, content, before }];
  });
  return steps.length > 0 ? afterWrites(saved.source, steps) : saved.source;
}
