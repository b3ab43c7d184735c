// `split` reads the rules' settings and calls the functions that they call, so it agrees with `lint`.
import { tokenCounter } from '../../catalog/tokens.js';
import type { Config } from '../../config/config.js';
import { largeLookUpSections, mapExcess, type MapLimits, type Rule } from '../../kit/index.js';
import { type Raised, runRules } from '../../lint/run-rules.js';
import { layersByFile, type Setting, settingFor } from '../../lint/settings.js';
import { silences } from '../../lint/suppress.js';
import type { Document, Skill } from '../../model/index.js';
import { readDocument } from '../../parse/markdown/document.js';
import { profileOf } from '../../profiles/profile.js';
import { isRecord, type Span, wholeFile } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

/** How a Map stands against the project's settings. */
export interface Verdicts {
  /** The findings that its `skills-disable` comments may silence, and so have to follow. */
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
  const layersHere = layersByFile(layers)(map.path);
  const ruleOf = (id: string): Rule[] => rules.filter((rule) => rule.id === id);
  const settingsOf = (id: string): Setting[] =>
    ruleOf(id).flatMap((rule) =>
      views.map((view) => settingFor(rule, [profileOf(view).rules, view.settings], layersHere)),
    );
  const optionsInForce = <Options>(id: string): Options[] =>
    settingsOf(id).flatMap(({ severity, options }) =>
      severity === 'off' ? [] : (options as Options),
    );
  const isSilenced = (id: string, at: Span): boolean =>
    ruleOf(id).some((rule) => {
      const finding = { rule, problem: { at, message: '' }, severity: rule.severity };
      return map.suppressions.some((comment) =>
        silences(comment, { ...finding, isSelected: true }),
      );
    });

  const budgets = isSilenced('map-budget', wholeFile(map.path))
    ? []
    : optionsInForce<MapLimits>('map-budget');
  const unitsOverIn = (document: Document): string[] =>
    budgets.flatMap((limits) => mapExcess(document, limits).units);
  const isOver = unitsOverIn(map).length > 0;
  const countTokens = tokenCounter(tokenizer);
  const { path, encoding, bom } = map;

  const selection = { hasSkill: (each: Skill) => each.path === path, hasFinding: () => false };
  const raised =
    map.suppressions.length > 0 ? runRules(workspace, { rules, layers, selection }) : [];
  return {
    raised: raised.filter(({ problem }) => problem.at.file === path),
    lookUpAt: optionsInForce<{ bytes: number }>('map-holds-atlas')
      .flatMap(({ bytes }) => largeLookUpSections(map, bytes))
      .filter(({ section }) => !isSilenced('map-holds-atlas', section.heading))
      .map(({ section }) => section.start),
    unitsOver: (text) =>
      isOver ? unitsOverIn(readDocument({ path, encoding, bom, text }, countTokens)) : [],
    hasRelativePointers: settingsOf('path-dangling')
      .flatMap(({ options }) => (isRecord(options) ? options.pointers : []))
      .includes('relative'),
  };
}
