import { tokenCounter, type Tokenizer } from '../catalog/tokens.js';
import { Buffers, type Unsaved } from '../files/buffers.js';
import { CachedSource } from '../files/cached.js';
import { diskSource } from '../files/disk.js';
import { HistoryReader } from '../files/git-removals.js';
import { sizeOnDisk } from '../files/git-work-tree.js';
import { displayPath, nativePath, realPath } from '../files/native-paths.js';
import { Repository } from '../files/repository.js';
import { FileTree } from '../files/tree.js';
import { DocumentCache } from '../parse/markdown/cache.js';
import {
  isMarkdown,
  isWithin,
  listOf,
  notFoundError,
  once,
  quote,
  SkillsError,
} from '../util/index.js';
import { mayCloseFolders } from '../workspace/opaque.js';
import type { Survey } from '../workspace/survey.js';
import { locateTarget, type Target } from './locate.js';
import type { ProjectOptions } from './options.js';
import { Project, type ProjectSources } from './snapshot.js';

export type { Project, ProjectOptions };

/** The path to give `invalidate` for git's index, wherever the index is really kept. */
export const GIT_INDEX = '.git/index';

/** The project as it is now, for a command that reads it once. */
export function openProject(options: ProjectOptions, target = locateTarget(options.cwd)): Project {
  return new LiveProject(target, options).current;
}

/** A project that follows changes. Each file is read once, and parsed again only when its text changes. */
export class LiveProject {
  /** The latest snapshot. Each change replaces it. */
  current: Project;
  readonly disk: CachedSource;
  readonly history = new HistoryReader();
  readonly #buffers = new Buffers();
  readonly #documents = new Map<Tokenizer, DocumentCache>();
  #sources: ProjectSources;

  constructor(
    private readonly target: Target,
    options: ProjectOptions,
  ) {
    this.disk = new CachedSource(diskSource(target.top));
    this.#sources = this.#openSources({ ...options, cwd: realPath(options.cwd) });
    this.current = this.#snapshot();
  }

  /** Stands in for a file's content, whether or not the file exists. `undefined` goes back to the disk. */
  setBuffer(file: string, content: Unsaved | undefined): void {
    const { tree, survey } = this.current;
    const real = tree.resolve(file)?.real ?? file;
    // The walk of the project is most of a keystroke's work, and typing in a page cannot change it.
    const isTyping =
      content !== undefined &&
      tree.kind(real) === 'file' &&
      isMarkdown(real) &&
      !mayCloseFolders(real);
    this.#buffers.set(real, content);
    this.current = this.#snapshot(isTyping && !this.#sources.options.user ? survey : undefined);
  }

  /** Says that a file or folder was changed, added or deleted on disk. Returns whether any finding could change. */
  invalidate(file: string): boolean {
    const { options } = this.#sources;
    if (file !== GIT_INDEX && !this.disk.dependsOn(file)) return false;
    // A change to a file that was never read is ignored, or a growing log would restart the check
    // forever.
    const isUnread = options.base === undefined && this.disk.isUnreadFile(file);
    if (isUnread && sizeOnDisk(nativePath(this.target.top, file)) !== undefined) return false;
    this.disk.invalidate(file);
    this.#sources = this.#openSources(options);
    this.current = this.#snapshot();
    for (const cache of this.#documents.values())
      cache.forget((known) => isWithin(file, known) && !this.current.tree.kind(known));
    return true;
  }

  #snapshot(survey?: Survey): Project {
    const { top } = this.target;
    const tree = new FileTree(top, this.#buffers.over(new FileTree(top, this.#sources.judged)));
    return new Project(this.target, tree, this.#sources, survey);
  }

  #openSources(options: ProjectOptions): ProjectSources {
    const { disk, target } = this;
    const { staged = false, base } = options;
    const repository =
      staged || base !== undefined
        ? Repository.required(target.top, disk, staged ? '--staged' : '--base')
        : Repository.around(target.top, disk);
    const workTree = base === undefined ? repository?.workTree() : repository?.comparableWorkTree();
    const nextCommit = staged ? repository?.nextCommit() : undefined;
    return {
      options,
      disk,
      repository,
      nextCommit,
      judged: nextCommit?.source ?? workTree ?? disk,
      mergeBase: once(() => (base === undefined ? undefined : repository?.base(base, staged))),
      removals: repository?.removals(this.history, staged),
      documents: (tokenizer) => {
        const cache = this.#documents.get(tokenizer) ?? new DocumentCache(tokenCounter(tokenizer));
        this.#documents.set(tokenizer, cache);
        return cache;
      },
    };
  }
}

export function noSkillsFound(targets: readonly Target[], cwd: string): SkillsError {
  const places = targets.flatMap(({ top, paths }) =>
    (paths.length > 0 ? paths : ['']).map((each) => displayPath(realPath(cwd), top, each)),
  );
  return notFoundError(
    `No skill found in ${listOf(places.map(quote))}. A skill is a folder with a SKILL.md; \`skills new NAME\` makes one.`,
  );
}
