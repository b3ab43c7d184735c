import type { FileTree } from '../files/tree.js';
import type {
  Budget,
  BundledSkill,
  CatalogEntry,
  CompanionKind,
  CompanionTraits,
  Document,
  Edit,
  Frontmatter,
  Harness,
  Listing,
  LoadFault,
  Member,
  Placeholder,
  Presence,
  Refusal,
  Replacement,
  Root,
  RuleSettings,
  SchemaViolation,
  Seen,
  SidecarFault,
  Skill,
  TextFile,
} from '../model/index.js';
import type { JsonFile } from '../parse/json-file.js';
import type { Schema } from '../parse/schema.js';
import type { Located } from '../util/index.js';

/** The project, as a profile may inspect it. */
export interface ProjectReader {
  readonly tree: FileTree;
  /** The names of the project's folder and those above it. None for a repository, which may be cloned anywhere. */
  readonly enclosingFolders: readonly string[];
  /** Every file, folder and link with this name that is not ignored. */
  named(name: string): readonly string[];
  isGitIgnored(path: string): boolean;
  readText(path: string): TextFile;
  json(path: string): JsonFile;
  /** The same, for a file that may hold comments and trailing commas. */
  jsonc(path: string): JsonFile;
  document(path: string): Document;
  /** Present only with `--user`. */
  readonly user?: User;
  /** The folder in which the harnesses are started. Only `doctor` asks about one such folder. */
  readonly start?: string;
}

export interface User {
  readonly home: string;
  /** As Node names the system, such as `darwin`. */
  readonly platform: string;
  hasProgram(name: string): boolean;
  variable(name: string): string | undefined;
  /** The folder that an environment variable names. */
  folderFrom(variable: string): string | undefined;
}

export interface RootSpec extends Partial<
  Pick<Root, 'layer' | 'base' | 'conventional' | 'plugin' | 'manifest' | 'refusals'>
> {
  readonly path: string;
  /** Defaults to the profile that found the root. */
  readonly profile?: Profile;
  /** The folders whose skills are this root's. Defaults to `path`. */
  readonly covers?: readonly string[];
  /** Whether a Map in one of those folders, which no scan reaches, is plainly some other root's. */
  disowns?(map: string): boolean;
  /** The folders that the loader really looks in. Defaults to `path`. */
  readonly scans?: readonly string[];
  /** Files whose change bears on every skill here. */
  readonly governingFiles?: readonly string[];
  /** Roots with the same audience share a catalog. Defaults to `path`. */
  readonly audience?: string;
  /** It holds command files, directly or at any depth, and no skills. */
  readonly commands?: 'flat' | 'nested';
  /** The harness does not look here, and has the root only because its profile was forced. */
  readonly isAdopted?: boolean;
  /**
   * Defaults to `in-use`. With `unless-others`, the harness only shares the root, and is taken to
   * read it unless the project has the `signs` of another harness and none of this one.
   */
  readonly presence?: Presence | 'unless-others';
  /** The harness reads the folder without claiming it, so its skills keep their other profiles. */
  readonly isGuest?: boolean;
  /** Where this root differs from the harness's others. */
  readonly reach?: Discovery['reach'];
  /** Other profiles that detect the same folder give way. */
  readonly exclusive?: boolean;
  /** In a shared catalog the higher rank wins. Defaults to 0. */
  readonly rank?: number;
  /** Rule settings for one skill, over the profile's. */
  settings?(skill: Skill): RuleSettings;
}

/** An audience that is not simply the roots that share its name. */
export interface StageSpec {
  readonly name: string;
  /** Paths of roots, weakest first. */
  readonly roots: readonly string[];
  readonly scopes: readonly string[];
  /** The file that holds the stage's instructions. */
  readonly promptFile: string;
  readonly skillsVariable: string;
  readonly open: boolean;
}

/** An agent that sees only some skills. */
export interface PersonaSpec {
  readonly name: string;
  /** Absent means every skill. */
  readonly skills?: readonly Located<string>[];
  readonly prompt?: Located<string>;
}

