import type { Tokenizer } from '../catalog/tokens.js';
import type { MirrorSettings, Origin, RuleSettings } from '../model/index.js';
import type { JsonFile } from '../parse/json-file.js';
import type { Schema } from '../parse/schema.js';
import type { PersonaSpec } from '../profiles/profile.js';

export const CONFIG_NAME = '.skillsrc.json';

/** One `rules` object: a preset's, a file's or an override's. */
export interface SettingsLayer {
  readonly rules: RuleSettings;
  /** Only an override has one. */
  readonly matches?: (path: string) => boolean;
  /** Where it is written. A preset has no such place. */
  readonly origin?: { readonly json: JsonFile; readonly keys: readonly (string | number)[] };
}

interface Glob {
  readonly glob: string;
  readonly matches: (path: string) => boolean;
}

/** The config with all that it extends merged in. Paths are relative to the project. */
export interface Config {
  /** The config and the files that it extends. */
  readonly files: readonly string[];
  readonly profiles: readonly string[];
  readonly ignore: readonly ((path: string) => boolean)[];
  /** Weakest first, with all overrides last. */
  readonly layers: readonly SettingsLayer[];
  readonly frontmatter: readonly Schema[];
  readonly personas: readonly PersonaSpec[];
  /** Each with the config file that names it. */
  readonly plugins: readonly { readonly specifier: string; readonly from: string }[];
  /** Where sample requests are kept, besides the usual places. */
  readonly triggerSets: readonly Glob[];
  /** One entry for each glob under `origins`. Of those that match a skill, the longest wins. */
  readonly origins: readonly (Glob & { readonly origin: Origin })[];
  readonly mirrors?: MirrorSettings;
  readonly template?: string;
  readonly tokenizer: Tokenizer;
  /** Absent unless the config or a flag sets it. Then a harness's default model is the better guess. */
  readonly contextWindow?: number;
}

export const DEFAULT_CONFIG: Config = {
  files: [],
  profiles: [],
  ignore: [],
  layers: [],
  frontmatter: [],
  personas: [],
  plugins: [],
  triggerSets: [],
  origins: [],
  tokenizer: 'o200k_base',
};
