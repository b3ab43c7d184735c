// Reads the hooks, MCP servers and permissions in the files that the profiles name for them.
import { parse as parseToml } from 'smol-toml';
import { actionText, hookLines } from '../../analysis/index.js';
import { parseJson } from '../../parse/json-file.js';
import { profiles } from '../../profiles/index.js';
import type { AutomationKeys, ProjectReader } from '../../profiles/profile.js';
import {
  baseName,
  dirName,
  groupBy,
  isRecord,
  joinPath,
  recordOf,
  unlessFailing,
} from '../../util/index.js';

type Kind = keyof AutomationKeys;

/** What one file declares of one kind. */
export interface Automation {
  readonly path: string;
  readonly kind: Kind;
  /** The folder of the project or plugin, from which the paths in its commands start. */
  readonly base: string;
  /** One for each hook, server or setting. */
  readonly lines: readonly string[];
}

export const UNREADABLE = 'The file does not parse';

/** A file counts whether or not its harness is in use, since a teammate may use it. */
export function automationIn(reader: ProjectReader): Automation[] {
  const files = profiles.flatMap(({ automation = {} }) => Object.entries(automation));
  const found = files.flatMap(([pattern, keys]) => {
    const [first = '', ...rest] = pattern.split('/');
    return reader
      .named(first)
      .flatMap((marker) =>
        filesAt(joinPath(marker, ...rest), reader).flatMap((path) =>
          declaredIn(path, keys, dirName(marker), reader),
        ),
      );
  });
  return [...groupBy(found, ({ path, kind }) => `${kind}:${path}`).values()]
    .map((same) => ({ ...same[0], lines: [...new Set(same.flatMap(({ lines }) => lines))] }))
    .filter(({ lines }) => lines.length > 0);
}

/** Each plain value below `key`, as `key.inner: value`. A list gives a line for each item. */
export function settingLines(value: unknown, key: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => settingLines(item, key));
  if (isRecord(value))
    return Object.entries(value).flatMap(([name, inner]) => settingLines(inner, `${key}.${name}`));
  return value === undefined
    ? []
    : [`${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`];
}

function filesAt(pattern: string, { tree }: ProjectReader): string[] {
  if (baseName(pattern) !== '*.json') return [pattern];
  return tree.pathsIn(dirName(pattern)).filter((path) => path.endsWith('.json'));
}

/** @param isNamed A manifest names this file. It may not name another in turn. */
function declaredIn(
  path: string,
  keys: AutomationKeys,
  base: string,
  reader: ProjectReader,
  isNamed = false,
): Automation[] {
  if (reader.tree.kind(path) !== 'file' || reader.isGitIgnored(path)) return [];
  const file = reader.readText(path);
  const settings = path.endsWith('.toml')
    ? unlessFailing(() => parseToml(file.text))
    : parseJson(file, { comments: true }).value;
  if (settings === undefined) return [{ path, kind: 'permissions', base, lines: [UNREADABLE] }];

  return (Object.keys(keys) as Kind[]).flatMap((kind) =>
    (keys[kind] ?? []).flatMap((key) =>
      valuesAt(settings, key).flatMap((value): Automation[] => {
        if (kind === 'permissions') return [{ path, kind, base, lines: settingLines(value, key) }];
        const named = typeof value === 'string' && !isNamed ? joinPath(base, value) : path;
        if (named !== path && reader.tree.kind(named) === 'file')
          return declaredIn(named, { [kind]: [''] }, base, reader, true);
        return [{ path, kind, base, lines: kind === 'hooks' ? hooksIn(value) : serversIn(value) }];
      }),
    ),
  );
}

/** `plugins.hooks` gives the `hooks` of each item in `plugins`. An empty key gives the whole. */
function valuesAt(settings: unknown, key: string): unknown[] {
  return (key ? key.split('.') : []).reduce<unknown[]>(
    (values, name) => values.flatMap((value) => recordOf(value)[name] ?? []),
    [settings],
  );
}

function hooksIn(value: unknown): string[] {
  return hookLines(recordOf(value).hooks ?? value);
}

function serversIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  const servers = Object.entries(recordOf(recordOf(value).mcpServers ?? value));
  return servers.flatMap(([name, server]) =>
    isRecord(server) ? `${name}: ${actionText(server)}` : [],
  );
}
