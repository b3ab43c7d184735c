// What the manifests of all kinds of plugin have in common.
import type { Manifest } from '../../model/index.js';
import type { JsonFile } from '../../parse/json-file.js';
import { type Schema, validate } from '../../parse/schema.js';
import { baseName, dirName } from '../../util/index.js';
import type { ProjectReader, RootSpec } from '../profile.js';
import { FAULTS_ONLY } from './roots.js';

export type Fault = Manifest['faults'][number];

/** The project's files with this name in a folder such as `.claude-plugin`. */
export function manifestsIn(folder: string, name: string, reader: ProjectReader): JsonFile[] {
  const paths = reader.named(name).filter((path) => baseName(dirName(path)) === folder);
  return paths.map((path) => reader.json(path));
}

/** The folder of the plugin or marketplace that such a manifest describes. */
export function ownerOf({ file }: JsonFile): string {
  return dirName(dirName(file.path));
}

/** For a loader that tries several places in turn. */
export function firstJson(paths: readonly string[], reader: ProjectReader): JsonFile | undefined {
  const path = paths.find((each) => reader.tree.kind(each));
  return path === undefined ? undefined : reader.json(path);
}

/** Ends each fault's message with what follows from it, which is worded to follow "so". */
export function leadingTo(outcome: string, faults: readonly Fault[]): Fault[] {
  return faults.map((fault) => ({ ...fault, message: `${fault.message}, so ${outcome}` }));
}

/** @param outcome What follows from each value that breaks the schema. */
export function schemaFaults(json: JsonFile, schema: Schema, outcome: string): Fault[] {
  if (json.fault) return [json.fault];
  const violations = validate(schema, json.value);
  const faults = violations.map(({ keys, message }) => ({ at: json.locate(keys), message }));
  return leadingTo(outcome, faults);
}

/** The root through which a manifest's faults are reported, if it has any. */
export function rootOfFaults(
  root: Pick<RootSpec, 'path' | 'refusals'>,
  faults: readonly Fault[],
): RootSpec[] {
  const isSound = faults.length === 0 && !root.refusals?.length;
  return isSound ? [] : [{ ...root, ...FAULTS_ONLY, manifest: { faults, paths: [] } }];
}
