import type { Section } from '../../model/index.js';
import { encloses, isWithin, largestFirst, quote, type Span, sum } from '../../util/index.js';
import { type Choice, holds, whyPinned } from './choice.js';
import { bodyOf, subsectionsOf } from './move.js';
import type { Source } from './source.js';

/** A section with more of the Map than this is the Map, and its subsections are what can go. */
const NEARLY_ALL = 0.75;
/** Below both, a pointer and the turn spent following it cost more than the text. */
const SMALLEST = { bytes: 300, lines: 8 };
/** Worth moving even from a Map that stays over budget. */
const LARGE_BYTES = 5000;

/**
 * Look-up material, then the largest sections until the Map fits.
 * @param mapAfter The Map's text once these sections have left.
 */
export function chooseForBudget(
  source: Source,
  mapAfter: (sections: readonly Section[]) => string,
): Choice {
  const { map, lookUpAt, unitsOver } = source;
  const named = map.sections.filter(({ start }) => lookUpAt.includes(start));
  const lookUp = named.flatMap((section) => candidatesIn(section, source, false));
  const whyStaying = (sections: readonly Section[]): string[] =>
    sections.flatMap((section) => whyPinned(section, source) ?? []);
  const units = unitsOver(mapAfter(lookUp));
  if (units.length === 0) return { sections: lookUp, notes: whyStaying(named) };

  const size = ({ start, end, bytes }: Section): number =>
    units.every((unit) => unit === 'lines') ? map.text.slice(start, end).split('\n').length : bytes;
  const main = mainOf(source).filter((section) => !named.includes(section));
  const ranked = (divide: boolean): Section[] =>
    largestFirst(
      main
        .flatMap((section) => candidatesIn(section, source, divide))
        .filter((section) => !named.some((other) => holds(section, other) || holds(other, section)))
        .filter((section) => pointerCount(section, source) * 2 <= linesOf(section, source).length),
      size,
    );

  const [divided, whole] = [ranked(true), ranked(false)];
  for (const candidates of [divided, whole]) {
    const firstOf = (count: number): Section[] => [...lookUp, ...candidates.slice(0, count)];
    const needed = leastCount(
      candidates.length,
      (n) => unitsOver(mapAfter(firstOf(n))).length === 0,
    );
    if (needed !== undefined && !isWholeMap(firstOf(needed), source))
      return { sections: firstOf(needed), notes: whyStaying(named) };
  }

  const large = divided.filter(({ bytes }) => bytes > LARGE_BYTES);
  const isAll = large.length > 0 && !leavesText([...lookUp, ...large], source);
  const pinned = whyStaying(largestFirst([...named, ...main], size)).slice(0, 3);
  const lone = isWholeMap(whole, source) ? whole[0] : undefined;
  const advice = lone
    ? `${quote(lone.title)} is the whole Map: divide it with subheadings, or move it with --section.`
    : 'Moving whole sections cannot make the Map fit: shorten it, or put more of its text under headings.';
  return {
    sections: [...lookUp, ...(isAll ? large.slice(0, -1) : large)],
    notes: [...pinned, advice],
  };
}

/** The sections below the title, whatever their level. */
function mainOf({ map: { sections, text } }: Source): Section[] {
  return subsectionsOf({ start: -1, end: text.length }, sections).flatMap((section, index) => {
    const parts = subsectionsOf(section, sections);
    return section.depth === 1 && (index === 0 || parts.length > 0) ? parts : [section];
  });
}

/** A section, or its parts if it cannot or should not go whole. */
function candidatesIn(section: Section, source: Source, divide: boolean): Section[] {
  const { map, lookUpAt } = source;
  const parts = subsectionsOf(section, map.sections);
  const share = (section.end - section.start) / (map.text.length - map.bodyStart);
  const isNearlyAll = divide && parts.length > 1 && share > NEARLY_ALL;
  if (isNearlyAll || whyPinned(section, source))
    return parts.flatMap((part) => candidatesIn(part, source, divide));
  const isSmall =
    section.bytes < SMALLEST.bytes && linesOf(section, source).length < SMALLEST.lines;
  return isSmall && !lookUpAt.includes(section.start) ? [] : [section];
}

/** Swapping all of a Map for one pointer saves nothing, as the file is then read on every use. */
function isWholeMap(sections: readonly Section[], source: Source): boolean {
  return sections.length === 1 && !leavesText(sections, source);
}

function leavesText(sections: readonly Section[], { map }: Source): boolean {
  const filled = ({ start, end }: Omit<Span, 'file'>): number =>
    map.text.slice(start, end).replace(/\s/g, '').length;
  const headings = map.sections
    .filter(({ start }) => !sections.some((section) => encloses(section, start)))
    .map(({ heading }) => heading);
  return (
    filled({ start: map.bodyStart, end: map.text.length }) > sum([...sections, ...headings], filled)
  );
}

function linesOf(section: Section, { map, tree }: Source): string[] {
  const { start, end } = bodyOf(map, tree, section);
  return map.text
    .slice(start, end)
    .split(/[\r\n]/)
    .filter((line) => line.trim() !== '');
}

/** How many of its lines point into the skill. Saying what to read is the Map's own job. */
function pointerCount(section: Section, { skill, map, links }: Source): number {
  const places = [
    ...links.map(({ link, status, path }) => ({ at: link, status, path })),
    ...skill.paths.map(({ mention, status, path }) => ({ at: mention, status, path })),
  ].filter(
    ({ at, status, path }) =>
      at.file === map.path &&
      encloses(section, at.start) &&
      status === 'found' &&
      isWithin(skill.dir, path),
  );
  return new Set(places.map(({ at }) => map.text.lastIndexOf('\n', at.start))).size;
}

/** By bisection, since each test measures a whole Map. */
function leastCount(most: number, isEnough: (count: number) => boolean): number | undefined {
  if (!isEnough(most)) return undefined;
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isEnough(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
