import { print } from '../../report/output.js';
import { defineCommand } from '../command.js';

export default defineCommand({
  name: 'rules',
  group: 'setup',
  operands: '[id]',
  summary: 'List the rules, or explain one',
  options: {},
  examples: [['rules map-budget', 'The reason, options and examples of one rule']],
  async run(flags, [id]) {
    const { explainRules } = await import('./run.js');
    print(await explainRules(id, { cwd: flags.cwd, config: flags.config }));
  },
});
