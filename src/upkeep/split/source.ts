// `split` reads the rules' settings and calls the functions that they call, so it agrees with `lint`.
import {
  atlasExcess,
  type AtlasLimits,
  largeLookUpSections,
  type MovableSection,
  mapExcess,
  type MapLimits,
  type MapUnit,
} from '../../analysis/index.js';
import { runRules } from '../../lint/run-rules.js';
import { layersByFile, optionsInForce } from '../../lint/settings.js';
import { silences } from '../../lint/suppress.js';
import type { Document, Section, Skill } from '../../model/index.js';
import { readDocument } from '../../parse/markdown/document.js';
import { builtInRules } from '../../project/rules.js';
import { encloses, formatNumber, once } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { type DividedDocument, dividedDocument } from './layout.js';

/** A skill whose Map is about to be split, and what the project's settings ask of it. */
export interface SplitSource extends DividedDocument {
  readonly skill: Skill;
  /** The sections that `map-holds-atlas` reports. They move even if the Map is within budget. */
  readonly tooLarge: readonly MovableSection[];
  /** Whether a comment says that the section at this offset is meant to be in the Map. */
  isKeptByComment(offset: number): boolean;
  /** The units in which the Map would be over budget, if it had this text. */
  unitsOver(text: string): MapUnit[];
  /** The tightest limit of `map-budget` in a unit. Infinite if there is none. */
  budgetIn(unit: MapUnit): number;
  /** The limit of `atlas-budget` that these new files would break, as "25,000 bytes in a file". */
  atlasLimitBrokenBy(pages: readonly Page[]): string | undefined;
}

export interface Page {
  readonly file: string;
  readonly content: string;
}

export interface Choice {
  readonly sections: readonly Section[];
  /** Sections that were to move, and cannot. Each reason is worded to follow the title. */
  readonly kept: { readonly section: Section; readonly reason: string }[];
}

/** Shows the result of moving some sections, before they are chosen. */
export interface Preview {
  /** The units in which the Map would still be over budget. */
  unitsOver(sections: readonly Section[]): MapUnit[];
  /** The limit of `atlas-budget` that the new files would break. */
  brokenLimit(sections: readonly Section[]): string | undefined;
}

export function sourceOf(skill: Skill, workspace: OpenWorkspace): SplitSource {
  const { files, measures, config } = workspace;
  const { map, views } = skill;
  const layersFor = layersByFile(config.layers);
  const rules = new Map(builtInRules.map((rule) => [rule.id, rule]));
  const optionsOf = <Options extends object>(id: string, file = map.path): Options[] =>
    optionsInForce(rules.get(id), skill, layersFor(file));
  const isSilenced = (id: string, offset: number): boolean =>
    map.suppressions.some(
      ({ rule = id, covers, toEndOfFile }) =>
        rule === id && (encloses(covers, offset) || (toEndOfFile && offset === 0)),
    );
  const read = (path: string, text: string): Document =>
    readDocument({ path, encoding: 'utf-8', bom: false, text }, measures.countTokens);

  const budgets = isSilenced('map-budget', 0) ? [] : optionsOf<MapLimits>('map-budget');
  const unitsOverIn = (document: Document): MapUnit[] =>
    budgets.flatMap((limits) => mapExcess(document, limits).units);
  const isOver = unitsOverIn(map).length > 0;
  // Only a lint can tell what a comment silences, so one runs if the Map has such a comment.
  const selection = { hasSkill: ({ path }: Skill) => path === skill.path, hasFinding: () => false };
  const raised = once(() => runRules(workspace, { rules: builtInRules, selection }));
  return {
    ...dividedDocument(map, workspace),
    skill,
    silencedBy: (comment) =>
      raised()
        .filter((each) => each.problem.at.file === skill.path && silences(comment, each))
        .map(({ problem }) => problem.at),
    tooLarge: optionsOf<{ bytes: number }>('map-holds-atlas').flatMap(({ bytes }) =>
      largeLookUpSections(skill, bytes),
    ),
    hasRelativePointers:
      views.some(({ settings }) => hasRelativeForm(settings['path-dangling']?.options)) ||
      optionsOf<object>('path-dangling').some(hasRelativeForm),
    budgetIn: (unit) => Math.min(...budgets.map((limits) => limits[unit] || Infinity)),
    isKeptByComment: (offset) => isSilenced('map-holds-atlas', offset),
    unitsOver: (text) => (isOver ? unitsOverIn(read(map.path, text)) : []),
    atlasLimitBrokenBy(pages) {
      const added = pages.map(({ file, content }) => read(file, content));
      const documentAt = (path: string): Document =>
        added.find((page) => page.path === path) ?? files.document(path);
      // Each new file has its own settings, and the Map's are those of the whole Atlas.
      const [excess] = [...added, map].flatMap(({ path }) =>
        optionsOf<AtlasLimits>('atlas-budget', path)
          .flatMap((limits) => atlasExcess(skill, [...skill.files, ...added], limits, documentAt))
          .filter(
            ({ file = map.path, counted }) =>
              file === path && added.some((page) => counted.includes(page)),
          ),
      );
      const [over] = excess?.over ?? [];
      const scope = excess?.file ? 'a file' : 'all';
      return over && `${formatNumber(over.limit)} ${over.unit} in ${scope}`;
    },
  };
}

function hasRelativeForm(options?: { readonly pointers?: unknown }): boolean {
  return Array.isArray(options?.pointers) && options.pointers.includes('relative');
}
