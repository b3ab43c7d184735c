// Bundles the CLI, the library and the kit into dist/. Prints nothing unless it fails.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import * as esbuild from 'esbuild';
import { BUNDLE_OPTIONS, LOADED_ON_DEMAND, TOP } from './bundle-options.js';
import { forScript, loadOnFirstCall, standIns } from './bundle-plugins.js';
import { thirdPartyNotices } from './notices.js';

const dist = path.join(TOP, 'dist');

async function importSource(file) {
  const outfile = path.join(dist, `${path.basename(file)}.mjs`);
  await esbuild.build({ ...BUNDLE_OPTIONS, entryPoints: [file], outfile });
  const exported = await import(pathToFileURL(outfile).href);
  fs.rmSync(outfile);
  return exported;
}

/** Stands in for src/parse/precompiled.ts. Each validator is a file, read when it is first used. */
function precompiledModule({ builtInSchemas, AJV_OPTIONS }) {
  fs.mkdirSync(path.join(dist, 'validators'));
  const texts = [...new Set(builtInSchemas.map((schema) => JSON.stringify(schema)))];
  const entries = texts.map((text, index) => {
    const ajv = new Ajv({ ...AJV_OPTIONS, code: { source: true } });
    const file = `./validators/${index}.cjs`;
    const code = standaloneCode(ajv, ajv.compile(JSON.parse(text)));
    fs.writeFileSync(
      path.join(dist, file),
      code.replace(/require\("(ajv[^"]*)"\)/g, 'require("../libraries/$1.cjs")'),
    );
    return `[${JSON.stringify(text)}, () => load('${file}')]`;
  });
  return `import { createRequire } from 'node:module';
    const load = createRequire(import.meta.url);
    export const precompiled = new Map([${entries.join(',\n')}]);`;
}

async function packVocabularies() {
  const { TOKENIZERS } = await importSource('src/catalog/tokens.ts');
  const { packedVocabulary } = await importSource('src/catalog/bpe/packed.ts');
  fs.mkdirSync(path.join(dist, 'vocabularies'));
  for (const name of TOKENIZERS)
    fs.writeFileSync(path.join(dist, 'vocabularies', `${name}.bin`), packedVocabulary(name));
}

/** With these, dist/ runs alone, and installing the package fetches no code. */
function bundleLibraries() {
  return esbuild.build({
    ...BUNDLE_OPTIONS,
    entryPoints: Object.fromEntries(LOADED_ON_DEMAND.map((name) => [name, name])),
    outdir: path.join(dist, 'libraries'),
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    banner: {},
    charset: 'utf8',
    minifyWhitespace: true,
    metafile: true,
  });
}

/** Runs the CLI to fill V8's code cache, on a copy of the sample so that no project around it is read. */
function compileCli() {
  const sample = fs.mkdtempSync(path.join(os.tmpdir(), 'skillsrc-build-'));
  try {
    fs.cpSync(path.join(TOP, 'fixtures/faulty'), sample, { recursive: true });
    execFileSync(process.execPath, [path.join(TOP, 'scripts/compile-cli.js')], { cwd: sample });
  } finally {
    fs.rmSync(sample, { recursive: true });
  }
}

fs.rmSync(dist, { recursive: true, force: true });
const [schemas, libraries] = await Promise.all([
  importSource('src/project/schemas.ts'),
  bundleLibraries(),
  packVocabularies(),
]);
const shared = {
  ...BUNDLE_OPTIONS,
  // Less to scan at start-up. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  plugins: [loadOnFirstCall, standIns(precompiledModule(schemas))],
};
const bundles = await Promise.all([
  esbuild.build({
    ...shared,
    entryPoints: { index: 'src/index.ts', kit: 'src/kit/public.ts' },
    outdir: dist,
    splitting: true,
  }),
  esbuild.build({ ...shared, entryPoints: { cli: 'src/cli/start.ts' }, outdir: dist, banner: {} }),
  // One function, which src/cli/start.ts calls.
  esbuild.build({
    ...shared,
    entryPoints: { 'cli.script': 'src/cli/main.ts' },
    outdir: dist,
    format: 'cjs',
    banner: { js: "(function (require, hostUrl, hostImport) { 'use strict'; const module = {};" },
    footer: { js: 'return module.exports; })' },
    define: { 'import.meta.url': 'hostUrl' },
    plugins: [forScript, ...shared.plugins],
  }),
]);
compileCli();
fs.writeFileSync(
  path.join(dist, 'schema.json'),
  `${JSON.stringify(schemas.publishedSchema, null, 2)}\n`,
);
fs.writeFileSync(
  path.join(dist, 'THIRD-PARTY-NOTICES.txt'),
  thirdPartyNotices({
    inputs: Object.assign({}, ...[...bundles, libraries].map(({ metafile }) => metafile.inputs)),
  }),
);

if (!process.argv.includes('--no-types'))
  (await import('./declarations.js')).writeDeclarations(path.join(dist, 'types'));
