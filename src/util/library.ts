// The build puts a module in this one's place, which loads the copies that it bundles.
import { createRequire } from 'node:module';

/**
 * Loads a library that is too slow to load on every run, where `import()` cannot be awaited.
 * @param name One of `LOADED_ON_DEMAND` in scripts/bundle-options.js.
 */
export function requireLibrary(name: string): unknown {
  return createRequire(import.meta.url)(name);
}
