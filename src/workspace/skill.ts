import type { Config } from '../config/config.js';
import {
  type Frontmatter,
  isInEvals,
  type Listing,
  type LoadFault,
  type LockFile,
  type SchemaViolation,
  type Skill,
  worstQuirk,
} from '../model/index.js';
import { frontmatterOf } from '../parse/markdown/frontmatter.js';
import { type Schema, validate } from '../parse/schema.js';
import { profiles } from '../profiles/index.js';
import { type Placement, profileOf } from '../profiles/profile.js';
import { hopsFromMap, pluginDirOf, resolverFor, type Surroundings } from '../references/index.js';
import { baseName, dirName, isMarkdown, once, sharedLazy, stem, uniqueBy } from '../util/index.js';
import { provenanceOf } from './origins.js';
import type { OpenReader } from './reader.js';
import type { OpenRoot } from './roots.js';
import { filesOf } from './skill-files.js';

/** What every skill of a workspace is read with. */
interface SkillContext {
  readonly reader: OpenReader;
  readonly config: Config;
  readonly around: Surroundings;
  /** The folders that hold a Map. */
  readonly mapDirs: ReadonlySet<string>;
  readonly locks: () => readonly LockFile[];
}

/** What all views of one skill share. Nothing is read until it is asked for, so linting one skill of thousands stays quick. */
export class SkillContents {
  readonly views: Skill[] = [];

  constructor(
    readonly map: string,
    readonly flat: boolean,
    readonly parentDir: string | undefined,
    readonly context: SkillContext,
  ) {}

  readonly files = once(() =>
    filesOf(this.map, this.flat, this.context.mapDirs, this.context.reader),
  );
  readonly documents = once(() =>
    this.files()
      .filter(({ path }) => path === this.map || isMarkdown(path))
      .map(({ path }) => this.context.reader.document(path)),
  );
  readonly resolver = once(() =>
    resolverFor(dirName(this.map), this.files(), pluginDirOf(this.views), this.context.around),
  );
  readonly paths = once(() => this.documents().flatMap((each) => this.resolver().paths(each)));
  readonly hops = once(() => hopsFromMap(this.files(), this.context.reader.document));
  readonly provenance = once(() =>
    provenanceOf(this.views, this.context.config, this.context.locks()),
  );
}

/** What one view is made of. */
interface ViewParts {
  readonly contents: SkillContents;
  readonly placement: Placement;
  readonly root: OpenRoot;
  /** Stands in for the loader's reading of the frontmatter. */
  readonly frontmatter?: Frontmatter;
  loaded?: Listing | LoadFault;
}

/** The members of a view that are worked out when first read. */
const LAZY_MEMBERS = {
  name: (skill, { root, placement }) =>
    root.harness.reading.name(placement, skill.frontmatter, root),
  origin: (_, { contents }) => contents.provenance().origin,
  installedAccordingTo: (_, { contents }) => contents.provenance().evidence,
  map: (skill, { contents }) => contents.context.reader.document(skill.path),
  atlas: (skill) => skill.documents.slice(1).filter(({ path }) => !isInEvals(skill, path)),
  documents: (_, { contents }) => contents.documents(),
  files: (_, { contents }) => contents.files(),
  paths: (_, { contents }) => contents.paths(),
  hops: (_, { contents }) => contents.hops(),
  frontmatter: (skill, parts) => parts.frontmatter ?? parts.root.harness.reading.read(skill.map),
  violations: (skill, { contents }) => violationsOf(skill, contents.context.config),
  settings: (skill, { root }) => root.spec.settings?.(skill) ?? {},
  cut: (skill, { root }) => root.harness.cutIn?.(skill),
  listing(skill, parts) {
    parts.loaded ??= load(skill, parts);
    return 'kind' in parts.loaded ? undefined : parts.loaded;
  },
  loadFault(skill, parts) {
    parts.loaded ??= load(skill, parts);
    return 'kind' in parts.loaded ? parts.loaded : undefined;
  },
  refusal: (skill, { root, placement, contents }) =>
    skill.map.unreadable
      ? undefined
      : root.harness.discovery.refuse(placement, skill, contents.context.reader),
  sidecarFaults: (skill) =>
    profiles.flatMap(
      (harness) =>
        harness.reading.checkSidecar?.(skill).map((fault) => ({ ...fault, harness })) ?? [],
    ),
} satisfies { [Name in keyof Skill]?: (skill: Skill, parts: ViewParts) => Skill[Name] };

const withLazyMembers = sharedLazy<Skill, ViewParts, keyof typeof LAZY_MEMBERS>(LAZY_MEMBERS);

export function viewOf(parts: ViewParts): Skill {
  const { contents, placement, root } = parts;
  const { map, flat, views, parentDir, context } = contents;
  const projectName = baseName(context.reader.tree.top.replaceAll('\\', '/'));
  const skill: Skill = withLazyMembers(
    {
      path: map,
      dir: dirName(map),
      dirName: flat ? stem(map) : baseName(dirName(map)) || projectName,
      seenAt: placement.path,
      flat,
      root,
      harness: root.harness,
      views,
      parentDir,
      links: (where) => skill.documents.flatMap((each) => contents.resolver().links(each, where)),
      placeholders: (document) => root.harness.invocation.placeholders(document, skill),
    },
    placement.folder ? parts : { ...parts, placement: { ...placement, folder: projectName } },
  );
  return skill;
}

/** What the loader makes of a skill, or the first obstacle that it meets. */
function load(skill: Skill, parts: ViewParts): Listing | LoadFault {
  const { root, refusal, map } = skill;
  const { discovery, reading } = parts.root.harness;
  const { reader } = parts.contents.context;
  if (root.manifest?.fatal) return { ...root.manifest.fatal, kind: 'manifest' };
  if (refusal && refusal.outcome !== 'tolerates') return { kind: 'place', refusal };
  if (!skill.flat && !discovery.entryNames.includes(baseName(skill.seenAt)))
    return { kind: 'entry-name' };
  if (map.unreadable) return { kind: 'unreadable', reason: map.unreadable };
  const worst = worstQuirk(skill);
  if (!worst) return reading.list(skill, reader);
  if (worst.outcome !== 'blanks') return { kind: 'quirk', quirk: worst.quirk };

  // The loader goes on as if the file had no frontmatter.
  const status = map.frontmatter.status === 'invalid' ? 'invalid' : 'absent';
  const frontmatter = frontmatterOf(map.frontmatter, { status });
  return reading.list(viewOf({ ...parts, frontmatter }), reader);
}

function violationsOf(skill: Skill, config: Config): SchemaViolation[] {
  const { reading } = profileOf(skill);
  const { data } = skill.frontmatter;
  const against = (schema: Schema, advised: readonly string[]): SchemaViolation[] =>
    validate(schema, data).map((fault) => {
      const missing = fault.kind === 'missing';
      const isEmpty = missing || (data[fault.keys[0] ?? ''] ?? '') === '';
      return { ...fault, missing, advisory: isEmpty && advised.includes(fault.keys.join('.')) };
    });
  const all = [
    ...config.frontmatter
      .flatMap((schema) => against(schema, []))
      .map((each) => ({ ...each, isHouseRule: true })),
    ...(reading.check?.(skill) ?? []),
    ...against(reading.schema, reading.advisedKeys),
  ];
  return uniqueBy(all, ({ keys }) => keys.join('.'));
}
