import { expect, test } from 'vitest';
import { rulesPage } from '../../src/commands/rules/output.js';
import { builtInRules } from '../../src/project/rules.js';

test('docs/rules.md is what `npm run docs` writes', async () => {
  await expect(rulesPage(builtInRules)).toMatchFileSnapshot('../../docs/rules.md');
});
