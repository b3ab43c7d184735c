// `agents/openai.yaml`, which holds Codex's settings for one skill.
import { isNode, parseDocument } from 'yaml';
import type { Listing, SidecarFault, Skill, TextFile } from '../../model/index.js';
import { validate } from '../../parse/schema.js';
import { isRecord, reasonOf, type Span, wholeFile } from '../../util/index.js';

const NAME = 'agents/openai.yaml';
const LARGEST = 64 * 1024;
const POLICY = 'allow_implicit_invocation';
const WANTS_HIDING = /^[^#\n]*\ballow_implicit_invocation:\s*["']?(?:false|no|off)\b/im;

const SCALAR = { type: ['string', 'number', 'boolean', 'null'], title: 'text' };
const mapping = (properties: object): object => ({ type: ['object', 'null'], properties });
const scalars = (...keys: string[]): object =>
  mapping(Object.fromEntries(keys.map((key) => [key, SCALAR])));

/** With a value of another shape, Codex ignores the whole file. */
const SHAPES = {
  type: ['object', 'null'],
  properties: {
    interface: scalars(
      'display_name',
      'short_description',
      'default_prompt',
      'brand_color',
      'icon_small',
      'icon_large',
    ),
    policy: mapping({
      [POLICY]: { type: ['boolean', 'null'], title: 'a plain true or false' },
      products: {
        type: ['array', 'null'],
        items: {
          enum: ['codex', 'chatgpt', 'atlas', 'CODEX', 'CHATGPT', 'ATLAS'],
          title: '`codex`, `chatgpt` or `atlas`',
        },
      },
    }),
    dependencies: mapping({
      tools: {
        type: ['array', 'null'],
        items: scalars('type', 'value', 'transport', 'description', 'command', 'url'),
      },
    }),
  },
};

const ICON = { pattern: String.raw`^(?:\.\.?/)*assets/`, title: 'a path under `assets/`' };
/** With a value that breaks one of these, it ignores that value alone. */
const VALUES = {
  properties: {
    [POLICY]: { not: {}, title: 'under `policy`' },
    policy: { properties: { [POLICY]: {}, products: {} }, additionalProperties: false },
    interface: {
      properties: {
        display_name: { maxLength: 64 },
        short_description: { maxLength: 1024 },
        default_prompt: { maxLength: 1024 },
        brand_color: {
          type: 'string',
          pattern: '^#[0-9A-Fa-f]{6}$',
          title: '`"#RRGGBB"`, in quotes',
        },
        icon_small: ICON,
        icon_large: ICON,
      },
    },
    dependencies: { properties: { tools: { items: { required: ['type', 'value'] } } } },
  },
};

export const SIDECAR_SCHEMAS = [SHAPES, VALUES];

type Fault = Omit<SidecarFault, 'harness'>;

interface Sidecar {
  /** Absent if Codex ignores the file. */
  readonly data?: unknown;
  readonly faults: Fault[];
  locate(keys: readonly string[]): Span;
}

export function sidecarFaults(skill: Skill): Fault[] {
  const file = sidecarOf(skill);
  return file ? read(file).faults : [];
}

export function hiddenByPolicy(skill: Skill): Partial<Listing> {
  const file = sidecarOf(skill);
  const sidecar = file?.text.includes('policy') ? read(file) : undefined;
  const policy = isRecord(sidecar?.data) ? sidecar.data.policy : undefined;
  if (!sidecar || !isRecord(policy)) return {};
  const hiddenBy = (key: string): Partial<Listing> => ({
    hidden: true,
    hiddenBy: { key: `policy.${key}`, at: sidecar.locate(['policy', key]) },
  });
  const products = [policy.products ?? []]
    .flat()
    .map((each) => (typeof each === 'string' ? each.toLowerCase() : ''));
  if (products.length > 0 && !products.includes('codex'))
    return { ...hiddenBy('products'), userInvocable: false };
  return policy[POLICY] === false ? hiddenBy(POLICY) : {};
}

function sidecarOf({ files }: Skill): TextFile | undefined {
  const file = files.find(({ name }) => name === NAME)?.content;
  return file && !file.unreadable && file.text.length <= LARGEST ? file : undefined;
}

function read({ path, text }: TextFile): Sidecar {
  const yaml = parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
    prettyErrors: false,
    logLevel: 'silent',
  });
  const locate = (keys: readonly string[]): Span => {
    const node = yaml.getIn(keys, true);
    if (isNode(node) && node.range) return { file: path, start: node.range[0], end: node.range[1] };
    return keys.length > 0 ? locate(keys.slice(0, -1)) : wholeFile(path);
  };
  const loses = WANTS_HIDING.test(text) ? 'policy' : 'file';
  const notYaml = (at: Span, reason: string): Sidecar => ({
    locate,
    faults: [{ at, key: '', loses, message: `The file is not valid YAML: ${reason}` }],
  });

  const [error] = yaml.errors;
  if (error) return notYaml({ file: path, start: error.pos[0], end: error.pos[1] }, error.message);
  let data: unknown;
  try {
    data = yaml.toJS();
  } catch (cause) {
    return notYaml(wholeFile(path), reasonOf(cause));
  }
  const faultsBy = (schema: typeof SHAPES | typeof VALUES, lost: Fault['loses']): Fault[] =>
    validate(schema, data).map(({ keys, message }) => ({
      at: locate(keys),
      key: keys.join('.'),
      message,
      loses: lost,
    }));
  const fatal = faultsBy(SHAPES, loses);
  return fatal.length > 0
    ? { locate, faults: fatal }
    : { locate, data, faults: faultsBy(VALUES, 'value') };
}
