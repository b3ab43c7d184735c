import { expect, test } from 'vitest';
import { builtInRules } from '../../src/app/rules.js';
import { rulesPage } from '../../src/report/rule-docs.js';

test('docs/rules.md is what `npm run docs` writes', async () => {
  await expect(rulesPage(builtInRules)).toMatchFileSnapshot('../../docs/rules.md');
});
