// Where a branch's config asks less of skills than the merge base's did.
import type { Config, SettingsLayer } from '../../config/config.js';
import type { Rule } from '../../kit/index.js';
import { type Setting, settingFor } from '../../lint/settings.js';
import { type RuleSettings, SEVERITY_RANK } from '../../model/index.js';
import { builtInRules } from '../../project/rules.js';
import { recordOf, uniqueBy, wordList } from '../../util/index.js';
import { settingLines } from './automation.js';
import { difference } from './gains.js';
import type { Waiver } from './report.js';

/** Lines of the config, as `settingLines` writes them, that let more pass when they come or go. */
const LOOSENS_IF_ADDED = /^(?:ignore: [^!]|origins\.|profiles:|contextWindow:)/;
const LOOSENS_IF_REMOVED = /^(?:ignore: !|origins\.project|profiles:|plugins:|frontmatter\.)/;
/** Options that name exceptions. Every other option names something to check. */
const EXCEPTIONS = wordList('allow tools exempt served waiver fallback sparesLabels');
/** Options that check nothing until they are set. */
const ALLOW_LISTS = wordList('tools served');
/** In other rules, a limit of 0 is no limit. */
const STRICTEST_AT_ZERO = wordList('growth-budget map-without-atlas');

/** @param profiles The rule settings of each profile in use. */
export function configWaivers(
  now: Config,
  then: Config,
  profiles: readonly RuleSettings[],
): Waiver[] {
  const path = now.files.at(-1) ?? then.files.at(-1) ?? '';
  const { added, removed } = difference(linesOf(then), linesOf(now));
  const details = [
    ...added.filter((line) => LOOSENS_IF_ADDED.test(line)).map((line) => `adds ${line}`),
    ...removed.filter((line) => LOOSENS_IF_REMOVED.test(line)).map((line) => `drops ${line}`),
  ];
  const layers = [...now.layers, ...then.layers];
  const ids = new Set(layers.flatMap(({ rules }) => Object.keys(rules)));
  const globs = [...new Set(layers.flatMap(globsOf))];
  const defaults = profiles.length > 0 ? profiles : [{}];

  const ofRules = [...ids].flatMap((id) => {
    const rule = ruleNamed(id);
    const loosenedAt = (glob?: string): string[] =>
      defaults.flatMap((own) => {
        const settingIn = (config: Config): Setting =>
          settingFor(rule, [own], layersAt(config, glob));
        return loosenings(id, settingIn(then), settingIn(now));
      });
    const everywhere = loosenedAt();
    const inPlaces = globs.flatMap((glob) =>
      loosenedAt(glob)
        .filter((detail) => !everywhere.includes(detail))
        .map((detail) => `${detail}, for ${glob}`),
    );
    // Profiles may differ in what the setting was, and one account of it is enough.
    const distinct = uniqueBy([...everywhere, ...inPlaces], (detail) =>
      detail.replace(/ \(was .*\)/, ''),
    );
    return distinct.map((detail): Waiver => ({ path, rule: id, kind: 'config', detail }));
  });
  return [
    ...ofRules,
    ...details.map((detail): Waiver => ({ path, rule: null, kind: 'config', detail })),
  ];
}

function linesOf({ layers }: Config): string[] {
  const files = new Set(layers.map(({ origin }) => origin?.json.value));
  return [...files].flatMap((written) =>
    Object.entries(recordOf(written)).flatMap(([key, value]) => settingLines(value, key)),
  );
}

function globsOf({ origin }: SettingsLayer): string[] {
  const globs = origin?.json.strings([...origin.keys.slice(0, -1), 'files']) ?? [];
  return globs.map(({ value }) => value.replace(/^!/, ''));
}

/** The glob itself stands in for the files that it matches, so that an override counts before there are any. */
function layersAt({ layers }: Config, glob?: string): SettingsLayer[] {
  return layers.filter(
    ({ matches }) =>
      !matches || (glob !== undefined && matches(glob.replace(/^\.?\/|\{|,[^}]*\}/g, ''))),
  );
}

/** A plugin's rules are not loaded, since the branch can change their code. */
function ruleNamed(id: string): Rule {
  const unknown: Rule = { id, severity: 'error', docs: { summary: '' }, check: () => undefined };
  return builtInRules.find((rule) => rule.id === id) ?? unknown;
}

function loosenings(id: string, before: Setting, after: Setting): string[] {
  const rankOf = ({ severity }: Setting): number =>
    severity === 'off' ? -1 : SEVERITY_RANK[severity];
  if (before.severity === 'off') return [];
  const lowered =
    rankOf(after) < rankOf(before) ? [`is ${after.severity} (was ${before.severity})`] : [];
  if (after.severity === 'off') return lowered;

  const [was, is] = [recordOf(before.options), recordOf(after.options)];
  const text = (value: unknown): string => (value === undefined ? 'unset' : JSON.stringify(value));
  const ofOptions = Object.keys({ ...was, ...is }).flatMap((name) => {
    const [old, value] = [was[name], is[name]];
    if (text(old) === text(value) || (old === undefined && ALLOW_LISTS.includes(name))) return [];
    if (Array.isArray(value)) {
      const { added, removed } = difference([old ?? []].flat().map(text), value.map(text));
      const [verb, items] = EXCEPTIONS.includes(name) ? ['gains', added] : ['loses', removed];
      return items.length > 0 ? `${name} ${verb} ${items.join(', ')}` : [];
    }
    return isLooser(id, name, old, value) ? `${name} is ${text(value)} (was ${text(old)})` : [];
  });
  return [...lowered, ...ofOptions];
}

function isLooser(id: string, name: string, before: unknown, after: unknown): boolean {
  const limit = (value: unknown): number =>
    typeof value === 'number' && (value > 0 || STRICTEST_AT_ZERO.includes(id)) ? value : Infinity;
  if (typeof (before ?? after) === 'number') return limit(after) > limit(before);
  return Boolean(EXCEPTIONS.includes(name) && !Array.isArray(before) ? after : before);
}
