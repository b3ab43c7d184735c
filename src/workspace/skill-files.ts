import type { SkillFile, TextFile } from '../model/index.js';
import type { ProjectReader } from '../profiles/profile.js';
import { baseName, byteSize, childPath, dirName, isMarkdown, isWithin } from '../util/index.js';
import { digestOf } from './digest.js';
import { staysInside } from './find-maps.js';
import type { Survey } from './survey.js';

/** The text of a larger data file is read anew each time, so that many of them do not add up. */
const LARGEST_KEPT = 64 * 1024;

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
    const { tree } = this.#reader;
    const isData = !isMarkdown(this.path) && tree.size(this.path) > LARGEST_KEPT;
    return isData ? tree.readTextOnce(this.path) : this.#reader.readText(this.path);
  }

  get bytes(): number {
    const { text, unreadable } = this.content;
    return unreadable ? this.#reader.tree.size(this.path) : byteSize(text);
  }

  get digest(): string {
    const { tree } = this.#reader;
    return (this.#digest ??= digestOf(tree.size(this.path), tree.readChunks(this.path)));
  }
}
