import { expect, test } from 'vitest';
import { oneRule, tea } from '../support/one-rule.js';

const RUNNERS = [
  'python',
  'python3.12 -u',
  'uv run',
  'bun run',
  'npx tsx',
  'zsh',
  'ruby',
  'source',
];

test.each(RUNNERS)('every rule knows that `%s` runs a file', (runner) => {
  const block = (path: string) =>
    tea(`\`\`\`sh\n${runner} ${path}\n\`\`\``, { 'scripts/fill.py': '', 'top.py': '' });
  expect(oneRule('reference-case').found(block('Top.py'))).toHaveLength(1);
  expect(oneRule('path-dangling').found(block('scripts/gone.py'))).toHaveLength(1);
  expect(oneRule('reference-machine-path').found(block('/home/kmori/x.py'))).toHaveLength(1);
});

test('a link is decoded for every rule', () => {
  const files = tea('[a](references/caf%C3%A9.md) [b](references/gu%69de.md)', {
    'references/café.md': '',
    'references/guide.md': '',
  });
  expect(oneRule('link-dangling').found(files)).toEqual([]);
  expect(oneRule('reference-orphan').found(files)).toEqual([]);
});
