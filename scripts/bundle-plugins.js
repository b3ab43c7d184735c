// The esbuild plugins by which a bundle differs from the source.
import { LOADED_ON_DEMAND, TOP } from './bundle-options.js';

/** Stands in for src/util/library.ts. */
const LIBRARY_MODULE = `import { createRequire } from 'node:module';
  export const requireLibrary = (name) => createRequire(import.meta.url)('./libraries/' + name + '.cjs');`;

/** Stands in for src/catalog/bpe/packed.ts. */
const PACKED_MODULE = `import { readFileSync } from 'node:fs';
  export const packedVocabulary = (name) => readFileSync(new URL('./vocabularies/' + name + '.bin', import.meta.url));`;

/** Replaces the modules that read node_modules with ones that read what the build put in dist/. */
export const standIns = (precompiled) => ({
  name: 'stand-ins',
  setup(build) {
    const replace = (filter, contents) =>
      build.onLoad({ filter }, () => ({ contents, resolveDir: TOP }));
    replace(/src[\\/]util[\\/]library\.ts$/, LIBRARY_MODULE);
    replace(/src[\\/]catalog[\\/]bpe[\\/]packed\.ts$/, PACKED_MODULE);
    replace(/src[\\/]parse[\\/]precompiled\.ts$/, precompiled);
  },
});

/**
 * string-width and cliui take 40 ms to set up, and most runs never call them. esbuild leaves a module alone
 * until it is `require`d.
 */
export const loadOnFirstCall = {
  name: 'load-on-first-call',
  setup(build) {
    build.onResolve({ filter: /^(?:string-width|cliui)$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'deferred' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => ({
      contents: `export default (...args) => require('${path}').default(...args);`,
      resolveDir: TOP,
    }));
  },
};

/** Keeps out of the CLI's one script what only `lsp` or `pack` needs, and gives it a way to import. */
export const forScript = {
  name: 'for-script',
  setup(build) {
    build.onResolve({ filter: /^(?:fflate|vscode-languageserver(?:\/node)?)$/ }, ({ path }) => ({
      path: `./libraries/${LOADED_ON_DEMAND.find((name) => name.startsWith(path))}.cjs`,
      external: true,
    }));
    build.onLoad({ filter: /src[\\/]util[\\/]import-module\.ts$/ }, () => ({
      contents: 'export const importModule = hostImport;',
    }));
  },
};
