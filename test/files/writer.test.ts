import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { diskSource } from '../../src/files/disk.js';
import { Draft } from '../../src/files/draft.js';
import { FileTree } from '../../src/files/tree.js';
import { writeSteps } from '../../src/files/writer.js';
import { type Edit, replace } from '../../src/model/index.js';
import { filesIn } from '../support/memory.js';
import { scratchFolder } from '../support/repository.js';

afterEach(() => vi.restoreAllMocks());

const EDITS: Edit[] = [
  replace({ file: 'a.md', start: 0, end: 3 }, 'ONE'),
  replace({ file: 'link.md', start: 0, end: 3 }, 'TWO'),
  { kind: 'create', file: 'new/deep/run.sh', content: 'exit', executable: true },
  { kind: 'move', file: 'old', to: 'moved/here' },
  { kind: 'unlink', file: 'link.md' },
  { kind: 'link', file: 'link.md', target: 'a.md' },
];

function project() {
  const top = scratchFolder();
  const at = (file: string) => path.join(top, file);
  fs.mkdirSync(at('old'));
  fs.writeFileSync(at('a.md'), 'one\r\nend');
  fs.writeFileSync(at('old/b.md'), 'two\n');
  fs.chmodSync(at('a.md'), 0o751);
  fs.symlinkSync('old/b.md', at('link.md'));
  const draft = new Draft(new FileTree(top, diskSource(top))).apply(EDITS);
  const files = () => filesIn(new FileTree(top, diskSource(top)));
  const state = () => ({
    files: files(),
    modes: fs.readdirSync(top).map((name) => [name, fs.lstatSync(at(name)).mode]),
  });
  return { at, draft, files, state, batch: { top, steps: draft.steps } };
}

test('the disk ends up as the draft said, with modes and line endings kept', () => {
  const { at, draft, files, batch } = project();
  const planned = filesIn(draft.tree);
  writeSteps([batch]);
  expect(files()).toEqual(planned);
  expect(planned).toEqual({
    'a.md': 'ONE\r\nend',
    'link.md': '-> a.md',
    'moved/here/b.md': 'TWO\n',
    'new/deep/run.sh': 'exit',
  });
  expect(fs.statSync(at('a.md')).mode & 0o777).toBe(0o751);
  expect(fs.statSync(at('new/deep/run.sh')).mode & 0o100).toBe(0o100);
});

test.runIf(process.getuid?.() === 0)("root leaves a file its owner's", () => {
  const { at, batch } = project();
  fs.chownSync(at('a.md'), 1234, 1234);
  writeSteps([batch]);
  expect(fs.statSync(at('a.md'))).toMatchObject({ uid: 1234, gid: 1234 });
});

test.each([
  ['writeFileSync', 4],
  ['chmodSync', 2],
  ['renameSync', 3],
  ['mkdirSync', 3],
  ['unlinkSync', 1],
  ['symlinkSync', 1],
] as const)('whichever %s fails, nothing is changed', (call, calls) => {
  for (let failing = 1; failing <= calls; failing++) {
    const { state, batch } = project();
    const before = state();
    const real = fs[call] as (...args: unknown[]) => unknown;
    let made = 0;
    const spy = vi.spyOn(fs, call).mockImplementation(((...args: unknown[]) => {
      if (++made !== failing) return real(...args);
      throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    }) as never);
    expect(() => writeSteps([batch])).toThrow('the disk is full. Nothing was changed.');
    spy.mockRestore();
    expect(state()).toEqual(before);
  }
});

test.each([
  ['old/b.md', 'it changed since it was read'],
  ['new/deep/run.sh', 'it already exists'],
  ['moved/here', 'it already exists'],
])("someone else's %s is kept, and the rest is undone", (file, reason) => {
  const { at, state, batch } = project();
  fs.mkdirSync(path.dirname(at(file)), { recursive: true });
  fs.writeFileSync(at(file), 'theirs');
  const before = state();
  expect(() => writeSteps([batch])).toThrow(reason);
  expect(state()).toEqual(before);
});

test('a failure in one project undoes the others', () => {
  const [first, second] = [project(), project()];
  const before = first.state();
  fs.rmSync(second.at('a.md'));
  expect(() => writeSteps([first.batch, second.batch])).toThrow('no such file');
  expect(first.state()).toEqual(before);
});

test('it does not claim that nothing changed when undoing fails', () => {
  const { at, batch } = project();
  fs.writeFileSync(at('moved'), '');
  vi.spyOn(fs, 'rmdirSync').mockImplementationOnce(() => {
    throw new Error('busy');
  });
  expect(() => writeSteps([batch])).toThrow('Undoing the earlier changes failed too: busy');
});
