// Parts of messages that several rules share. A command must work when it is pasted into a shell.
import type { Document, Section, Skill, Workspace } from '../model/index.js';
import { formatNumber, groupBy, looseName, memoizeWeakly, quote } from '../util/index.js';

const BARE = /^[\p{L}\p{N}_./][\p{L}\p{M}\p{N}_./:+-]*$/u;
/** What a shell acts on even between double quotes. */
const EXPANDED = /["$`\\!]/;

const byName = memoizeWeakly((skills: readonly Skill[]) =>
  groupBy(skills, ({ name }) => looseName(name)),
);

/** A command in backticks. Unlike `quote`, it is never cut short. */
export function skillsCommand(...words: readonly string[]): string {
  return `\`skills ${words.map(shellWord).join(' ')}\``;
}

export function shellWord(word: string): string {
  if (BARE.test(word) || /^--[a-z-]+$/.test(word)) return word;
  return EXPANDED.test(word) ? `'${word.replaceAll("'", String.raw`'\''`)}'` : `"${word}"`;
}

/** How a command names a skill: by its name if that is plain and its alone, or else by its path. */
export function skillOperand(skill: Skill, { skills }: Workspace): string {
  const namesakes = byName(skills).get(looseName(skill.name));
  const isShared = namesakes?.some(({ path }) => path !== skill.path);
  if (!isShared && /^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(skill.name)) return skill.name;
  const path = skill.flat || skill.dir === '' ? skill.path : skill.dir;
  return /^[^-].*\//.test(path) ? path : `./${path}`;
}

/** How `--section` names a section: by its title if that is plain and its alone, or else by its anchor. */
export function sectionOperand(map: Document, section: Section): string {
  const { title } = section;
  // `sections` and `slug` each cost a parse, so the raw text is searched first.
  const isShared =
    map.text.indexOf(title) !== map.text.lastIndexOf(title) &&
    map.sections.filter((other) => other.title === title).length > 1;
  return !isShared && /^[^-#`][^`]{0,79}$/.test(title) ? title : `#${section.slug}`;
}

/** "520 lines (budget 500)". A size that is within its limit, or has none, stands alone. */
export function sizeAndBudget(size: number, unit: string, limit: number): string {
  const budget = limit > 0 && size > limit ? ` (budget ${formatNumber(limit)})` : '';
  return `${formatNumber(size)} ${unit}${budget}`;
}

/** How a message opens about an audience's catalog. `.` is the project's own folder. */
export function catalogOf(audience: string): string {
  return audience === '.' ? "The project's catalog" : `The catalog of ${quote(audience)}`;
}

/** Says where to give a key this value: "`"ignore": ["vendor"]` in `.skillsrc.json`". */
export function configLine(key: string, value: unknown): string {
  const json = JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
    .replace(/\n */g, ' ');
  return `\`"${key}": ${json}\` in \`.skillsrc.json\``;
}

/** The line of the config that sets one rule. */
export function ruleLine(id: string, setting: unknown): string {
  return configLine('rules', { [id]: setting });
}