/** How a root's scan comes upon a skill. */
export interface Placement {
  /** The Map's path as the loader sees it, through any links. */
  readonly path: string;
  /** The skill's folder as the loader sees it. */
  readonly dir: string;
  /** The folder's name as the loader sees it, or a flat skill's stem. */
  readonly folder: string;
  /** The names from the scanned folder down to the skill's. Absent if no scan reaches it. */
  readonly trail?: readonly string[];
  /** A folder below the root is a link. The root itself may be one without that. */
  readonly throughLinkedFolder: boolean;
  readonly linkedEntry: boolean;
}

export interface CatalogFormat {
  entry(member: Member): string;
  /** The whole text. */
  frame(entries: readonly string[]): string;
  /** Members arrive weakest layer first, then in scan order. Sorting is stable. */
  order?(a: Member, b: Member): number;
  overhead?(members: readonly Member[]): number;
  /** An entry's description before any budget. Defaults to the listing's, whole. */
  describe?(member: Member): Seen;
  fit?(
    entries: readonly CatalogEntry[],
    bundled: readonly BundledSkill[],
    contextWindow: number,
  ): Fit;
  /** Where release 0.1.0 wrote it otherwise. The sizes in its baselines are of that text. */
  readonly former?: Partial<Pick<CatalogFormat, 'entry' | 'frame'>>;
  /** What a reader of the printed catalog should know, where the real one may differ. */
  readonly caveat?: string;
}

/** How a catalog fares against its harness's budget. */
export interface Fit {
  readonly budget: Budget;
  /** The members that lose some or all of their entry to it. */
  readonly losses: ReadonlyMap<Member, Seen>;
}

export interface GivenArguments {
  readonly args: readonly string[];
  readonly named: Readonly<Record<string, string>>;
}

export interface NewSkill {
  readonly name: string;
  /** The name as a heading. */
  readonly title: string;
  readonly category?: string;
  readonly args: readonly { readonly name: string; readonly help: string }[];
  readonly now: Date;
}

export interface Scaffold {
  /** Where the first skill of a project goes. */
  readonly root: string;
  /** Skills sit in category folders. */
  readonly categories?: boolean;
  /** Frontmatter entries after the name and description, one for each key. */
  fields?(skill: NewSkill): string[];
  /** How a Map cites an argument, if the harness fills any in. */
  argument?(name: string): string;
  /** How a Map names one of its own files, given from the skill's folder. */
  pointer(file: string, dirFromBase: string): string;
  /** Where an Atlas file with this name goes, or `undefined` if the harness has no way to load one. */
  atlasFile(name: string): string | undefined;
  /** Changes beyond the skill's own files, once those are in place. */
  register?(skill: Skill, reader: ProjectReader): Edit[];
  readonly listings?: Listings;
}

/** Manifests that name skills one by one, by path. Any skill may be named, whatever its profile. */
export interface Listings {
  /** Lists a new skill as its neighbours are, unless several plugins could list it. */
  add(skill: Skill, reader: ProjectReader): Replacement[];
  /** Sentences on what only a person can settle, once a skill has come to a folder or left it. */
  leftToDo(dir: string, reader: ProjectReader): string[];
  /** Follows paths to where they go. `undefined` is a path that is deleted. */
  follow(pathAfter: (path: string) => string | undefined, reader: ProjectReader): Replacement[];
}

export type SettingsFile = Pick<JsonFile, 'file' | 'value' | 'fault'>;

