// Schemas that rules' options share.

/** An option's JSON Schema, with the value that holds until a profile or the config gives one. */
export interface Option<Value> {
  readonly description: string;
  readonly default: Value;
  readonly [keyword: string]: unknown;
}

export const option = {
  /** Zero means no limit. */
  limit(description: string, value = 0): Option<number> {
    return { type: 'integer', minimum: 0, description, default: value };
  },
  text(description: string, value = ''): Option<string> {
    return { type: 'string', description, default: value };
  },
  texts(description: string, value: readonly string[] = []): Option<readonly string[]> {
    return { type: 'array', items: { type: 'string' }, description, default: value };
  },
  /** The first value is the default. */
  choice<Value extends string>(description: string, ...values: [Value, ...Value[]]): Option<Value> {
    return { enum: values, description, default: values[0] };
  },
  pattern(description: string): Option<string> {
    return { type: 'string', format: 'regex', description, default: '' };
  },
  flag(description: string): Option<boolean> {
    return { type: 'boolean', description, default: false };
  },
  /** For an option where leaving it out differs from giving zero or an empty list. */
  unset<Value>(schema: Option<Value>): Option<Value | undefined> {
    return { ...schema, default: undefined };
  },
};

/** A rule's `options`, from schemas that hold their own defaults. */
export function optionsFrom<Schema extends Record<string, Option<unknown>>>(
  schema: Schema,
): { schema: Schema; defaults: { readonly [Name in keyof Schema]: Schema[Name]['default'] } } {
  const defaults = Object.entries(schema).map(([name, each]) => [name, each.default]);
  return { schema, defaults: Object.fromEntries(defaults) as never };
}
