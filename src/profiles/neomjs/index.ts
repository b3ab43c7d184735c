// neomjs/neo (the first generation of the manifest) and neomjs/neo-agent-skills (the second).
import type {
  Document,
  Edit,
  Frontmatter,
  RuleSettings,
  SchemaViolation,
  Skill,
} from '../../model/index.js';
import { frontmatterOf } from '../../parse/markdown/frontmatter.js';
import { childPath, dirName, joinPath, quote, relativePath } from '../../util/index.js';
import { agentskills } from '../agentskills.js';
import { frontmatterLines } from '../parts/readers.js';
import { foldersWithoutMap, notOneDown } from '../parts/refusals.js';
import { conventionalRoots } from '../parts/roots.js';
import { ASCII_NAMES, FILLED_TEXT, mappingWith, violation } from '../parts/schemas.js';
import { extendProfile, type Profile, type ProjectReader, type RootSpec } from '../profile.js';
import {
  type Budgets,
  FIRST_GENERATION,
  manifestSchema,
  SECOND_GENERATION,
} from './manifest-schema.js';
import {
  MANIFEST_NAME,
  newManifest,
  readManifest,
  SCHEMA_NAME,
  SHIPPED_BUDGETS,
} from './manifest.js';

const ROOT = '.agents/skills';
const MIRROR = '.claude/skills';
/** The budgets of a root that has no manifest yet. */
const UNLISTED = { ...SHIPPED_BUDGETS, claudeSymlinkRequired: false };
const RARE_TRIGGERS = ['openapi', 'audit', 'edge-case', 'deprecation'];

