import {
  isPlainlyLookUp,
  movableIn,
  type MovableSection,
  movableSections,
  subsectionsOf,
} from '../../analysis/index.js';
import type { Section } from '../../model/index.js';
import { encloses, firstPassing, largestFirst, uniqueBy } from '../../util/index.js';
import type { Choice, Preview, SplitSource } from './source.js';

/**
 * Chooses the sections that `map-holds-atlas` reports, then more look-up material and branches until
 * the Map fits. Nothing else moves: a Map over budget is better than one that has lost its procedure.
 */
export function chooseUnasked(source: SplitSource, preview: Preview): Choice {
  const { skill, document: map } = source;
  const overLimit: Choice['kept'] = [];
  /** Adds each wanted section that `atlas-budget` has room for, or else its subsections. */
  const admit = (chosen: readonly Section[], wanted: readonly MovableSection[]): Section[] => {
    const allowed = wanted.filter(({ section }) => !source.isKeptByComment(section.start));
    const all = [...chosen, ...allowed.map(({ section }) => section)];
    if (allowed.length === 0 || !preview.brokenLimit(all)) return all;
    let admitted = [...chosen];
    for (const { section, kind } of allowed) {
      const limit = preview.brokenLimit([...admitted, section]);
      if (limit === undefined) admitted.push(section);
      else {
        overLimit.push({ section, reason: `as a whole would break \`atlas-budget\` (${limit})` });
        const parts = subsectionsOf(section, map.sections).flatMap((part) => [
          ...movableIn(skill, part, kind),
        ]);
        admitted = admit(admitted, parts);
      }
    }
    return admitted;
  };

  const tooLarge = uniqueBy(source.tooLarge, ({ section }) => section.start);
  const first = admit([], tooLarge);
  const units = preview.unitsOver(first);
  const others = (units.length > 0 ? [...movableSections(skill)] : []).filter(
    ({ section }) => !tooLarge.some((large) => encloses(large.section, section.start)),
  );
  const size = ({ section: { start, end, bytes } }: MovableSection): number =>
    units.every((unit) => unit === 'lines') ? map.text.slice(start, end).split('\n').length : bytes;
  const surestFirst = largestFirst(largestFirst(others, size), ({ kind }) =>
    Number(kind === undefined || isPlainlyLookUp(kind)),
  );
  const all = admit(first, surestFirst);
  // Bisects for the fewest that are enough, since each test measures a whole Map.
  const fits = (amount: number): boolean => preview.unitsOver(all.slice(0, amount)).length === 0;
  return { sections: all.slice(0, firstPassing(first.length, all.length, fits)), kept: overLimit };
}
