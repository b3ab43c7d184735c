import { isPluginRule, unknownRule } from '../../config/check-rules.js';
import { rulesFor } from '../../project/lint-project.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import { builtInRules } from '../../project/rules.js';
import { colorsFor } from '../../report/output.js';
import { SkillsError } from '../../util/index.js';
import { prettyRule, prettyRuleList } from './output.js';

export async function explainRules(
  id: string | undefined,
  options: ProjectOptions,
): Promise<string> {
  if (id === undefined)
    return prettyRuleList(builtInRules, colorsFor(), process.stdout.columns || Infinity);
  // Plugins are the project's own code, so they are loaded only when one of their rules is asked for.
  const rules = isPluginRule(id) ? await rulesFor(openProject(options), true) : builtInRules;
  const rule = rules.find((each) => each.id === id);
  if (!rule) throw new SkillsError(unknownRule(id, rules));
  return prettyRule(rule, colorsFor());
}
