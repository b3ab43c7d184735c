import type { FileTree } from '../files/tree.js';
import { recordOf } from '../util/index.js';
import { LARGEST_JSON, parseJson } from './json-file.js';
import { type Schema, validate } from './schema.js';

/** A versioned file that this tool wrote, or `undefined` if there is none. Throws unless it is sound. */
export function readStored(tree: FileTree, name: string, schema: Schema): unknown {
  if (!tree.entry(name)) return undefined;
  const json = parseJson(tree.readText(name, LARGEST_JSON));
  const advice = 'Mend it or restore it from git; it was left untouched.';
  if (json.fault) throw json.errorAt(json.fault.at, `${json.fault.message}. ${advice}`);

  const { version } = recordOf(json.value);
  if (version !== 1) {
    const message =
      typeof version === 'number' && version > 1
        ? `The file has format version ${version}, and this release reads version 1. Upgrade skillsrc.`
        : `\`version\` must be 1. ${advice}`;
    throw json.errorAt(json.locate(['version']), message);
  }
  const [violation] = validate(schema, json.value);
  if (violation) throw json.errorAt(json.locate(violation.keys), `${violation.message}. ${advice}`);
  return json.value;
}
