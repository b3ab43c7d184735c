import fs from 'node:fs';
import path from 'node:path';
import { ancestors, baseName, dirName, memoize, once, quote, SkillsError } from '../util/index.js';
import { BlobStore } from './git-blobs.js';
import { type PathChange, Snapshot } from './git-snapshot.js';
import { git, gitError, records, tryGit } from './git.js';
import type { Exclusion } from './source.js';

/** The index as the next commit would have it, and what that commit is made on. */
export interface Staged {
  readonly snapshot: Snapshot;
  /** For HEAD, and for each commit that is being merged: what it has where the index differs. */
  readonly parents: readonly [PathChange[], ...PathChange[][]];
}

/** Lint reads only the `.gitignore` files, so that every clone agrees. `all` adds the user's own lists. */
export type IgnoreLists = 'shared' | 'all';

/** No setting of the user's may hide a path, or make two into one. */
const DIFF = ['diff', '-z', '--no-renames', '--no-abbrev', '--ignore-submodules=none'];
/** How the empty blob's id starts, under SHA-1 and SHA-256. */
const EMPTY_BLOB = /^(?:e69de29bb2d1|473a0f4c3be8)/;
const NO_MODE = '000000';
/** git's `core` settings, with their defaults. macOS turns `precomposeunicode` on. */
const SWITCHES = {
  filemode: true,
  symlinks: true,
  autocrlf: false,
  sparsecheckout: false,
  precomposeunicode: false,
};

/** Questions to one git checkout, each asked once. Paths start at its top. */
export class Checkout {
  readonly blobs: BlobStore;
  /** git's words, once it has failed to read the repository. */
  refusal?: string;

  constructor(
    readonly top: string,
    readonly isSubmodule = false,
  ) {
    this.blobs = new BlobStore(top, { isSubmodule });
  }

  git(args: readonly string[], input?: string): Buffer {
    return git(this.top, args, { input, isSubmodule: this.isSubmodule });
  }

  readonly index = once(
    () => new Snapshot(this.git(['ls-files', '--stage', '-v', '-z']).toString('latin1')),
  );

  readonly commit = memoize(
    (id: string) => new Snapshot(this.git(['ls-tree', '-r', '-z', id]).toString('latin1')),
  );

  readonly has = memoize(
    (commit: string) =>
      tryGit(this.top, ['cat-file', '-e', commit], { isSubmodule: this.isSubmodule }) !== undefined,
  );

  /** Why git cannot be asked here, if it cannot. */
  readonly fault = once((): SkillsError | undefined => {
    try {
      this.index();
      return undefined;
    } catch (error) {
      if (!(error instanceof SkillsError)) throw error;
      // An empty `.git` folder only marks the top of a project.
      if (!error.message.includes('not a git repository')) this.refusal = error.message;
      return error;
    }
  });

  /** Absent unless the submodule is checked out. */
  readonly submodule = memoize((dir: string): Checkout | undefined => {
    const top = path.join(this.top, dir);
    return fs.existsSync(path.join(top, '.git')) ? new Checkout(top, true) : undefined;
  });

