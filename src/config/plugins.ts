import { createRequire, register } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Schema, validate } from '../data/schema.js';
import { isRecord, once, quote, reasonOf, type Rule, SkillsError, uniqueBy } from '../kit/index.js';
import { isPluginRule } from './check-rules.js';
import type { Config } from './config.js';

const RULE_SCHEMA: Schema = {
  type: 'object',
  required: ['id', 'severity', 'docs', 'check'],
  properties: {
    id: {
      type: 'string',
      pattern: String.raw`^(?:[\w@.-]+/)*[\w.-]+$`,
      title: 'a name such as `house/has-owner`',
    },
    severity: { enum: ['error', 'warning', 'info'] },
    scope: { enum: ['skill', 'audience', 'workspace'] },
    fix: { enum: ['safe', 'unsafe'] },
    docs: {
      type: 'object',
      required: ['summary'],
      properties: { summary: { type: 'string' }, why: { type: 'string' } },
    },
    options: {
      type: 'object',
      required: ['schema', 'defaults'],
      properties: { schema: { type: 'object' }, defaults: { type: 'object' } },
    },
  },
};

// Under pre-commit or the Action this package is not in the project's node_modules. A plugin's
// `skillsrc/kit` then falls back to the copy that is running.
const offerKit = once(() => {
  const hooks = `export async function resolve(specifier, context, next) {
    try { return await next(specifier, context); } catch (error) {
      if (specifier !== 'skillsrc/kit') throw error;
      return next(specifier, { ...context, parentURL: ${JSON.stringify(import.meta.url)} });
    }
  }`;
  register(`data:text/javascript,${encodeURIComponent(hooks)}`);
});

/** Runs the project's own code. */
export async function loadPlugins({ plugins }: Config, top: string): Promise<Rule[]> {
  const located = plugins.map(({ specifier, from }) => ({
    specifier,
    file: locate(specifier, path.resolve(top, from)),
  }));
  const rules: Rule[] = [];
  for (const { specifier, file } of uniqueBy(located, (plugin) => plugin.file)) {
    for (const rule of await rulesIn(file, specifier)) {
      if (rules.some(({ id }) => id === rule.id))
        throw new SkillsError(
          `Plugin ${quote(specifier)} defines ${quote(rule.id)}, which is already defined.`,
        );
      rules.push(rule);
    }
  }
  return rules;
}

function locate(specifier: string, configFile: string): string {
  try {
    return createRequire(configFile).resolve(specifier);
  } catch {
    throw new SkillsError(
      `Cannot find plugin ${quote(specifier)}. A path starts with \`./\` and is taken from the config file.`,
    );
  }
}

async function rulesIn(file: string, specifier: string): Promise<Rule[]> {
  const fail = (problem: string): never => {
    throw new SkillsError(`Plugin ${quote(specifier)} ${problem}`);
  };
  offerKit();
  const module: unknown = await import(pathToFileURL(file).href).catch((error: unknown) =>
    fail(`failed to load: ${reasonOf(error)}`),
  );
  const exported = isRecord(module) ? module.default : undefined;
  if (!Array.isArray(exported)) return fail('must have an array of rules as its default export.');

  const prefix =
    specifier.startsWith('.') || path.isAbsolute(specifier) ? path.parse(file).name : specifier;
  return exported.map((candidate: unknown, index) => {
    const [violation] = validate(RULE_SCHEMA, candidate);
    if (violation) fail(`has a malformed rule at index ${index}: ${violation.message}`);
    const rule = candidate as Rule;
    if (typeof rule.check !== 'function')
      fail(`has a rule, ${quote(rule.id)}, whose \`check\` is not a function.`);
    return isPluginRule(rule.id) ? rule : { ...rule, id: `${prefix}/${rule.id}` };
  });
}
