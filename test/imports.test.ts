import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import lock from '../package-lock.json' with { type: 'json' };
import manifest from '../package.json' with { type: 'json' };
import { buildDependencies } from '../scripts/install-for-build.js';

const TOP = path.resolve(import.meta.dirname, '..');

/** Each source file's imports, types and `import()` included. */
const imports = new Map(
  ['src', 'rules']
    .flatMap((folder) =>
      fs
        .readdirSync(path.join(TOP, folder), { recursive: true })
        .map((file) => path.join(folder, file)),
    )
    .filter((file) => file.endsWith('.ts'))
    .map((file) => [
      file,
      ts
        .preProcessFile(fs.readFileSync(path.join(TOP, file), 'utf8'))
        .importedFiles.map(({ fileName }) => fileName)
        .filter((name) => name.startsWith('.'))
        .map((name) => path.join(file, '..', name.replace(/\.js$/, '.ts'))),
    ]),
);

function cyclesIn(graph: Map<string, string[]>) {
  const [cycles, visited] = [[], new Set()];
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of new Set(graph.get(file))) visit(imported, [...trail, file]);
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

test('a cycle is told from a diamond', () => {
  const diamond = { a: ['b', 'c'], b: ['d'], c: ['d'] };
  expect(cyclesIn(new Map(Object.entries(diamond)))).toEqual([]);
  expect(cyclesIn(new Map(Object.entries({ ...diamond, d: ['b'] })))).toEqual(['b > d > b']);
});

test('src/ and rules/ have no import cycle', () => {
  expect(imports.get(path.join('src', 'index.ts'))).not.toEqual([]);
  expect(cyclesIn(imports)).toEqual([]);
});

test('building needs fewer than 100 packages, whatever the platform adds', () => {
  const needed = new Set(Object.keys(buildDependencies({ withTypes: false })));
  expect([...needed]).toEqual(expect.arrayContaining(['ajv', 'esbuild', 'yargs']));
  for (const name of needed)
    for (const next of Object.keys(lock.packages[`node_modules/${name}`]?.dependencies ?? {}))
      needed.add(next);
  // esbuild adds one program, and a package may be there in two versions.
  expect(needed.size).toBeLessThan(97);
});

test('no package is both bundled and installed', () => {
  const notices = fs.readFileSync(path.join(TOP, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  const bundled = notices.match(/^\S+(?= \d+\.\d+\.\d+ \()/gm);
  expect(bundled).toContain('yargs');
  expect(bundled.filter((name) => name in manifest.dependencies)).toEqual([]);
});
