import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Snapshot } from '../../src/files/git-snapshot.js';
import { listingsOf } from '../../src/files/listings.js';
import { ancestors, baseName } from '../../src/util/index.js';
import { runs } from '../support/property.js';

// Names that sort just before and after `a/`, and ones that look like parts of a row.
const NAMES = ['a', 'a.md', 'a-b', 'a0', '.a', 'é', '😀', '\uffee', 'SKILL.md', '120000 a', 'b\tc'];
const ID = '0'.repeat(34) + '120000';
const paths = fc
  .uniqueArray(
    fc
      .array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 3 })
      .map((names) => names.join('/')),
    { maxLength: 25, size: 'max' },
  )
  .map((all) => all.filter((path) => !all.some((other) => other.startsWith(`${path}/`))));

function snapshotOf(files: string[]) {
  const rows = files.map((path) => Buffer.from(path)).sort(Buffer.compare);
  return new Snapshot(
    rows.map((path) => `H 100644 ${ID} 0\t${path.toString('latin1')}\0`).join(''),
  );
}

function expectToHold(snapshot: Snapshot, files: string[]) {
  for (const [dir, listing] of listingsOf(files.map((path) => [path, 'file'])))
    expect(new Map([...snapshot.list(dir)].map(([name, { kind }]) => [name, kind]))).toEqual(
      listing,
    );
  const all = [...new Set(files.flatMap((path) => [path, ...ancestors(path)]))];
  for (const name of NAMES)
    expect(snapshot.named(name).sort()).toEqual(
      all.filter((path) => baseName(path) === name).sort(),
    );
  expect(snapshot.links()).toEqual([]);
}

test('a snapshot lists and finds what a plain list of its paths holds, before and after changes', () => {
  const property = fc.property(paths, paths, (before, after) => {
    expectToHold(snapshotOf(before), before);
    const changes = [...new Set([...before, ...after])].map((path) => ({
      path,
      id: ID,
      mode: after.includes(path) ? '100644' : undefined,
    }));
    expectToHold(snapshotOf(before).with(changes), after);
  });
  fc.assert(property, { seed: 14, numRuns: runs(60) });
});
