import type { SettingsLayer } from '../config/config.js';
import { memoize, type Rule, type RuleSettings, type Severity } from '../kit/index.js';

export interface Setting {
  readonly severity: Severity | 'off';
  /** The config chose the severity, so a finding cannot choose its own. */
  readonly isFixed: boolean;
  readonly options: object;
}

/** The default yields to the profile's settings, those to the config, and that to its overrides. */
export function settingFor(
  rule: Rule,
  fromProfile: readonly RuleSettings[],
  fromConfig: readonly SettingsLayer[],
): Setting {
  const [profiled, configured] = [
    fromProfile.map((rules) => rules[rule.id]),
    fromConfig.map(({ rules }) => rules[rule.id]),
  ];
  const all = [...profiled, ...configured];
  return {
    severity:
      all.findLast((setting) => setting?.severity)?.severity ??
      (rule.optIn ? 'off' : rule.severity),
    isFixed: configured.some((setting) => setting?.severity),
    options: all.reduce<object>(
      (options, setting) => (setting?.options ? { ...options, ...setting.options } : options),
      rule.options?.defaults ?? {},
    ),
  };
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
