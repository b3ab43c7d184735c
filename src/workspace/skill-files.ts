import { createHash } from 'node:crypto';
import type { SkillFile, TextFile } from '../model/index.js';
import type { ProjectReader } from '../profiles/profile.js';
import { baseName, byteSize, childPath, dirName, isWithin, withUnixLines } from '../util/index.js';
import { staysInside } from './find-maps.js';
import type { Survey } from './survey.js';

/** What the index, and a checkout without Git LFS, hold in place of a large file. */
const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid sha256:([0-9a-f]{64})\r?\nsize \d+\r?\n$/;

/** A skill's files, the Map first, without those of skills nested in it. */
export function filesOf(
  map: string,
  flat: boolean,
  survey: Survey,
  skillDirs: ReadonlySet<string>,
  reader: ProjectReader,
): SkillFile[] {
  const { tree } = survey;
  const dir = dirName(map);
  const files = [new LazyFile(map, baseName(map), reader)];
  const folders = flat ? [] : [{ real: dir, name: '' }];
  const seen = new Set([dir]);

  for (const folder of folders) {
    for (const entry of survey.children(folder.real)) {
      const name = childPath(folder.name, entry.name);
      const target =
        entry.kind === 'link' ? tree.resolve(entry.path) : { real: entry.path, kind: entry.kind };
      if (!target || entry.path === map || !staysInside(target.real, dir)) continue;
      if (target.kind !== 'folder') {
        files.push(new LazyFile(entry.path, name, reader));
        continue;
      }
      const isLoop =
        entry.kind === 'link' &&
        (isWithin(target.real, dir) || isWithin(dir, target.real) || survey.isSkipped(target.real));
      if (!isLoop && !skillDirs.has(target.real) && !seen.has(target.real))
        folders.push({ real: target.real, name });
      if (!isLoop) seen.add(target.real);
    }
  }
  return files;
}

class LazyFile implements SkillFile {
  readonly #reader: ProjectReader;
  #digest?: string;

  constructor(
    readonly path: string,
    readonly name: string,
    reader: ProjectReader,
  ) {
    this.#reader = reader;
  }

  get content(): TextFile {
    return this.#reader.readText(this.path);
  }

  get bytes(): number {
    const { text, unreadable } = this.content;
    return unreadable ? this.#reader.tree.size(this.path) : byteSize(text);
  }

  get digest(): string {
    return (this.#digest ??= digestOf(this.#reader.tree.readBytes(this.path)));
  }
}

function digestOf(content: Buffer): string {
  const stored = content.length < 200 && LFS_POINTER.exec(content.toString('latin1'))?.[1];
  if (stored) return stored;
  // Latin-1 maps bytes one to one, so this changes nothing but the line endings of text.
  const isText = content.length < 2 ** 28 && !content.includes(0);
  const normal = isText
    ? Buffer.from(withUnixLines(content.toString('latin1')), 'latin1')
    : content;
  return createHash('sha256').update(normal).digest('hex');
}
