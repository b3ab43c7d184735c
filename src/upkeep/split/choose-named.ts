import { nearestOnes } from '../../catalog/lookup.js';
import { placeholderIn, plainTitle, subsectionsOf } from '../../analysis/index.js';
import type { Document, Section } from '../../model/index.js';
import {
  baseName,
  encloses,
  foldCase,
  lineOf,
  listOf,
  quote,
  SkillsError,
} from '../../util/index.js';
import { bodyOf } from './layout.js';
import type { Choice, Preview, SplitSource } from './source.js';

/** The sections given with `--section`: by heading, or by anchor after a `#`. */
export function chooseNamed(
  source: SplitSource,
  headings: readonly string[],
  preview: Preview,
): Choice {
  const named = [...new Set(headings.map((heading) => sectionNamed(heading, source.document)))];
  const outermost = named.filter(
    (section) => !named.some((other) => other !== section && encloses(other, section.start)),
  );
  for (const section of outermost) refuseIfTemplated(section, source);

  const inPieces = (section: Section): Section[] => {
    if (whyEmpty(section, source)) return [];
    const parts = subsectionsOf(section, source.document.sections);
    return parts.length > 0 && preview.brokenLimit([section]) ? parts.flatMap(inPieces) : [section];
  };
  const sections = outermost.flatMap(inPieces);
  const limit = preview.brokenLimit(sections);
  if (limit !== undefined)
    throw new SkillsError(
      `Moving ${listOf(outermost.map(({ title }) => quote(title)))} would take the Atlas past \`atlas-budget\`, which allows ${limit}. Divide the text with subheadings, shorten it, or raise the limit.`,
    );
  const reasons = outermost.map((section) => ({ section, reason: whyEmpty(section, source) }));
  return { sections, kept: reasons.filter(({ reason }) => reason) };
}

function refuseIfTemplated(section: Section, { skill, document: map }: SplitSource): void {
  const placeholder = placeholderIn(skill, section);
  if (!placeholder) return;
  const line = lineOf(map, placeholder.start);
  const verb = placeholder.kind === 'command' ? 'runs' : 'replaces';
  throw new SkillsError(
    `${quote(section.title)} has to stay: the harness ${verb} ${quote(placeholder.text)} on line ${line}, and would not in an Atlas file.`,
  );
}

/** Why a section has nothing to move, or else an empty text. */
function whyEmpty(section: Section, source: SplitSource): string {
  const { start, end } = bodyOf(section, source);
  const text = source.document.text.slice(start, end).trim();
  if (text === '') return 'is empty';
  if (/[\r\n]/.test(text)) return '';
  const page = source.skill.atlas.find(
    ({ path, sections }) =>
      text.includes(baseName(path)) && sections.some(({ title }) => title === section.title),
  );
  return page ? `is already in ${quote(baseName(page.path))}` : '';
}

/** The section with this title, or with this anchor. Throws unless exactly one is meant. */
export function sectionNamed(heading: string, map: Document): Section {
  const loose = (text: string): string =>
    foldCase(text.replace(/^#+\s|[`*]/g, '').replace(/\s+/g, ' ')).trim();
  const tests: ((section: Section) => boolean)[] = [
    ({ slug }) => `#${slug}` === heading,
    ({ title }) => title === heading,
    ({ title }) => loose(title) === loose(heading),
    ({ slug }) => slug === heading,
    // "Deploy" is enough for "🚀 2. Deploy (staging only)".
    ({ title }) =>
      heading !== '' &&
      [title.replace(/ \(.*/, ''), plainTitle(title)].map(loose).includes(loose(heading)),
  ];
  const matches =
    tests.map((test) => map.sections.filter(test)).find(({ length }) => length > 0) ?? [];
  // Of equal headings the outermost is meant, unless that is the title.
  const rank = ({ depth }: Section): number => (depth === 1 ? Infinity : depth);
  const outermost = Math.min(...matches.map(rank));
  const [first, ...others] = matches.filter((section) => rank(section) === outermost);
  if (first && others.length === 0) return first;
  if (first) {
    const anchors = [first, ...others].map(({ slug }) => quote(`#${slug}`));
    throw new SkillsError(
      `Several sections are headed ${quote(heading)}. Give one by its anchor: ${listOf(anchors, 8, 'or')}.`,
    );
  }
  const names = map.sections.map(({ slug, title }) =>
    heading.startsWith('#') ? `#${slug}` : title,
  );
  const holding = names.filter((name) => loose(name).includes(loose(heading).replace(/^#/, '')));
  const hint = nearestOnes(heading, holding.length > 0 ? holding : names);
  throw new SkillsError(`${quote(map.path)} has no section headed ${quote(heading)}.${hint}`);
}
