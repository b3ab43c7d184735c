// What the installer refuses in `plugin.json` and `marketplace.json`.
import type { Manifest } from '../../model/index.js';
import type { JsonFile } from '../../parse/json-file.js';
import { type Schema, validate } from '../../parse/schema.js';
import { isRecord, quote } from '../../util/index.js';

export type Fault = Manifest['faults'][number];

const TEXT = { type: 'string' };
const PATHS = { title: 'a path or a list of paths', anyOf: [TEXT, { type: 'array', items: TEXT }] };
const NAME = { type: 'string', pattern: '^[^ ]+$', title: 'text with no spaces' };

const PLUGIN = {
  type: 'object',
  required: ['name'],
  properties: { name: NAME, version: TEXT, skills: PATHS },
};
const MARKETPLACE = {
  type: 'object',
  required: ['name', 'owner', 'plugins'],
  properties: {
    name: NAME,
    owner: { type: 'object', required: ['name'] },
    plugins: {
      type: 'array',
      items: {
        type: 'object',
        required: ['name', 'source'],
        properties: {
          name: {
            type: 'string',
            pattern: String.raw`^[A-Za-z0-9][\w.-]*$`,
            title: 'ASCII letters and digits, and after the first also `.`, `_` and `-`',
          },
          source: { type: ['string', 'object'] },
          version: TEXT,
          skills: PATHS,
        },
      },
    },
  },
};

export const MANIFEST_SCHEMAS = [PLUGIN, MARKETPLACE];

/** The keys by which a manifest or an entry lists a plugin's parts. */
const COMPONENTS = ['skills', 'commands', 'agents', 'hooks'];

function schemaFaults(json: JsonFile, schema: Schema, outcome: string): Fault[] {
  if (json.fault) return [json.fault];
  return validate(schema, json.value).map(({ keys, message }) => ({
    at: json.locate(keys),
    message: `${message}, so ${outcome}`,
  }));
}

export function pluginFaults(json: JsonFile): Fault[] {
  return schemaFaults(json, PLUGIN, 'Claude Code does not load the plugin');
}

export function entriesOf({ value }: JsonFile): unknown[] {
  return isRecord(value) && Array.isArray(value.plugins) ? value.plugins : [];
}

export function marketplaceFaults(json: JsonFile): Fault[] {
  const names = entriesOf(json).map((_, index) => json.string(['plugins', index, 'name']));
  const repeated = names.flatMap((name, index) =>
    name && names.findIndex((other) => other?.value === name.value) < index
      ? { at: name, message: `The marketplace lists the plugin ${quote(name.value)} twice` }
      : [],
  );
  return [...schemaFaults(json, MARKETPLACE, 'Claude Code refuses it'), ...repeated];
}

/** A source that is text is a path from the marketplace's folder, or a bare name under `pluginRoot`. */
export function sourceFault(source: string, hasPluginRoot: boolean): string | undefined {
  if (source.split('/').includes('..'))
    return `The source ${quote(source)} holds \`..\`, which the installer refuses`;
  if (/^\.(?:\/|$)/.test(source) || (hasPluginRoot && !/^\/|:/.test(source))) return undefined;
  return `A source must start with \`./\`, or be an object for a remote one, and ${quote(source)} is neither`;
}

/** `strict: false` makes the entry the plugin's whole definition, which its own manifest then contradicts. */
export function strictFault(
  marketplace: JsonFile,
  index: number,
  manifest: JsonFile,
): Fault | undefined {
  const entry = entriesOf(marketplace)[index];
  const key =
    isRecord(entry) && entry.strict === false
      ? COMPONENTS.find((each) => each in entry)
      : undefined;
  if (key === undefined) return undefined;
  return {
    at: marketplace.locate(['plugins', index, 'strict']),
    message: `With \`strict: false\` an entry cannot set ${quote(key)} for a plugin that has ${quote(manifest.file.path)}, so Claude Code does not load the plugin`,
  };
}