  readonly #settings = once(() => {
    const listed = records(this.git(['config', '--list', '-z']));
    const pairs = listed.map((record) => record.toLowerCase().split('\n'));
    return new Map(pairs.map(([key, value = 'true']) => [key, value]));
  });

  isOn(setting: keyof typeof SWITCHES): boolean {
    const value = this.#settings().get(`core.${setting}`);
    return value === undefined ? SWITCHES[setting] : !/^(?:false|no|off|0|)$/.test(value);
  }

  /** For a file with CRLF on disk: the index has that, `git add` would keep it, or `eol=crlf` asks for it. */
  shipsCrlf(file: string): boolean {
    const listed = this.git(['ls-files', '--eol', '-c', '-o', '--', `:(literal)${file}`]);
    const [facts = ''] = listed.toString().split('\t');
    if (/^i\/(?:crlf|mixed)|eol=crlf|attr\/-text/.test(facts)) return true;
    return !this.isOn('autocrlf') && !facts.includes('attr/text');
  }

  /** Of these files, the ones whose text git checks out with CRLF. */
  checkedOutWithCrlf(paths: readonly string[]): Set<string> {
    const isInputOnly = this.#settings().get('core.autocrlf') === 'input';
    const eol = this.#settings().get('core.eol') ?? 'native';
    const isDefault = eol === 'crlf' || (eol === 'native' && process.platform === 'win32');
    // Each path gets `PATH text VALUE PATH eol VALUE`.
    const fields = records(
      this.git(['check-attr', '-z', '--stdin', 'text', 'eol'], `${paths.join('\0')}\0`),
    );
    return new Set(
      paths.filter((_, index) => {
        const [text, ending] = [fields[index * 6 + 2], fields[index * 6 + 5]];
        if (text === 'unset' || ending === 'lf') return false;
        const isConverted = this.isOn('autocrlf') || (isDefault && text !== 'unspecified');
        return ending === 'crlf' || (isConverted && !isInputOnly);
      }),
    );
  }

  readonly #ignored = memoize((lists: IgnoreLists) => {
    const flag = lists === 'all' ? '--exclude-standard' : '--exclude-per-directory=.gitignore';
    const listed = records(
      this.git(['ls-files', '-z', '--others', '--ignored', '--directory', flag]),
    ).map((each) => each.replace(/\/$/, ''));
    // git also lists a folder that no pattern matches, if all that is in it is ignored.
    const holders = new Set(listed.map(dirName));
    return new Set(listed.filter((each) => !holders.has(each)));
  });

  /** For a path that is on disk and not tracked. */
  isIgnored(file: string, lists: IgnoreLists): boolean {
    return [file, ...ancestors(file)].some((each) => this.#ignored(lists).has(each));
  }

  /** The paths that `git add` would pass over by a list other than a `.gitignore`. */
  exclusions(paths: readonly string[]): Exclusion[] {
    const input = paths.map((file) => `./${file}\0`).join('');
    const output = tryGit(this.top, ['check-ignore', '--no-index', '-vz', '--stdin'], { input });
    // Each match is `FILE LINE PATTERN PATH`.
    return records(output).flatMap((file, at, fields): Exclusion | [] => {
      if (at % 4 !== 0) return [];
      const [line, pattern = '', given = ''] = fields.slice(at + 1, at + 4);
      const isShared = baseName(file) === '.gitignore' && !path.isAbsolute(file);
      if (isShared || pattern.startsWith('!')) return [];
      return { path: given.slice('./'.length), file, line: Number(line), pattern };
    });
  }

  /** The paths that git knows, and at which the work tree differs from a commit. */
  readonly changedSince = memoize(
    (commit: string) => new Set(records(this.git([...DIFF, '--name-only', commit, '--']))),
  );

  untracked(): string[] {
    return records(this.git(['ls-files', '--others', '--exclude-standard', '-z']));
  }

  /** What a commit, or else HEAD, has at each path where the next commit would differ from it. */
  readonly stagedSince = memoize((commit: string | undefined): PathChange[] =>
    this.#compareIndex(commit, '--ita-invisible-in-index'),
  );

  readonly staged = once((): Staged => {
    const visible = this.#compareIndex(undefined, '--ita-visible-in-index');
    // After `git add --intent-to-add` the index lists an empty file that the commit will not have.
    const isEmptyNow = ({ path: file }: PathChange): boolean =>
      EMPTY_BLOB.test(this.index().at(file)?.id ?? '');
    const head = visible.some(isEmptyNow) ? this.stagedSince(undefined) : visible;
    const committed = new Set(head.map((row) => row.path));
    return {
      snapshot: this.index().with(visible.filter((row) => !committed.has(row.path))),
      parents: [head, ...this.mergeHeads().map(this.stagedSince)],
    };
  });

  #compareIndex(commit: string | undefined, flag: string): PathChange[] {
    // Each change is `:OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS`, then its path.
    const fields = records(
      this.git([...DIFF, '--cached', '--raw', flag, ...(commit ? [commit] : []), '--']),
    );
    return fields.flatMap((field, index): PathChange | [] => {
      if (index % 2 === 1) return [];
      const [mode, , id = '', , status] = field.slice(1).split(' ');
      const file = fields[index + 1] ?? '';
      if (status === 'U')
        throw gitError(`${quote(file)} has a merge conflict. Resolve it, and stage the result.`);
      return { path: file, id, mode: mode === NO_MODE ? undefined : mode };
    });
  }

  /** The commits that an unfinished merge brings in. */
  mergeHeads(): string[] {
    const usual = path.join(this.top, '.git');
    const gitDir = fs.statSync(usual, { throwIfNoEntry: false })?.isDirectory()
      ? usual
      : this.git(['rev-parse', '--absolute-git-dir']).toString().trim();
    const file = path.join(gitDir, 'MERGE_HEAD');
    return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim().split('\n') : [];
  }
}