/** Where does the harness look, and what does it pass over? */
export interface Discovery {
  /** @param isInUse It was asked for or is installed, so it needs no root of its own as a sign. */
  detect(reader: ProjectReader, isInUse?: boolean): RootSpec[];
  /** Its own instructions and settings in a project. `AGENTS.md` is every harness's, so is no sign. */
  readonly signs?: readonly string[];
  /** A file in a skill that only this harness reads, which is a sign of it too. */
  readonly signInSkill?: string;
  /** The folders whose presence shows that it is installed. Defaults to its `userRoots`. */
  homeFolders?(user: User): string[];
  /**
   * Whose roots it reads when it is started in a subfolder: that folder's and those of its `parents`
   * up to the project's top, only those of the `start`, or only those at the `top`.
   */
  readonly reach?: 'parents' | 'start' | 'top';
  /** The roots under the home folder. Asked only with `--user`. */
  userRoots(reader: ProjectReader, user: User): RootSpec[];
  /** The files that decide which of its skills and plugins are on. They need not exist. */
  settingsFiles?(reader: ProjectReader): SettingsFile[];
  /** The plugins that are enabled, and whose folders are gone. */
  lostPlugins?(reader: ProjectReader, user: User): string[];
  /** What changes about another profile's root when this one takes it over, under `--profile`. */
  adopt?(root: string, reader: ProjectReader): Partial<RootSpec>;
  /** The agents that the project's own code defines. */
  personas?(reader: ProjectReader): PersonaSpec[];
  /** Markdown files directly in a root are skills. */
  readonly flatSkills: boolean;
  /** Which of them are, if not all. */
  isFlatSkill?(file: Document, root: string): boolean;
  /** The spellings of a Map's file name that the loader takes. */
  readonly entryNames: readonly string[];
  /** Folders in a root that are no skills, by design. */
  isInert?(name: string): boolean;
  refuse(placement: Placement, skill: Skill, reader: ProjectReader): Refusal | undefined;
  /** Faults of a root's own entries. */
  inspectRoot?(root: string, reader: ProjectReader): Refusal[];
}

/** What does its loader make of one Map? */
export interface Reading {
  read(map: Document): Frontmatter;
  readonly schema: Schema;
  /** Schemas of its manifests, for the build to precompile. */
  readonly otherSchemas?: readonly Schema[];
  /** Keys that the harness's docs ask for, although its loader does without. */
  readonly advisedKeys: readonly string[];
  /** Demands that a JSON Schema cannot state. For one key, they come before the schema's. */
  check?(skill: Skill): SchemaViolation[];
  name(placement: Placement, frontmatter: Frontmatter, root: Root): string;
  /** The skill as the loader understands it, or what in its frontmatter makes the loader drop it. */
  list(skill: Skill, reader: ProjectReader): Listing | LoadFault;
  /** Faults in the file that holds its own settings for a skill. */
  checkSidecar?(skill: Skill): Omit<SidecarFault, 'harness'>[];
  /** One skill that `list` drops for a value makes the loader give up on all skills. */
  readonly badValueAborts?: boolean;
}

/** Which skills is the model told of, and in what words? */
export interface Cataloguing {
  /** Built-in skills that it lists like any other. */
  readonly builtIns: readonly Listing[];
  /** Built-in skills that count in its budget, and that we do not print. */
  readonly bundled?: readonly BundledSkill[];
  /** Its slash commands and skills that no catalog has, and that a skill of the same name replaces. */
  readonly unlisted?: Readonly<Record<'command' | 'skill', readonly string[]>>;
  /** The order in which a root's skills are read. Defaults to that of their paths. */
  scanOrder?(a: Skill, b: Skill): number;
  /** Which of two namesakes is in effect within one layer. */
  readonly namesakes: 'first' | 'last' | 'both';
  readonly format: CatalogFormat;
  /** The format under the harness's settings for a folder, where those can change its budget. */
  formatIn?(base: string, reader: ProjectReader): CatalogFormat;
  /** Extra fields for `skills list`. */
  details?(skill: Skill, reader: ProjectReader): Record<string, string>;
}

/** What does the model get when a skill fires? */
export interface Invocation {
  placeholders(document: Document, skill: Skill): Placeholder[];
  invoke(skill: Skill, given: GivenArguments): string;
  /** A message with the skills that it mentions expanded. */
  expand?(message: string, find: (name: string) => Skill | undefined): string;
  /** Whether the harness can fetch a file, given from the skill's folder. */
  serves(file: string): boolean;
  /** What the model gets of such a file, if not all of it. */
  resource?(text: string): string;
}

/** For a harness that runs a pipeline of stages, each with a prompt and a catalog of its own. */
export interface Pipeline {
  stages(reader: ProjectReader): StageSpec[];
  /** What the model is given of a stage's file. */
  prompt(file: Document): string;
  /** The name of the file that can tell the harness never to enter some folders beside that file. */
  readonly opaqueDeclaredIn: string;
  /** Reads that file into a test of a folder's name. */
  opaqueFolders(declaration: Document): (name: string) => boolean;
}

