// Bundles the CLI, the library and the kit into dist/. Prints nothing unless it fails.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import * as esbuild from 'esbuild';
import { BUNDLE_OPTIONS, TOP } from './bundle-options.js';
import { thirdPartyNotices } from './notices.js';

const dist = path.join(TOP, 'dist');

async function loadSchemas() {
  const outfile = path.join(dist, 'schemas.mjs');
  await esbuild.build({ ...BUNDLE_OPTIONS, entryPoints: ['src/project/schemas.ts'], outfile });
  const schemas = await import(pathToFileURL(outfile).href);
  fs.rmSync(outfile);
  return schemas;
}

/** Stands in for src/parse/precompiled.ts. Each validator is a file, read when it is first used. */
function precompiledModule({ builtInSchemas, AJV_OPTIONS }) {
  fs.mkdirSync(path.join(dist, 'validators'));
  const texts = [...new Set(builtInSchemas.map((schema) => JSON.stringify(schema)))];
  const entries = texts.map((text, index) => {
    const ajv = new Ajv({ ...AJV_OPTIONS, code: { source: true } });
    const file = `./validators/${index}.cjs`;
    fs.writeFileSync(path.join(dist, file), standaloneCode(ajv, ajv.compile(JSON.parse(text))));
    return `[${JSON.stringify(text)}, () => load('${file}')]`;
  });
  return `import { createRequire } from 'node:module';
    const load = createRequire(import.meta.url);
    export const precompiled = new Map([${entries.join(',\n')}]);`;
}

/**
 * These two take 40 ms to set up, and most runs never call them. esbuild leaves a module alone
 * until it is `require`d.
 */
const loadOnFirstCall = {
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

fs.rmSync(dist, { recursive: true, force: true });
const schemas = await loadSchemas();
const { metafile } = await esbuild.build({
  ...BUNDLE_OPTIONS,
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', kit: 'src/kit/public.ts' },
  outdir: dist,
  splitting: true,
  // Less to scan at start-up. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  plugins: [
    loadOnFirstCall,
    {
      name: 'precompiled-schemas',
      setup(build) {
        build.onLoad({ filter: /src[\\/]parse[\\/]precompiled\.ts$/ }, () => ({
          contents: precompiledModule(schemas),
          resolveDir: TOP,
        }));
      },
    },
  ],
});
fs.writeFileSync(
  path.join(dist, 'schema.json'),
  `${JSON.stringify(schemas.publishedSchema, null, 2)}\n`,
);
fs.writeFileSync(path.join(dist, 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(metafile));

if (!process.argv.includes('--no-types'))
  (await import('./declarations.js')).writeDeclarations(path.join(dist, 'types'));
