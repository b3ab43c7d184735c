import { createRequire } from 'node:module';
import path from 'node:path';
import { stripComments } from 'jsonc-parser';
import type { Tokenizer } from '../catalog/tokens.js';
import { nativePath, projectPath } from '../files/native-paths.js';
import type { FileTree } from '../files/tree.js';
import { firstUndecoded, type Origin, type RuleSettings, type Severity } from '../model/index.js';
import { type JsonFile, parseJson } from '../parse/json-file.js';
import { type Schema, validate } from '../parse/schema.js';
import { profiles } from '../profiles/index.js';
import type { PersonaSpec } from '../profiles/profile.js';
import {
  dirName,
  joinPath,
  listOf,
  nearest,
  partition,
  quote,
  reasonOf,
  type Span,
  unlessFailing,
} from '../util/index.js';
import { type Config, DEFAULT_CONFIG, type SettingsLayer } from './config.js';
import { globMatcher } from './globs.js';
import { mirrorsOf } from './mirrors.js';
import { PRESETS } from './presets.js';
import { configSchema } from './schema.js';

type Level = Severity | 'off';
type WrittenSettings = Record<string, Level | [Level, Record<string, unknown>?]>;

/** A config file that has passed its schema. */
interface Written {
  extends?: string | string[];
  profiles?: string[];
  ignore?: string[];
  origins?: Partial<Record<Origin, string[]>>;
  rules?: WrittenSettings;
  overrides?: { files: string[]; rules: WrittenSettings }[];
  frontmatter?: Schema;
  audiences?: Record<string, { skills?: string[]; prompt?: string }>;
  mirrors?: { from: string; to: string[]; copy?: boolean };
  plugins?: string[];
  triggerSets?: string[];
  template?: string;
  tokenizer?: Tokenizer;
  contextWindow?: number;
}

/** @param installed Holds installed packages, which a git revision lacks. */
export function loadConfig(file: string, tree: FileTree, installed: FileTree = tree): Config {
  const load = (base: Config, name: string, chain: readonly string[]): Config => {
    const source = tree.kind(name) ? tree : installed;
    const json = parseJson(source.readText(name), { comments: true });
    const written = checked(json);
    const inherited = json.oneOrMore(['extends']).reduce((config, parent): Config => {
      const preset = PRESETS.get(parent.value);
      if (preset) return { ...config, layers: [...config.layers, { rules: preset }] };
      const named = quote(parent.value);
      const presets = listOf([...PRESETS.keys()].map(quote), 3, 'or');
      if (parent.value.startsWith('skillsrc:'))
        throw json.errorAt(parent, `Unknown preset ${named}; did you mean ${presets}?`);
      const target = findParent(parent.value, json, tree.top);
      const reason = `it is not a file, an installed package or a preset (${presets})`;
      if ((tree.kind(target) ?? installed.kind(target)) !== 'file')
        throw json.errorAt(parent, `Cannot extend ${named}: ${reason}`);
      if ([...chain, name].includes(target))
        throw json.errorAt(parent, `Extending ${named} leads back to this file`);
      return load(config, target, [...chain, name]);
    }, base);
    return merge(inherited, written, json);
  };

  const config = load(DEFAULT_CONFIG, file, []);
  const [overrides, general] = partition(config.layers, ({ matches }) => matches);
  return { ...config, layers: [...general, ...overrides] };
}

