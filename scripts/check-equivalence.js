// Checks on real files that the block scan changes nothing: every Markdown file must give the same
// facts, and every project the same findings, as when remark parses each file whole.
// usage: node scripts/check-equivalence.js PROJECT_FOLDER...
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import * as esbuild from 'esbuild';
import { BUNDLE_OPTIONS, TOP } from './bundle-options.js';

async function load(entry, plugins = []) {
  // Inside the checkout, so that the bundle finds the packages that it loads late.
  const outfile = path.join(
    TOP,
    `dist/equivalence-${plugins.length}-${path.parse(entry).name}.mjs`,
  );
  await esbuild.build({ ...BUNDLE_OPTIONS, entryPoints: [entry], outfile, plugins });
  return import(pathToFileURL(outfile).href).finally(() => fs.rmSync(outfile));
}

const wholeParse = {
  name: 'whole-parse',
  setup: (build) =>
    build.onResolve({ filter: /^\.\/outline\.js$/ }, () => ({
      path: path.join(TOP, 'test/support/whole-outline.ts'),
    })),
};
const [{ bothReadings }, lazy, whole] = await Promise.all([
  load('test/support/equivalence.ts'),
  load('src/index.ts'),
  load('src/index.ts', [wholeParse]),
]);

const folders = process.argv.slice(2);
if (folders.length === 0) throw new Error('Give at least one folder.');
const totals = { files: 0, findings: 0, differences: 0 };
function compare(name, [first, second]) {
  if (isDeepStrictEqual(first, second)) return;
  totals.differences++;
  console.log(`differs: ${name}`);
}

function* markdownIn(dir) {
  for (const entry of fs.readdirSync(dir, { withFileTypes: true })) {
    if (entry.isDirectory() && entry.name !== 'node_modules')
      yield* markdownIn(path.join(dir, entry.name));
    else if (entry.isFile() && entry.name.endsWith('.md')) yield path.join(dir, entry.name);
  }
}

for (const cwd of folders) {
  for (const file of markdownIn(cwd)) {
    totals.files++;
    compare(file, bothReadings(fs.readFileSync(file, 'utf8')));
  }
  const reports = [
    await lazy.lint({ cwd, plugins: false }),
    await whole.lint({ cwd, plugins: false }),
  ];
  totals.findings += reports[0].findings.length;
  compare(`the findings of ${cwd}`, reports);
}
console.log(
  `${totals.files} files, ${totals.findings} findings, ${totals.differences} differences`,
);
process.exitCode = totals.differences > 0 ? 1 : 0;
