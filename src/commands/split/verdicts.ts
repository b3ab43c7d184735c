// Asks the rules themselves, so that `split` and `lint` never disagree.
import { tokenCounter } from '../../catalog/tokens.js';
import type { Config } from '../../config/config.js';
import type { Problem, Rule } from '../../kit/index.js';
import { type Raised, runRules } from '../../lint/run-rules.js';
import { layersByFile, type Setting, settingFor } from '../../lint/settings.js';
import { silences } from '../../lint/suppress.js';
import type { Skill } from '../../model/index.js';
import { readDocument } from '../../parse/markdown/document.js';
import { profileOf } from '../../profiles/profile.js';
import { isRecord } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

/** What the rules, as the project sets them, say about a Map. */
export interface Verdicts {
  /** All that they find in it, before comments silence any of that. */
  readonly raised: readonly Raised[];
  /** Where the sections that `map-holds-atlas` names start. */
  readonly lookUpAt: readonly number[];
  /** The units in which it would be over budget, if it had this text. */
  readonly unitsOver: (text: string) => string[];
  /** `references/x.md` is read from the file that says it, not from the skill's folder. */
  readonly hasRelativePointers: boolean;
}

export function verdictsOn(
  skill: Skill,
  workspace: OpenWorkspace,
  rules: readonly Rule[],
  { layers, tokenizer }: Config,
): Verdicts {
  const { map, views } = skill;
  const selection = { hasSkill: ({ path }: Skill) => path === map.path, hasFinding: () => false };
  // Most rules matter here only if a comment might silence them.
  const wanted = rules.filter(({ id }) => map.suppressions.length > 0 || id.startsWith('map-'));
  const raised = runRules(workspace, { rules: wanted, layers, selection }).filter(
    ({ problem }) => problem.at.file === map.path,
  );
  const heard = (id: string): Raised[] =>
    raised.filter(
      (each) => each.rule.id === id && !map.suppressions.some((comment) => silences(comment, each)),
    );
  const settingOf = (rule: Rule, view: Skill): Setting =>
    settingFor(rule, [profileOf(view).rules, view.settings], layersByFile(layers)(map.path));

  const [budget] = heard('map-budget').map(({ rule }) => rule);
  const countTokens = tokenCounter(tokenizer);
  const unitsOver = (text: string): string[] => {
    const { path, encoding, bom } = map;
    const value = readDocument({ path, encoding, bom, text }, countTokens);
    const units: string[] = [];
    const report = ({ measures = {} }: Problem): void => void units.push(...Object.keys(measures));
    for (const view of views) {
      const setting = budget && settingOf(budget, view);
      if (!setting || setting.severity === 'off') continue;
      const shortened = Object.create(view, { map: { value } }) as Skill;
      budget.check({ skill: shortened, workspace, options: setting.options, report });
    }
    return units;
  };

  const pointerForms = rules
    .filter(({ id }) => id === 'path-dangling')
    .flatMap((rule) => views.map((view) => settingOf(rule, view).options))
    .flatMap((options) => (isRecord(options) ? options.pointers : []));
  return {
    raised,
    lookUpAt: heard('map-holds-atlas').map(({ problem }) => problem.at.start),
    unitsOver,
    hasRelativePointers: pointerForms.includes('relative'),
  };
}
