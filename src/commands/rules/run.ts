import { isPluginRule } from '../../config/check-rules.js';
import type { Rule } from '../../kit/index.js';
import { rulesFor } from '../../project/lint-project.js';
import { locateTarget } from '../../project/locate.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import { builtInRules } from '../../project/rules.js';

/** Plugins are the project's own code, so they are loaded only when one of their rules is asked for. */
export async function rulesToExplain(
  id: string | undefined,
  options: ProjectOptions,
): Promise<readonly Rule[]> {
  return id !== undefined && isPluginRule(id)
    ? rulesFor(openProject(locateTarget(options.cwd), options), true)
    : builtInRules;
}
