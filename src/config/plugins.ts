import modules, { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { nativePath } from '../files/native-paths.js';
import type { Rule } from '../kit/index.js';
import { validate } from '../parse/schema.js';
import { importModule } from '../util/import-module.js';
import { isRecord, once, quote, reasonOf, SkillsError, uniqueBy } from '../util/index.js';
import { isPluginRule } from './check-rules.js';
import type { Config } from './config.js';
import { RULE_SCHEMA } from './plugin-shapes.js';

const PACKAGE = 'skillsrc-plugin:';

/** A package's name, and the URL of the config that names it. */
type Request = [name: string, parentURL: string];
type Resolve = (specifier: string, context: object) => unknown;

/**
 * Under pre-commit or the Action this package is not in the project's node_modules, so a plugin's
 * `skillsrc/kit` falls back to the copy that is running. The hook also resolves a plugin's package
 * from the config's folder. Older Node runs it from its text, so it may use nothing outside itself.
 */
function resolveHook(packagePrefix: string, ownUrl: string) {
  return (specifier: string, context: object, next: Resolve): unknown => {
    if (specifier.startsWith(packagePrefix)) {
      const [name, parentURL] = JSON.parse(specifier.slice(packagePrefix.length)) as Request;
      return next(name, { ...context, parentURL });
    }
    if (specifier !== 'skillsrc/kit') return next(specifier, context);
    const ownKit = (): unknown => next(specifier, { ...context, parentURL: ownUrl });
    try {
      const found = next(specifier, context);
      return found instanceof Promise ? found.catch(ownKit) : found;
    } catch {
      return ownKit();
    }
  };
}

const registerHook = once(() => {
  const args = [PACKAGE, import.meta.url] as const;
  // Node 26 warns about `register`, and Node 20 has nothing else.
  const { registerHooks } = modules as { registerHooks?: (hooks: object) => void };
  if (registerHooks) return registerHooks({ resolve: resolveHook(...args) });
  const source = `export const resolve = (${resolveHook.toString()})(...${JSON.stringify(args)});`;
  modules.register(`data:text/javascript,${encodeURIComponent(source)}`);
});

/** Runs the project's own code. */
export async function loadPlugins({ plugins }: Config, top: string): Promise<Rule[]> {
  const located = plugins.map(({ specifier, from }) => ({
    specifier,
    url: locate(specifier, nativePath(top, from)),
  }));
  const rules: Rule[] = [];
  for (const { specifier, url } of uniqueBy(located, (plugin) => plugin.url)) {
    for (const rule of await rulesIn(url, specifier)) {
      if (rules.some(({ id }) => id === rule.id))
        fail(specifier, `defines ${quote(rule.id)}, which is already defined.`);
      rules.push(rule);
    }
  }
  return rules;
}

function locate(specifier: string, configFile: string): string {
  try {
    return pathToFileURL(createRequire(configFile).resolve(specifier)).href;
  } catch (error) {
    // The package is there, and exports only to `import`.
    if (isRecord(error) && error.code === 'ERR_PACKAGE_PATH_NOT_EXPORTED')
      return PACKAGE + JSON.stringify([specifier, pathToFileURL(configFile).href]);
    throw new SkillsError(
      `Cannot find plugin ${quote(specifier)}. A path starts with \`./\` and is taken from the config file.`,
      { code: 'plugin' },
    );
  }
}

async function rulesIn(url: string, specifier: string): Promise<Rule[]> {
  registerHook();
  const module: unknown = await importModule(url).catch((error: unknown) => {
    const isTakenForScript = /token 'export'|outside a module/.test(reasonOf(error));
    const advice = isTakenForScript ? '. Name it `.mjs`.' : '';
    return fail(specifier, `failed to load: ${reasonOf(error)}${advice}`);
  });
  const exported = isRecord(module) ? module.default : undefined;
  if (!Array.isArray(exported))
    return fail(specifier, 'must have an array of rules as its default export.');

  const isPath = specifier.startsWith('.') || path.isAbsolute(specifier);
  const prefix = isPath ? path.parse(specifier).name : specifier;
  return exported.map((candidate: unknown, index) => {
    const [violation] = validate(RULE_SCHEMA, candidate);
    if (violation) fail(specifier, `has a malformed rule at index ${index}: ${violation.message}`);
    const rule = candidate as Rule;
    if (typeof rule.check !== 'function')
      fail(specifier, `has a rule, ${quote(rule.id)}, whose \`check\` is not a function.`);
    return isPluginRule(rule.id) ? rule : { ...rule, id: `${prefix}/${rule.id}` };
  });
}

function fail(specifier: string, problem: string): never {
  throw new SkillsError(`Plugin ${quote(specifier)} ${problem}`, { code: 'plugin' });
}
