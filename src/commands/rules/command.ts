import { colorsFor, print } from '../../report/output.js';
import { SkillsError } from '../../util/index.js';
import { defineCommand } from '../command.js';

export default defineCommand({
  name: 'rules',
  group: 'setup',
  operands: '[id]',
  summary: 'List the rules, or explain one',
  options: {},
  examples: [['rules map-budget', 'The reason, options and examples of one rule']],
  async run(flags, [id]) {
    const { rulesToExplain } = await import('./run.js');
    const { unknownRule } = await import('../../config/check-rules.js');
    const { prettyRule, prettyRuleList } = await import('./output.js');
    const rules = await rulesToExplain(id, { cwd: process.cwd(), config: flags.config });
    const rule = rules.find((each) => each.id === id);
    if (id !== undefined && !rule) throw new SkillsError(unknownRule(id, rules));
    print(
      rule
        ? prettyRule(rule, colorsFor())
        : prettyRuleList(rules, colorsFor(), process.stdout.columns || undefined),
    );
    return 0;
  },
});
