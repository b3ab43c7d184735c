// `agents/openai.yaml`, which holds Codex's settings for one skill.
import type { Listing, SidecarFault, Skill, TextFile } from '../../model/index.js';
import { type Schema, validate } from '../../parse/schema.js';
import { parseYamlFile, type YamlFile } from '../../parse/yaml-file.js';
import { BOOLEAN, keysHolding, MAPPING } from '../parts/schemas.js';
import { hiddenBy, textsAt, turnedOff, valueAt } from '../parts/settings.js';

const NAME = 'agents/openai.yaml';
const LARGEST = 64 * 1024;
const POLICY = 'allow_implicit_invocation';
const WANTS_HIDING = /^[^#\n]*\ballow_implicit_invocation:\s*["']?(?:false|no|off)\b/im;

export const SCALAR_AS_TEXT = { type: ['string', 'number', 'boolean', 'null'], title: 'text' };
const list = (items: object): Schema => ({ type: ['array', 'null'], items });
const mapping = (properties: object): Schema => ({ ...MAPPING, properties });
const scalars = (keys: string): object => mapping(keysHolding(SCALAR_AS_TEXT, keys));

/** With a value of another shape, Codex ignores the whole file. */
const SHAPES = mapping({
  interface: scalars(
    'display_name short_description default_prompt brand_color icon_small icon_large',
  ),
  policy: mapping({
    [POLICY]: { ...BOOLEAN, title: 'a plain true or false' },
    products: list({
      enum: ['codex', 'chatgpt', 'atlas', 'CODEX', 'CHATGPT', 'ATLAS'],
      title: '`codex`, `chatgpt` or `atlas`',
    }),
  }),
  dependencies: mapping({ tools: list(scalars('type value transport description command url')) }),
});

const COLOR = { type: 'string', pattern: '^#[0-9A-Fa-f]{6}$', title: '`"#RRGGBB"`, in quotes' };
const ICON = { pattern: String.raw`^(?:\.\.?/)*assets/`, title: 'a path under `assets/`' };
/** With a value that breaks one of these, Codex ignores that value alone. */
const VALUES = {
  properties: {
    [POLICY]: { not: {}, title: 'under `policy`' },
    policy: { properties: { [POLICY]: {}, products: {} }, additionalProperties: false },
    interface: {
      properties: {
        display_name: { maxLength: 64 },
        short_description: { maxLength: 1024 },
        default_prompt: { maxLength: 1024 },
        brand_color: COLOR,
        icon_small: ICON,
        icon_large: ICON,
      },
    },
    dependencies: { properties: { tools: { items: { required: ['type', 'value'] } } } },
  },
};

export const SIDECAR_SCHEMAS = [SHAPES, VALUES];

type SettingFault = Omit<SidecarFault, 'harness'>;

export function sidecarFaults(skill: Skill): SettingFault[] {
  const file = sidecarOf(skill);
  return file ? faultsOf(parseYamlFile(file)) : [];
}

export function hiddenByPolicy(skill: Skill): Partial<Listing> {
  const file = sidecarOf(skill);
  const yaml = file?.text.includes('policy') ? parseYamlFile(file) : undefined;
  if (!yaml || faultsOf(yaml).some(({ loses }) => loses !== 'value')) return {};
  const products = textsAt(yaml.value, 'policy', 'products').map((each) => each.toLowerCase());
  if (products.length > 0 && !products.includes('codex'))
    return turnedOff('policy.products', yaml.locate(['policy', 'products']));
  const isHidden = valueAt(yaml.value, 'policy', POLICY) === false;
  return isHidden ? hiddenBy(`policy.${POLICY}`, yaml.locate(['policy', POLICY])) : {};
}

function sidecarOf({ files }: Skill): TextFile | undefined {
  const file = files.find(({ name }) => name === NAME)?.content;
  return file && !file.unreadable && file.text.length <= LARGEST ? file : undefined;
}

function faultsOf(yaml: YamlFile): SettingFault[] {
  const { file, value, fault } = yaml;
  const all = WANTS_HIDING.test(file.text) ? 'policy' : 'file';
  if (fault) {
    const message = `The file is not valid YAML: ${fault.message}`;
    return [{ at: fault.at, key: '', loses: all, message }];
  }
  const fatal = validate(SHAPES, value);
  const loses = fatal.length > 0 ? all : 'value';
  const found = fatal.length > 0 ? fatal : validate(VALUES, value);
  return found.map(({ keys, message }) => ({
    at: yaml.locate(keys),
    key: keys.join('.'),
    message,
    loses,
  }));
}
