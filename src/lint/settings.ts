import type { SettingsLayer } from '../config/config.js';
import type { Rule } from '../kit/index.js';
import type { RuleSetting, RuleSettings, Severity, Skill } from '../model/index.js';
import { profileOf } from '../profiles/profile.js';
import { memoize } from '../util/index.js';

export interface Setting {
  readonly severity: Severity | 'off';
  /** The config chose the severity, so a finding cannot choose its own. */
  readonly isFixed: boolean;
  readonly options: object;
  /** The options that the config gives. Absent if the config does not name the rule. */
  readonly configured?: object;
}

/** Later settings win: the rule's default, the profile, the config's `rules`, its `overrides`. */
export function settingFor(
  rule: Rule,
  fromProfile: readonly RuleSettings[],
  fromConfig: readonly SettingsLayer[],
): Setting {
  const written = fromConfig.flatMap(({ rules }) => rules[rule.id] ?? []);
  const all = [...fromProfile.flatMap((rules) => rules[rule.id] ?? []), ...written];
  const chosen = all.findLast(({ severity }) => severity)?.severity;
  return {
    severity: chosen ?? (rule.optIn ? 'off' : rule.severity),
    options: all.reduce(withOptions, rule.options?.defaults ?? {}),
    isFixed: written.some(({ severity }) => severity),
    configured: written.length > 0 ? written.reduce(withOptions, {}) : undefined,
  };
}

function withOptions(earlier: object, { options }: RuleSetting): object {
  return options ? { ...earlier, ...options } : earlier;
}

/** A rule's options under each view of a skill in which it is on. */
export function optionsInForce<Options extends object>(
  rule: Rule | undefined,
  { views }: Skill,
  layers: readonly SettingsLayer[],
): Options[] {
  if (!rule) return [];
  return views
    .map((view) => settingFor(rule, [profileOf(view).rules, view.settings], layers))
    .flatMap(({ severity, options }) => (severity === 'off' ? [] : (options as Options)));
}

/** Files that the same overrides match get the very same array. */
export function layersByFile(
  layers: readonly SettingsLayer[],
): (file: string) => readonly SettingsLayer[] {
  const bySignature = memoize((signature: string) =>
    layers.filter((_, index) => signature[index] === '1'),
  );
  return memoize((file: string) =>
    bySignature(layers.map(({ matches }) => Number(matches?.(file) ?? true)).join('')),
  );
}
