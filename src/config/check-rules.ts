import type { Rule } from '../kit/index.js';
import { validate } from '../parse/schema.js';
import { isRecord, nearest, quote, reasonOf } from '../util/index.js';
import type { Config } from './config.js';
import { optionsSchema } from './schema.js';

export function isPluginRule(id: string): boolean {
  return id.includes('/');
}

/** Throws on the first unknown rule or bad option. Plugin rules' settings pass if plugins are off. */
export function checkRuleSettings(
  { layers }: Config,
  rules: readonly Rule[],
  withPlugins: boolean,
): void {
  for (const { rules: settings, origin } of layers) {
    if (!origin) continue;
    const { json, keys } = origin;
    for (const [id, { options }] of Object.entries(settings)) {
      if (!withPlugins && isPluginRule(id)) continue;
      const rule = rules.find((each) => each.id === id);
      if (!rule) throw json.errorAt(json.key([...keys, id]), unknownRule(id, rules));

      const [violation] = options ? validate(optionsSchema(rule), options) : [];
      const fault = violation ?? badPattern(rule, options ?? {});
      if (!fault) continue;
      const at = [...keys, id, 1, ...fault.keys];
      const place = violation?.kind === 'unknown' ? json.key(at) : json.locate(at);
      throw json.errorAt(place, `In the options of ${quote(id)}: ${fault.message}`);
    }
  }
}

/** ajv checks formats only with a further package. */
function badPattern(
  rule: Rule,
  options: Readonly<Record<string, unknown>>,
): { keys: string[]; message: string } | undefined {
  for (const [name, schema] of Object.entries<unknown>({ ...rule.options?.schema })) {
    const value = options[name];
    try {
      if (isRecord(schema) && schema.format === 'regex' && typeof value === 'string')
        new RegExp(value, 'u');
    } catch (error) {
      return { keys: [name], message: reasonOf(error) };
    }
  }
  return undefined;
}

export function unknownRule(id: string, rules: readonly Rule[]): string {
  const ids = rules.map((rule) => rule.id);
  // Ids are long, so one that is cut short or ends wrongly is too far off for a spelling check
  // alone.
  const guess =
    nearest(id, ids) ?? ids.find((each) => id.length > 8 && each.startsWith(id.slice(0, -2)));
  return `Unknown rule ${quote(id)}; ${guess ? `did you mean ${quote(guess)}?` : 'run `skills rules` to see them all'}`;
}
