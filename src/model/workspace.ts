import type { Located, Span } from '../util/index.js';
import type { Companion } from './companion.js';
import type { Document, Frontmatter, TextFile } from './document.js';
import type {
  BundledSkill,
  Cut,
  Harness,
  Listing,
  LoadFault,
  Placeholder,
  Refusal,
} from './harness.js';
import type { Manifest } from './manifest.js';
import type { Mirroring } from './mirror.js';
import type { LockFile, Origin, Presence, Reader } from './origin.js';
import type { LinkReference, LinkTarget, PathReference } from './references.js';
import type { Removals } from './removals.js';
import type { RuleSettings } from './settings.js';

export interface SkillFile {
  readonly path: string;
  /** From the skill's folder. */
  readonly name: string;
  /** With CRLF as one byte in text. */
  readonly bytes: number;
  /** Read when first asked for. A binary file is `unreadable`. */
  readonly content: TextFile;
  /** SHA-256, the same on a CRLF checkout. */
  readonly digest: string;
}

export interface SchemaViolation {
  readonly keys: readonly string[];
  readonly missing: boolean;
  /** @internal Absent for a fault that no schema found. `not-text` is mended by quotes. */
  readonly kind?: 'missing' | 'unknown' | 'not-text' | 'invalid';
  readonly message: string;
  /** @internal For a missing key: the value that its schema gives it by `default`. */
  readonly fallback?: unknown;
  /** Only advised by the harness: the skill still loads. */
  readonly advisory: boolean;
  /** @internal The config's `frontmatter` asks for it, and not the harness. */
  readonly isHouseRule?: boolean;
  /** Where it stands, if `keys` cannot say. */
  readonly at?: Span;
  /** The YAML is sound, and a loader that is not YAML makes something else of it. */
  readonly misread?: boolean;
  /** @internal */
  readonly help?: string;
}

/** @internal A fault in a file that holds one harness's settings for a skill, such as `agents/openai.yaml`. */
export interface SidecarFault {
  readonly at: Span;
  readonly harness: Harness;
  readonly key: string;
  readonly message: string;
  /** What the harness ignores for it: that value, the file, or a file that was to hide the skill. */
  readonly loses: 'value' | 'file' | 'policy';
}

/** A skill as one harness sees it from one root. A mirrored skill has several such views. */
export interface Skill {
  readonly name: string;
  /** The Map's path through no linked folder. It identifies the skill across views. */
  readonly path: string;
  readonly dir: string;
  /** The folder's name, or a flat skill's file name without `.md`. */
  readonly dirName: string;
  /** A lone Markdown file, with no folder of its own. */
  readonly flat: boolean;
  readonly root: Root;
  readonly harness: Harness;
  /** Every view of this skill, this one included. */
  readonly views: readonly Skill[];
  /** The folder of the skill that this one is nested in. */
  readonly parentDir?: string;
  /** @internal The same in every view. */
  readonly origin: Origin;
  /** @internal What shows that the skill is installed, such as "`skills-lock.json`". */
  readonly installedAccordingTo?: string;

  readonly map: Document;
  /** The other Markdown files, but for those in `evals/`. */
  readonly atlas: readonly Document[];
  /** Every Markdown file, the Map first. */
  readonly documents: readonly Document[];
  /** Every file, the Map first. */
  readonly files: readonly SkillFile[];

  /** As this harness's loader reads it. `map.frontmatter` is the YAML reading. */
  readonly frontmatter: Frontmatter;
  readonly violations: readonly SchemaViolation[];
  /** Absent when the loader drops the skill. */
  readonly listing?: Listing;
  /** @internal Why there is no `listing`. */
  readonly loadFault?: LoadFault;
  readonly refusal?: Refusal;
  /** @internal Where the harness cuts the Map, if it is too long for it. */
  readonly cut?: Cut;
  /** @internal For any harness, in use or not: the file shows that the skill is meant for it. */
  readonly sidecarFaults: readonly SidecarFault[];
  /** The Map's path as the root's scan sees it, through any links. */
  readonly seenAt: string;
  /** Rule settings that the profile derives for this skill, from a manifest for instance. */
  readonly settings: RuleSettings;

  /** Paths named in the prose and code of all its documents. */
  readonly paths: readonly PathReference[];
  /** For each file that can be reached from the Map, in how many steps. */
  readonly hops: ReadonlyMap<string, number>;
  links(where?: (target: LinkTarget) => boolean): LinkReference[];
  placeholders(document: Document): Placeholder[];
}