function checked(json: JsonFile): Written {
  const fail = (at: Span, message: string): never => {
    throw json.errorAt(at, message);
  };
  const { path: file, text } = json.file;
  // Bytes of another encoding do no harm in a comment, but would change a setting.
  const start = firstUndecoded({ ...json.file, text: stripComments(text, ' ') });
  if (start >= 0)
    fail({ file, start, end: start }, 'This is not valid UTF-8. Save the file as UTF-8.');
  if (json.fault) fail(json.fault.at, json.fault.message);
  const twice = json.repeatedKey();
  if (twice) fail(twice, `${quote(twice.value)} is given twice, so the first would be lost`);
  for (const { keys, kind, message } of validate(configSchema(), json.value)) {
    const ids = keys[0] === 'profiles' && keys.length > 1 ? profiles.map(({ id }) => id) : [];
    const guess = nearest(json.string(keys)?.value ?? '', ids);
    const at = kind === 'unknown' ? json.key(keys) : json.locate(keys);
    fail(at, guess ? `${message}; did you mean ${quote(guess)}?` : message);
  }
  const written = json.value as Written;
  try {
    if (written.frontmatter) validate(written.frontmatter, {});
  } catch (error) {
    const message = `\`frontmatter\` is not a usable JSON Schema: ${reasonOf(error)}`;
    fail(json.locate(['frontmatter']), message);
  }
  return written;
}

function findParent(value: string, json: JsonFile, top: string): string {
  if (path.isAbsolute(value)) return projectPath(top, value);
  const relative = fromFile(json, value);
  if (value.startsWith('.')) return relative;
  const ofPackage = unlessFailing(() =>
    createRequire(nativePath(top, json.file.path)).resolve(value),
  );
  // What is not a package is a path written without `./`.
  return ofPackage === undefined ? relative : projectPath(top, ofPackage);
}

function fromFile({ file }: JsonFile, written: string): string {
  return joinPath(dirName(file.path), written.replaceAll('\\', '/'));
}

function merge(base: Config, written: Written, json: JsonFile): Config {
  const layers: SettingsLayer[] = [
    ...(written.mirrors ? [{ rules: { 'mirror-missing': { severity: 'error' as const } } }] : []),
    { rules: settingsOf(written.rules), origin: { json, keys: ['rules'] } },
    ...(written.overrides ?? []).map(({ files, rules }, index) => ({
      rules: settingsOf(rules),
      matches: globMatcher(files),
      origin: { json, keys: ['overrides', index, 'rules'] },
    })),
  ];
  const { audiences = {}, plugins = [], triggerSets = [] } = written;
  const personas = Object.entries(audiences).map(([name, { skills }]): PersonaSpec => {
    const prompt = json.string(['audiences', name, 'prompt']);
    return {
      name,
      skills: skills && json.strings(['audiences', name, 'skills']),
      prompt: prompt && { ...prompt, value: fromFile(json, prompt.value) },
    };
  });
  const from = json.file.path;
  const newSets = triggerSets.map((glob) => ({ glob, matches: globMatcher([glob]) }));
  return {
    files: [...base.files, from],
    profiles: written.profiles ?? base.profiles,
    ignore: [...base.ignore, ...(written.ignore ? [globMatcher(written.ignore)] : [])],
    origins: [...base.origins, ...originsOf(written.origins)],
    layers: [...base.layers, ...layers],
    frontmatter: [...base.frontmatter, ...(written.frontmatter ? [written.frontmatter] : [])],
    personas: [...base.personas.filter(({ name }) => !Object.hasOwn(audiences, name)), ...personas],
    plugins: [...base.plugins, ...plugins.map((specifier) => ({ specifier, from }))],
    triggerSets: [...base.triggerSets, ...newSets],
    mirrors: written.mirrors ? mirrorsOf(written.mirrors, json) : base.mirrors,
    template: written.template === undefined ? base.template : fromFile(json, written.template),
    tokenizer: written.tokenizer ?? base.tokenizer,
    contextWindow: written.contextWindow ?? base.contextWindow,
  };
}

function originsOf(written: Written['origins'] = {}): Config['origins'] {
  return (['published', 'project', 'installed'] as const).flatMap((origin) => {
    const [exceptions, globs] = partition(written[origin] ?? [], (glob) => glob.startsWith('!'));
    return globs.map((glob) => ({ origin, glob, matches: globMatcher([glob, ...exceptions]) }));
  });
}

function settingsOf(written: WrittenSettings = {}): RuleSettings {
  const settings = Object.entries(written).map(([id, value]) => {
    const [severity, options] = typeof value === 'string' ? [value] : value;
    return [id, options ? { severity, options } : { severity }] as const;
  });
  return Object.fromEntries(settings);
}
