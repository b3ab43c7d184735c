import { nearestOnes } from '../../catalog/lookup.js';
import type { Section } from '../../model/index.js';
import { baseName, foldCase, listOf, quote, SkillsError } from '../../util/index.js';
import { type Choice, holds, whyPinned } from './choice.js';
import { bodyOf } from './move.js';
import type { Source } from './source.js';

/** The sections given with `--section`: by heading, or by anchor after a `#`. */
export function chooseNamed(source: Source, headings: readonly string[]): Choice {
  const named = [...new Set(headings.map((heading) => sectionNamed(heading, source)))];
  const outermost = named.filter((section) => !named.some((other) => holds(other, section)));
  for (const section of outermost) {
    const reason = whyPinned(section, source);
    if (reason) throw new SkillsError(reason);
  }
  return {
    sections: outermost.filter((section) => !whyIdle(section, source)),
    notes: outermost.flatMap((section) => whyIdle(section, source) ?? []),
  };
}

function whyIdle(section: Section, { skill, map, tree }: Source): string | undefined {
  const { start, end } = bodyOf(map, tree, section);
  const text = map.text.slice(start, end).trim();
  if (text === '') return `${quote(section.title)} is empty.`;
  if (/[\r\n]/.test(text)) return undefined;
  const page = skill.atlas.find(
    ({ path, sections }) => text.includes(baseName(path)) && sections[0]?.title === section.title,
  );
  return page && `${quote(section.title)} is already in ${quote(baseName(page.path))}.`;
}

function sectionNamed(heading: string, { map }: Source): Section {
  const loose = (text: string): string =>
    foldCase(
      text
        .replace(/^#+\s|[`*]/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    );
  const tests = [
    ({ title }: Section): boolean => title === heading,
    ({ title }: Section): boolean => loose(title) === loose(heading),
    ({ slug }: Section): boolean => slug === heading.replace(/^#/, ''),
  ];
  const matches =
    tests.map((test) => map.sections.filter(test)).find(({ length }) => length > 0) ?? [];
  // Of equal headings the outermost is meant, unless that is the title.
  const rank = ({ depth }: Section): number => (depth === 1 ? Infinity : depth);
  const outermost = Math.min(...matches.map(rank));
  const [first, ...others] = matches.filter((section) => rank(section) === outermost);
  if (first && others.length === 0) return first;
  if (first) {
    const anchors = [first, ...others].map(({ slug }) => quote(`--section "#${slug}"`));
    throw new SkillsError(
      `Several sections are headed ${quote(heading)}. Give one by its anchor: ${listOf(anchors, 8, 'or')}.`,
    );
  }
  throw new SkillsError(
    `${quote(map.path)} has no section headed ${quote(heading)}.${nearestOnes(
      heading,
      map.sections.map(({ title }) => title),
    )}`,
  );
}