/** A folder that one harness scans. */
export interface Root {
  readonly path: string;
  readonly harness: Harness;
  /** `project`, `user`, `plugin`, or an assembly's scope. */
  readonly layer: string;
  /** The folder that the harness runs in, from which repository paths start. */
  readonly base: string;
  /** The root has a harness's conventional name, such as `.claude/skills`. */
  readonly conventional: boolean;
  /** @internal A harness reads the skills where they lie, so nobody has to install them. */
  readonly runsInPlace: boolean;
  /** @internal The root is the user's or an installed plugin's, and so no part of the project. */
  readonly isPersonal: boolean;
  /** @internal */
  readonly presence: Presence;
  readonly plugin?: { readonly name: string; readonly dir: string };
  readonly manifest?: Manifest;
  /** Files whose change bears on every skill here. */
  readonly governors: readonly string[];
  /** Faults of the root itself, such as a stray file. */
  readonly refusals: readonly Refusal[];
  readonly skills: readonly Skill[];
}

/** A skill in effect for an audience. A harness's built-in has no `skill`. */
export interface Member {
  readonly listing: Listing;
  readonly skill?: Skill;
  /** @internal In place of `skill`: a command file that the harness lists among its skills. It is not linted. */
  readonly command?: Skill;
  /** @internal The skill or the command file that the entry comes from. */
  readonly source?: Skill;
  readonly layer: string;
  readonly shadows: readonly Member[];
}

/** A harness's own limit on a catalog, in its own unit. */
export interface Budget {
  readonly unit: 'characters' | 'tokens';
  readonly limit: number;
  readonly used: number;
  /** The part of `used` that the harness's built-in skills take. */
  readonly builtIn?: number;
  /** What the harness does when the catalog does not fit. */
  readonly overflow: string;
  /** The skills that lose some or all of their entry, where that is predictable. */
  readonly cut?: readonly string[];
}

/** @internal What the model is shown of one entry. */
export interface Seen {
  readonly form: 'whole' | 'cut' | 'name-only' | 'left-out';
  readonly description: string;
  /** The limit on one description, the limit on the catalog, the listing's `nameOnlyBy`, or a format with no descriptions. */
  readonly cause?: 'length' | 'budget' | 'setting' | 'format';
}

export interface CatalogEntry {
  readonly member: Member;
  /** Before the budget cuts anything. */
  readonly text: string;
  /** @internal */
  readonly seen: Seen;
}

/** @internal */
export type TokenCounter = (text: string) => number;

/** @internal What catalogs are measured with. */
export interface Measures {
  readonly countTokens: TokenCounter;
  /** Absent unless the config or a flag sets it. */
  readonly contextWindow?: number;
}

export interface Catalog {
  readonly text: string;
  readonly tokens: number;
  /** Characters that the harness adds and we do not print, such as its preamble. */
  readonly overhead: number;
  readonly entries: readonly CatalogEntry[];
  readonly budget?: Budget;
}

/** Whoever sees one catalog. */
export interface Audience {
  readonly name: string;
  /** @internal What baselines and `overrides` know it by: its name, or `.` for a plugin at the project's top. */
  readonly path: string;
  readonly kind: 'root' | 'plugin' | 'stage' | 'persona';
  readonly harness: Harness;
  /** Weakest first. */
  readonly roots: readonly Root[];
  /** After precedence, in catalog order. */
  readonly members: readonly Member[];
  readonly catalog: Catalog;
  /** @internal The catalog under a model with another context window. */
  catalogAt(contextWindow: number): Catalog;
  /** @internal The budget under the harness's default model, if it depends on a window and none is set. */
  readonly defaultModelBudget?: Budget;
  /** @internal Those of the harness's own skills that no member replaces. */
  readonly bundled: readonly BundledSkill[];
  /** Its own instructions: a stage's file or a persona's prompt. */
  readonly brief?: Document;
  /** The variable through which a brief cites skills, such as `$SKILLS`. */
  readonly skillsVariable?: string;
  /** The folders whose `skills/` a stage would see, outermost first, whether or not they have one. */
  readonly scopes: readonly string[];
  /** More skills may be supplied when it runs. */
  readonly open: boolean;
  /** Names that its definition lists, and that match no skill. */
  readonly unknown: readonly Located<string>[];
  /** @internal The names in its list, where the project's code defines it. */
  readonly listedInCode?: readonly Located<string>[];
}

