import {
  type Document,
  type Frontmatter,
  isInEvals,
  isYamlQuirk,
  type Listing,
  type Outcome,
  outcomeOf,
  type PathReference,
  quirksOf,
  type Root,
  type SchemaViolation,
  type Skill,
  type SkillFile,
} from '../model/index.js';
import { frontmatterOf } from '../parse/markdown/frontmatter.js';
import { type Schema, validate } from '../parse/schema.js';
import { profiles } from '../profiles/index.js';
import { type Profile, profileOf, type RootSpec, type ProjectReader } from '../profiles/profile.js';
import {
  hopsFromMap,
  pluginDirOf,
  type Resolver,
  resolverFor,
  type Surroundings,
} from '../references/index.js';
import { baseName, dirName, isMarkdown, once, stem, uniqueBy } from '../util/index.js';
import type { PlacedSkill } from './roots.js';

/** What all views of one skill share. */
export interface SkillContents {
  readonly views: Skill[];
  readonly parentDir?: string;
  files(): readonly SkillFile[];
  documents(): readonly Document[];
  resolver(): Resolver;
  paths(): readonly PathReference[];
  hops(): ReadonlyMap<string, number>;
}

export function contentsOf(
  map: string,
  files: () => SkillFile[],
  parentDir: string | undefined,
  reader: ProjectReader,
  around: Surroundings,
): SkillContents {
  const views: Skill[] = [];
  const contents: SkillContents = {
    views,
    parentDir,
    files: once(files),
    documents: once(() =>
      contents
        .files()
        .filter(({ path }) => path === map || isMarkdown(path))
        .map(({ path }) => reader.document(path)),
    ),
    resolver: once(() => resolverFor(dirName(map), contents.files(), pluginDirOf(views), around)),
    paths: once(() =>
      contents.documents().flatMap((document) => contents.resolver().paths(document)),
    ),
    hops: once(() => hopsFromMap(contents.files(), (path) => reader.document(path))),
  };
  return contents;
}

export interface ViewContext {
  readonly spec: RootSpec;
  readonly root: Root;
  readonly reader: ProjectReader;
  readonly teamSchemas: readonly Schema[];
}

/** The worst that a loader does about the way a Map is written. */
export function outcomeFor(skill: Skill): Outcome {
  const { map, harness } = skill;
  if (map.unreadable) return 'skips';
  const quirks = quirksOf(map, harness);
  // A loader that misses the frontmatter cannot trip on its YAML.
  const missesIt = quirks.some(
    (quirk) => !isYamlQuirk(quirk) && outcomeOf(skill, quirk) === 'blanks',
  );
  const outcomes = quirks
    .filter((quirk) => !missesIt || !isYamlQuirk(quirk))
    .map((quirk) => outcomeOf(skill, quirk));
  const worst = (['aborts', 'skips', 'blanks'] as const).find((each) => outcomes.includes(each));
  return worst ?? (profileOf(skill).reading.discardsAll?.(skill) ? 'aborts' : 'tolerates');
}

/** Nothing is read until it is asked for, so linting one skill of thousands stays quick. */
export function viewOf(
  placed: PlacedSkill,
  contents: SkillContents,
  context: ViewContext,
  reading?: Frontmatter,
): Skill {
  const { map: path, flat } = placed;
  const { spec, root, reader, teamSchemas } = context;
  const { profile } = spec;
  const dir = dirName(path);
  const projectName = baseName(reader.tree.top.replaceAll('\\', '/'));
  const placement = placed.placement.folder
    ? placed.placement
    : { ...placed.placement, folder: projectName };

  const frontmatter = once(() => reading ?? profile.reading.read(skill.map));
  const name = once(() => profile.reading.name(placement, frontmatter(), root));
  const refusal = once(() =>
    skill.map.unreadable ? undefined : profile.discovery.refuse(placement, skill, reader),
  );
  const violations = once(() => violationsOf(skill, profile, teamSchemas));
  const settings = once(() => spec.settings?.(skill) ?? {});
  const listing = once((): Listing | undefined => {
    const outcome = outcomeFor(skill);
    if (
      root.manifest?.fatal ||
      outcome === 'skips' ||
      outcome === 'aborts' ||
      (!flat && !profile.discovery.entryNames.includes(baseName(placement.path))) ||
      (refusal()?.outcome ?? 'tolerates') !== 'tolerates'
    )
      return undefined;
    if (outcome === 'tolerates') return profile.reading.list(skill, reader);
    const { status } = skill.map.frontmatter;
    const blank = frontmatterOf(skill.map.frontmatter, {
      status: status === 'invalid' ? status : 'absent',
    });
    return profile.reading.list(viewOf(placed, contents, context, blank), reader);
  });

  const skill: Skill = {
    path,
    dir,
    flat,
    root,
    dirName: flat ? stem(path) : baseName(dir) || projectName,
    seenAt: placement.path,
    harness: profile,
    views: contents.views,
    parentDir: contents.parentDir,
    get name() {
      return name();
    },
    get map() {
      return reader.document(path);
    },
    get atlas() {
      return contents
        .documents()
        .slice(1)
        .filter((document) => !isInEvals(skill, document.path));
    },
    get documents() {
      return contents.documents();
    },
    get files() {
      return contents.files();
    },
    get frontmatter() {
      return frontmatter();
    },
    get violations() {
      return violations();
    },
    get listing() {
      return listing();
    },
    get refusal() {
      return refusal();
    },
    get sidecarFaults() {
      return profiles.flatMap(
        (harness) =>
          harness.reading.checkSidecar?.(skill).map((fault) => ({ ...fault, harness })) ?? [],
      );
    },
    get settings() {
      return settings();
    },
    get paths() {
      return contents.paths();
    },
    get hops() {
      return contents.hops();
    },
    links: (where) =>
      contents.documents().flatMap((document) => contents.resolver().links(document, where)),
    placeholders: (document) => profile.invocation.placeholders(document, skill),
  };
  return skill;
}

function violationsOf(
  skill: Skill,
  profile: Profile,
  teamSchemas: readonly Schema[],
): SchemaViolation[] {
  const { data } = skill.frontmatter;
  const against = (schema: Schema, advised: readonly string[]): SchemaViolation[] =>
    validate(schema, data).map(({ keys, kind, message }) => {
      const isEmpty = kind === 'missing' || (data[keys[0] ?? ''] ?? '') === '';
      return {
        keys,
        message,
        missing: kind === 'missing',
        advisory: isEmpty && advised.includes(keys.join('.')),
      };
    });
  const all = [
    ...teamSchemas.flatMap((schema) => against(schema, [])),
    ...(profile.reading.check?.(skill) ?? []),
    ...against(profile.reading.schema, profile.reading.advisedKeys),
  ];
  return uniqueBy(all, ({ keys }) => keys.join('.'));
}
