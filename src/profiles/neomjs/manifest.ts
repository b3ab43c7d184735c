import { applyEdits, modify } from 'jsonc-parser';
import { type Listing, type Manifest, type ManifestTable, replace } from '../../model/index.js';
import type { JsonFile } from '../../parse/json-file.js';
import { validate } from '../../parse/schema.js';
import {
  childPath,
  dirName,
  isRecord,
  joinPath,
  lineEnding,
  once,
  quote,
  recordOf,
} from '../../util/index.js';
import { collapseSpace } from '../parts/readers.js';
import type { ProjectReader } from '../profile.js';
import { citedNames } from './cited-names.js';
import {
  type Budgets,
  FIRST_GENERATION,
  keysInSchema,
  manifestSchema,
  SECOND_GENERATION,
} from './manifest-schema.js';

export const MANIFEST_NAME = 'skills.manifest.json';
export const SCHEMA_NAME = 'skills.manifest.schema.json';

export const SHIPPED_BUDGETS = {
  descriptionBudget: 220,
  routerByteBudget: 12,
  payloadBudget: 80_000,
  perFilePayloadBudget: 25_000,
  claudeSymlinkRequired: true,
  maxPositiveDeltaBytes: 250,
} as const satisfies Budgets;

export interface NeomjsManifest extends Manifest {
  readonly isFirstGeneration: boolean;
  /** A skill's row over the defaults, without the values that break the schema. */
  budgetsFor(name: string): Budgets;
}

export function readManifest(
  path: string,
  base: string,
  reader: ProjectReader,
): NeomjsManifest | undefined {
  if (!reader.tree.entry(path)) return undefined;
  const json = reader.json(path);
  const data = recordOf(json.value);
  const rows = recordOf(data.skills);
  // The rows also show the generation, so that a key missing from `defaults` gives one finding and
  // not many.
  const isFirstGeneration = [
    data.defaults,
    ...('descriptionBudget' in recordOf(data.defaults) ? [] : Object.values(rows)),
  ].some((budgets) => 'downstreamDocsTargets' in recordOf(budgets));
  const schemaFile = childPath(dirName(json.file.path), SCHEMA_NAME);
  const schema = reader.tree.kind(schemaFile) === 'file' ? reader.json(schemaFile) : undefined;
  const builtIn = isFirstGeneration ? FIRST_GENERATION : SECOND_GENERATION;
  const keyLists = keysInSchema(schema?.value, builtIn);
  const violations = json.fault ? [] : validate(manifestSchema(keyLists), json.value);

  const soundPart = (value: unknown, ...at: string[]): Budgets => {
    const isBroken = (key: string): boolean =>
      violations.some(({ keys }) => [...at, key].every((each, index) => keys[index] === each));
    return Object.fromEntries(Object.entries(recordOf(value)).filter(([key]) => !isBroken(key)));
  };
  const defaults = soundPart(data.defaults, 'defaults');
  const rowOf = (name: string): Budgets => soundPart(rows[name], 'skills', name);

  const rowFaults = (name: string): Manifest['faults'] => {
    const { descriptionBudget = 0, budgetRationale } = rowOf(name);
    const lostDocs = json
      .strings(['skills', name, 'downstreamDocsTargets'])
      .filter(({ value }) => !reader.tree.kind(joinPath(base, value)))
      .map((at) => ({ at, message: `Docs target ${quote(at.value)} does not exist` }));
    const isRaised = descriptionBudget > (defaults.descriptionBudget ?? Infinity);
    if (!isRaised || budgetRationale?.trim()) return lostDocs;
    const message = `Row ${quote(name)} raises \`descriptionBudget\` with no \`budgetRationale\``;
    return [...lostDocs, { at: json.locate(['skills', name, 'descriptionBudget']), message }];
  };

  const capped = json.strings(['defaults', 'oversizedWorkflowMaps']);
  const inEveryRow = Object.fromEntries(
    Object.entries(defaults).filter(([key]) => keyLists.row.required.includes(key)),
  );
  const docs = [defaults, ...Object.keys(rows).map(rowOf)]
    .flatMap(({ downstreamDocsTargets = [] }) => downstreamDocsTargets)
    .map((target) => joinPath(base, target));
  return {
    citedNames: once(() => citedNames(base, docs, reader)),
    isFirstGeneration,
    budgetsFor: (name) => ({ ...defaults, ...rowOf(name) }),
    faults: [
      ...[json, schema].flatMap((file) => file?.fault ?? []),
      ...violations.map(({ keys, kind, message }) => {
        if (kind === 'missing') return { at: json.key(keys.slice(0, -1)), message };
        return { at: kind === 'unknown' ? json.key(keys) : json.locate(keys), message };
      }),
      ...Object.keys(rows).flatMap(rowFaults),
    ],
    table: isRecord(data.skills)
      ? tableOf(json, data.skills, inEveryRow, isFirstGeneration)
      : undefined,
    paths: capped.map((path) => ({ ...path, value: joinPath(base, path.value) })),
  };
}

/** @param repeated The defaults that every row must repeat. */
function tableOf(
  json: JsonFile,
  rows: Record<string, unknown>,
  repeated: Budgets,
  comparesExactly: boolean,
): ManifestTable {
  return {
    at: json.key(['skills']),
    rows: Object.keys(rows).map((name) => ({
      key: { ...json.key(['skills', name]), value: name },
      name: json.string(['skills', name, 'name']),
      description: json.string(['skills', name, 'description']),
    })),
    agrees: (listed, declared) =>
      comparesExactly ? listed === declared : collapseSpace(listed) === collapseSpace(declared),
    update(changes) {
      const { path, text: before } = json.file;
      const indent = /^[ \t]+(?=")/m.exec(before)?.[0];
      const formattingOptions = indent
        ? { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol: lineEnding(before) }
        : undefined;
      let text = before;
      const set = (keys: string[], value: unknown): void => {
        text = applyEdits(text, modify(text, ['skills', ...keys], value, { formattingOptions }));
      };
      for (const [key, listing] of changes) {
        const row = listing && { name: listing.name, description: listing.description };
        if (row && isRecord(rows[key]))
          for (const [field, value] of Object.entries(row)) set([key, field], value);
        else set([key], row && { ...row, ...repeated });
      }
      return replace({ file: path, start: 0, end: before.length }, text);
    },
  };
}

export function newManifest(listings: readonly Listing[]): string {
  const rows = listings.map(({ name, description }) => [name, { name, description }] as const);
  const head = { schemaVersion: 1, sourceOfTruth: 'frontmatter', defaults: SHIPPED_BUDGETS };
  return `${JSON.stringify({ ...head, skills: Object.fromEntries(rows) }, null, 2)}\n`;
}