export interface BrokenLink {
  readonly path: string;
  readonly target: string;
  readonly reason: 'dead' | 'outside';
}

/** A line of a `.gitignore`. */
export interface IgnorePattern {
  readonly file: string;
  readonly line: number;
  readonly pattern: string;
}

/** What git makes of the project's files. */
export interface GitFacts {
  /** @internal The project is in a repository that git can read. */
  hasGit(): boolean;
  /** @internal git would record a change to a run bit on disk, which on Windows it does not. */
  seesRunBit(): boolean;
  /** @internal git holds this file, or something in this folder. */
  isTracked(path: string): boolean;
  /** @internal git holds it although `.gitignore` matches it. */
  isForced(path: string): boolean;
  /** @internal */
  isSubmodule(path: string): boolean;
  /** @internal It has its run bit in git, or `git add` would give it that. */
  isExecutable(path: string): boolean;
  /** @internal For a file that has CRLF here: every clone gets that, and not just this checkout. */
  shipsCrlf(path: string): boolean;
  /** @internal What keeps an untracked path out of git. The path need not exist. */
  ignoredBy(path: string): IgnorePattern | undefined;
  /** @internal With `--staged`: it is in the work tree, and the commit will lack it. */
  isUnstaged(path: string): boolean;
  /** @internal It is missing only from this checkout, which is sparse or lacks its submodule. */
  isNotCheckedOut(path: string): boolean;
}

/** Read-only questions about the project's files. */
export interface Files extends GitFacts {
  /** The project is the top of a git repository. */
  readonly isRepository: boolean;
  /** After following links. */
  kind(path: string): 'file' | 'folder' | undefined;
  /** The path through no link. */
  realPath(path: string): string | undefined;
  linkTarget(path: string): string | undefined;
  isGitIgnored(path: string): boolean;
  /** @internal The names in a folder, those that are ignored included. */
  list(dir: string): string[];
  /** Every project file and folder with this name. */
  named(name: string): readonly string[];
  document(path: string): Document;
}

/** File digests by name, for each approved skill by its Map's path. */
export type Approvals = ReadonlyMap<string, ReadonlyMap<string, string>>;

/** What a branch did since its merge base. */
export interface Change {
  readonly before: Workspace;
  readonly paths: ReadonlySet<string>;
  readonly commitMessages: readonly string[];
  /** A skill as it was, even under another name or path. */
  earlier(skill: Skill): Skill | undefined;
}

export interface Workspace {
  /** Every view of every skill, by path. */
  readonly skills: readonly Skill[];
  /** @internal Each skill once, however many harnesses or mirrors show it. */
  readonly distinctSkills: readonly Skill[];
  readonly roots: readonly Root[];
  readonly audiences: readonly Audience[];
  /** `AGENTS.md` and `CLAUDE.md` files outside skills. */
  readonly guides: readonly Document[];
  /** @internal Instructions with their imports, rule files, command files and subagents, by path. */
  readonly companions: readonly Companion[];
  readonly brokenLinks: readonly BrokenLink[];
  /** Folders that could not be listed. */
  readonly unlistable: readonly { readonly path: string; readonly reason: string }[];
  readonly files: Files;
  /** Every harness that has a profile, in use or not. */
  readonly harnesses: readonly Harness[];
  /** Frontmatter keys that the config's schema declares. */
  readonly teamKeys: readonly string[];
  /** @internal */
  readonly measures: Measures;
  readonly approvals?: Approvals;
  /** @internal Whoever wrote the approvals was shown the files that were added to git by force. */
  readonly approvalsCoverForced: boolean;
  /** @internal Whoever wrote the approvals was shown all of `reviewedFiles`. */
  readonly approvalsCoverAll: boolean;
  /** @internal A skill's `files`, and all else that git ships in its folder: `node_modules`, ignored files and links. */
  reviewedFiles(skill: Skill): readonly SkillFile[];
  /** @internal Present when the config has `mirrors`. */
  readonly mirroring?: Mirroring;
  /** Present with `--base`. */
  readonly change?: Change;
  /**
   * What the change under review starts from: the merge base, or with `--staged` alone, each parent
   * of the next commit. Empty in a plain run.
   * @internal
   */
  readonly earlier: readonly Workspace[];
  /** @internal Absent outside a repository. */
  readonly removals?: Removals;
  /** @internal */
  readonly locks: readonly LockFile[];
  /** @internal */
  readerOf(path: string): Reader;
  /** The skill that a file belongs to, or would. */
  skillAt(path: string): Skill | undefined;
}