/** Files of one kind that a harness reads beside its skills, such as its instructions. */
export interface CompanionSpec extends CompanionTraits {
  readonly kind: Exclude<CompanionKind, 'import'>;
  /** Paths or globs, from the folder that the harness starts in. */
  readonly paths: readonly string[];
  /** The paths start at each plugin's folder, or at a folder of the user's, instead. */
  readonly from?: 'plugin' | ((user: User) => string);
  /** The paths are JSON settings, and these keys lead to the list of the files. */
  readonly listedUnder?: readonly string[];
  /** The harness passes the paths over where one of these files exists. */
  readonly unless?: readonly string[];
  /** The files are made for another harness. */
  readonly isBorrowed?: boolean;
  /** How many `@path` imports in a row the harness follows. */
  readonly importDepth?: number;
  /** The frontmatter key that limits a rule to some files. */
  readonly globsKey?: string;
  /** Whether a rule is in every prompt. By default it is, unless it has globs. */
  isAlwaysOn?(globs: readonly string[], frontmatter: Readonly<Record<string, unknown>>): boolean;
}

/**
 * Where in a settings file each kind stands. `plugins.hooks` is the `hooks` of each item in `plugins`,
 * and an empty key is the whole file. A value that is a path names another file with the same.
 */
export type AutomationKeys = Partial<Record<'hooks' | 'mcp' | 'permissions', readonly string[]>>;

/** What one harness does. Profiles give only what differs from `agentskills`. */
export interface Profile extends Harness {
  readonly discovery: Discovery;
  readonly reading: Reading;
  readonly catalog: Cataloguing;
  readonly invocation: Invocation;
  /** The files that it reads beside its skills. */
  readonly companions?: readonly CompanionSpec[];
  readonly scaffold: Scaffold;
  readonly pipeline?: Pipeline;
  readonly rules: RuleSettings;
  cutIn?(skill: Skill): Skill['cut'];
  /** The files that give it hooks, MCP servers or permissions, by path from a project or plugin. */
  readonly automation?: Readonly<Record<string, AutomationKeys>>;
}

type Group = 'outcomes' | 'discovery' | 'reading' | 'catalog' | 'invocation' | 'scaffold';

type Differences = Partial<Omit<Profile, Group | 'keys' | 'builtInNames'>> & {
  readonly [Name in Group]?: Partial<Profile[Name]>;
};

/** Each group, and `rules`, is merged member by member. Anything else is replaced whole. */
export function extendProfile(base: Profile, differences: Differences): Profile {
  const reading = { ...base.reading, ...differences.reading };
  const catalog = { ...base.catalog, ...differences.catalog };
  return {
    ...base,
    ...differences,
    title: differences.title ?? differences.id ?? base.title,
    keys: keysOf(reading.schema),
    builtInNames: replaceableNames(catalog),
    outcomes: { ...base.outcomes, ...differences.outcomes },
    discovery: { ...base.discovery, ...differences.discovery },
    reading,
    catalog,
    invocation: { ...base.invocation, ...differences.invocation },
    scaffold: { ...base.scaffold, ...differences.scaffold },
    rules: { ...base.rules, ...differences.rules },
  };
}

function replaceableNames({
  bundled = [],
  unlisted,
  namesakes,
}: Cataloguing): Harness['builtInNames'] {
  if (namesakes === 'both') return undefined;
  const skills = [...(unlisted?.skill ?? []), ...bundled.map(({ name }) => name)];
  return new Map([
    ...(unlisted?.command ?? []).map((name) => [name, 'command'] as const),
    ...skills.map((name) => [name, 'skill'] as const),
  ]);
}

export function keysOf(schema: Schema): string[] {
  return Object.keys(schema.properties ?? {});
}

/** Rules see a profile only as a `Harness`. */
export function profileOf({ harness }: Pick<Skill, 'harness'>): Profile {
  return harness as Profile;
}
