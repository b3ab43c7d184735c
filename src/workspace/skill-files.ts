import { decode } from '../files/encoding.js';
import type { Files, Skill, SkillFile, TextFile } from '../model/index.js';
import type { ProjectReader } from '../profiles/profile.js';
import {
  baseName,
  byteSize,
  CACHE_FILES,
  childPath,
  compareText,
  dirName,
  isMarkdown,
  isWithin,
  relativePath,
  wordList,
} from '../util/index.js';
import { APPROVALS_NAME } from './approvals.js';
import { digestOf } from './digest.js';
import { staysInside } from './find-maps.js';
import type { OpenReader } from './reader.js';

/** The text of a larger data file is read anew each time, so that many of them do not add up. */
const LARGEST_KEPT = 64 * 1024;
const BUILD_FILES =
  wordList(`package.json pyproject.toml setup.py go.mod Cargo.toml Gemfile composer.json
  pom.xml build.gradle build.gradle.kts CMakeLists.txt Package.swift pubspec.yaml mix.exs Dockerfile`);
const SOURCE_FOLDERS = wordList(
  'src lib app apps packages cmd internal crates Sources backend frontend server',
);

/** A skill's files, the Map first, without those of skills nested in it. */
export function filesOf(
  map: string,
  flat: boolean,
  skillDirs: ReadonlySet<string>,
  reader: OpenReader,
): SkillFile[] {
  const { survey, tree } = reader;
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
  if (dir !== '' || flat || !isApplication(reader, skillDirs)) return files;
  const { text } = reader.readText(map);
  return files.filter(
    ({ path }) => path === map || /^references?\//.test(path) || text.includes(path),
  );
}

/**
 * Whether the project is more than the skill at its top: it has code to build, skills for working
 * on it, or a `skills/` of its own. That skill's files are then only `references/` and those that its Map names.
 */
function isApplication({ tree }: ProjectReader, skillDirs: ReadonlySet<string>): boolean {
  return (
    (hasBuildFile(tree) && SOURCE_FOLDERS.some((name) => tree.kind(name))) ||
    [...skillDirs].some((dir) => /^(?:\.\w|skills\/)/.test(dir))
  );
}

/** Whether the project is a program, and not only a collection of skills. */
export function hasBuildFile(files: Pick<Files, 'kind'>): boolean {
  return BUILD_FILES.some((name) => files.kind(name));
}

/**
 * What git ships in a skill's folder, or would add. That leaves out litter such as `.DS_Store`, and
 * takes in what no rule reads: `node_modules`, what the config ignores, and links that are not followed.
 */
export function reviewedFilesOf(
  { dir, files, flat, path: mapPath }: Skill,
  isSkillDir: (dir: string) => boolean,
  reader: ProjectReader,
): SkillFile[] {
  const { tree } = reader;
  const { git } = tree.source;
  const linted = new Set(files.map(({ name }) => name));
  const isShipped = (path: string): boolean =>
    git?.tracked(path) !== undefined ||
    (git?.isAvailable() === true &&
      git.isPrivate?.(path) === false &&
      !tree.entry(childPath(path, '.git')));
  const below = (folder: string): SkillFile[] =>
    [...tree.list(folder)].flatMap(([entry, kind]) => {
      const path = childPath(folder, entry);
      const name = relativePath(dir, path);
      if (entry === '.git' || path === APPROVALS_NAME || linted.has(name) || !isShipped(path))
        return [];
      if (kind === 'folder') return isSkillDir(path) ? [] : below(path);
      return kind === 'link'
        ? linkAsFile(path, name, tree.linkTarget(path) ?? '')
        : new LazyFile(path, name, reader);
    });
  // A skill that is private as a whole is still reviewed whole.
  const isLitter = ({ path }: SkillFile): boolean =>
    git?.tracked(path) === undefined &&
    (CACHE_FILES.includes(baseName(path)) ||
      (git?.isPrivate?.(path) === true && !git.isPrivate(mapPath)));
  const unlinted = flat ? [] : below(dir).sort((a, b) => compareText(a.name, b.name));
  return [...files, ...unlinted].filter((file) => !isLitter(file));
}

/** As git stores a link: a file that holds its target's path. The target is never read. */
function linkAsFile(path: string, name: string, target: string): SkillFile {
  const bytes = Buffer.from(target);
  return {
    path,
    name,
    bytes: bytes.length,
    content: { path, ...decode(bytes) },
    digest: digestOf(bytes.length, [bytes]),
  };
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
