import path from 'node:path';
import { ESLint, Linter } from 'eslint';
import { beforeAll, expect, test } from 'vitest';

const eslint = new ESLint({ cwd: path.resolve(import.meta.dirname, '..') });
// Loading the config loads TypeScript.
beforeAll(() => eslint.calculateConfigForFile('src/index.ts'), 120_000);

/** What eslint.config.js says of an import in a file, as a statement and as an `import()`. */
async function complaints(file: string, imported: string) {
  const { rules } = await eslint.calculateConfigForFile(file);
  const restrictions = Object.entries(rules).filter(([id]) => id.startsWith('no-restricted-'));
  return new Linter()
    .verify(`import '${imported}';\nimport('${imported}');`, {
      rules: Object.fromEntries(restrictions),
    })
    .map(({ message }) => message);
}

test.each([
  ['src/parse/a.ts', '../workspace/a.js', 'src/parse comes before src/workspace'],
  ['src/commands/lint/a.ts', '../../cli/main.js', 'src/commands comes before src/cli'],
  ['src/lint/a.ts', '../../rules/index.js', 'Only src/project lists the rules'],
  ['src/workspace/a.ts', 'node:fs', 'Read through a FileTree'],
  ['src/kit/a.ts', 'child_process', 'Read through a FileTree'],
  ['src/lint/a.ts', '../profiles/codex/index.js', 'asks which profile it is'],
  ['src/commands/move/a.ts', '../rename/names.js', 'What two commands share'],
  ['src/commands/move/a.ts', '../lint/formats/json.js', 'What two commands share'],
  ['src/commands/move/a.ts', '../../commands/rename/names.js', 'What two commands share'],
  ['src/commands/cost/formats/a.ts', '../../lint/run.js', 'What two commands share'],
  ['rules/a.ts', './b.js', 'A rule imports only'],
  ['rules/a.ts', '../src/kit/rule.js', 'A rule imports only'],
  ['rules/a/index.ts', '../b/index.js', 'A rule imports only'],
  ['rules/a/index.ts', '../../src/files/index.js', 'A rule imports only'],
])('%s may not import %s', async (file, imported, reason) => {
  const complaint = expect.stringContaining(reason);
  expect(await complaints(file, imported)).toEqual([complaint, complaint]);
});

test.each([
  ['src/workspace/a.ts', '../profiles/index.js'],
  ['src/files/a.ts', 'node:fs'],
  ['src/project/a.ts', '../../rules/index.js'],
  ['src/commands/move/a.ts', '../apply.js'],
  ['src/commands/move/a.ts', '../../lint/selection.js'],
  ['src/commands/cost/formats/a.ts', '../run.js'],
  ['src/commands/cost/formats/a.ts', '../../../catalog/cost.js'],
  ['rules/a.ts', '../src/kit/index.js'],
  ['rules/a/index.ts', './b.js'],
])('%s may import %s', async (file, imported) => {
  expect(await complaints(file, imported)).toEqual([]);
});