export const neomjs: Profile = extendProfile(agentskills, {
  id: 'neomjs',
  kind: 'framework',
  outcomes: { bom: 'skips', unquotedValue: 'tolerates' },
  names: ASCII_NAMES,
  needsDoubleQuotes: true,

  discovery: {
    detect: (reader) =>
      conventionalRoots(reader, ROOT)
        .filter(({ path }) => reader.tree.entry(childPath(path, MANIFEST_NAME)))
        .map(({ path }) => ({ ...rootAt(path, reader), exclusive: true })),
    adopt: rootAt,
    userRoots: () => [],
    refuse: notOneDown,
  },

  reading: {
    read: (map) => readLines(map, /^(["'])(.*)\1$/, /\\(["'\\])/g),
    schema: mappingWith(['name', 'description'], { name: FILLED_TEXT, description: FILLED_TEXT }),
    otherSchemas: [FIRST_GENERATION, SECOND_GENERATION].map(manifestSchema),
  },

  scaffold: {
    root: ROOT,
    pointer: (file, dir) => `\`${dir}/${file}\``,
    register,
  },

  rules: {
    'skill-not-loaded': { severity: 'error' },
    'manifest-drift': { severity: 'error' },
    'reference-section': { severity: 'error' },
    'map-without-atlas': { severity: 'warning' },
    'reference-escapes-skill': { severity: 'off' },
  },
});

const firstGeneration: Profile = extendProfile(neomjs, {
  outcomes: { crlf: 'skips' },

  reading: { read: (map) => readLines(map, /^(")(.*)"$/, /\\(")/g), check: linesWithoutColon },
});

function linesWithoutColon({ map }: Skill): SchemaViolation[] {
  return frontmatterLines(map).flatMap(({ text, field, start }) => {
    if (field || text.trim() === '' || isInTextValue(map, start)) return [];
    const message = `Every frontmatter line needs a colon, and ${quote(text.trim())} has none`;
    return violation('', message, { at: { file: map.path, start, end: start + text.length } });
  });
}

/** The further lines of a name or description are `frontmatter-misread`'s finding. */
function isInTextValue({ frontmatter }: Document, offset: number): boolean {
  return ['name', 'description'].some((key) => {
    const field = (frontmatter.repaired ?? frontmatter).field(key);
    return field !== undefined && field.key.start < offset && offset < field.end;
  });
}

/** Each line is split at its first colon. A value loses its quotes, and the escapes inside them. */
function readLines(map: Document, quoted: RegExp, escape: RegExp): Frontmatter {
  const { frontmatter } = map;
  if (frontmatter.status !== 'read' && !frontmatter.repaired) return frontmatter;
  const unquoted = (value: string): string =>
    quoted.exec(value)?.[2]?.replace(escape, '$1') ?? value;
  const fields = frontmatterLines(map).flatMap(({ text, field }) =>
    field && /^[\w-]/.test(text) ? { ...field, value: unquoted(field.value) } : [],
  );
  return frontmatterOf(frontmatter, { status: 'read', fields });
}

function baseOf(root: string): string {
  return dirName(root.endsWith(ROOT) ? dirName(root) : root);
}

function rootAt(path: string, reader: ProjectReader): RootSpec {
  const base = baseOf(path);
  const file = childPath(path, MANIFEST_NAME);
  const manifest = readManifest(file, base, reader);
  const isFirst = manifest?.isFirstGeneration ?? false;
  return {
    path,
    base,
    profile: isFirst ? firstGeneration : neomjs,
    conventional: path.endsWith(ROOT),
    manifest,
    governingFiles: [file, childPath(path, SCHEMA_NAME)],
    // A folder with a row is `manifest-drift`'s finding.
    refusals: foldersWithoutMap(path, reader).filter(
      ({ at }) => !manifest?.table?.rows.some(({ key }) => childPath(path, key.value) === at.file),
    ),
    settings: (skill) =>
      settingsFor(skill, manifest?.budgetsFor(skill.dirName) ?? UNLISTED, isFirst),
  };
}

function settingsFor({ root }: Skill, budgets: Budgets, isFirst: boolean): RuleSettings {
  const fromBase = (paths: readonly string[] = []): string[] =>
    paths.map((path) => joinPath(root.base, path));
  const oversized = fromBase(budgets.oversizedWorkflowMaps);
  const cap = budgets.maxPositiveDeltaBytes ?? (isFirst ? 0 : undefined);
  const onIf = (condition: unknown, options: Record<string, unknown>): RuleSettings[string] =>
    condition ? { severity: 'error', options } : {};
  return {
    'map-budget': onIf(budgets.routerByteBudget, { lines: budgets.routerByteBudget }),
    'atlas-budget': onIf(budgets.payloadBudget, {
      folder: 'references',
      totalBytes: budgets.payloadBudget,
      fileBytes: budgets.perFilePayloadBudget ?? 0,
      exempt: isFirst ? [] : oversized,
    }),
    'description-length': onIf(budgets.descriptionBudget, {
      max: budgets.descriptionBudget,
      unit: 'bytes',
    }),
    // The second generation's links are generated on install, and never committed.
    'mirror-missing': onIf(budgets.claudeSymlinkRequired && isFirst, { folder: MIRROR }),
    'atlas-rare-section': onIf(isFirst, { patterns: budgets.rareTriggerPatterns ?? RARE_TRIGGERS }),
    'docs-not-updated': onIf(isFirst, {
      docs: fromBase(budgets.downstreamDocsTargets),
      waiver: '[skip docs]',
    }),
    'growth-budget': onIf(cap !== undefined, {
      bytes: cap,
      counts: isFirst ? 'markdown' : 'files',
      capped: isFirst ? oversized : [],
      waiver: 'skill-growth-justified',
    }),
    'path-dangling': {
      options: {
        repositoryFolders: [relativePath(root.base, root.path)],
        pointers: ['relative', 'trigger-comment'],
      },
    },
  };
}

function register({ root, dir, dirName: name, listing }: Skill, reader: ProjectReader): Edit[] {
  const base = baseOf(root.path);
  const file = childPath(root.path, MANIFEST_NAME);
  const manifest = readManifest(file, base, reader);
  const mirrors = joinPath(base, MIRROR);
  const link = childPath(mirrors, name);
  const wantsLink =
    (manifest?.budgetsFor(name).claudeSymlinkRequired ?? true) &&
    !reader.isGitIgnored(link) &&
    reader.tree.resolve(link)?.real !== dir;

  const listings = root.skills.flatMap((each) => each.listing ?? []);
  const row: Edit | undefined = manifest
    ? manifest.table?.update(new Map([[name, listing]]))
    : { kind: 'create', file, content: newManifest(listings) };
  const mirror: Edit = { kind: 'link', file: link, target: relativePath(mirrors, dir) };
  return [...(row ? [row] : []), ...(wantsLink ? [mirror] : [])];
}
