// Maps that are no skills: translations for people to read, and templates for new skills.
import type { Document } from '../model/index.js';
import { BLANK_NAME } from '../references/index.js';
import {
  baseName,
  dirName,
  isWithin,
  languageOf,
  looseName,
  partition,
  withoutLocale,
} from '../util/index.js';

export interface SetAside {
  /** Of the Map. */
  readonly path: string;
  readonly kind: 'translation' | 'template';
}

/** A tree of docs or translations, perhaps with its locale in its name: `docs`, `i18n`, `docs-zh`. */
const TRANSLATED_TREE =
  /^[._]?(?:docs?|documentation|translat(?:ions?|ed)|i18n|l10n|locales?|locali[sz]ations?|langs?)(?:[-_.](.+))?$/;
/** `templates`, `_template`, `skill-template`, `template-skill`, `skeleton`. */
const TEMPLATE_FOLDER =
  /^[._]*(?:(?:new[-_])?skills?[-_.])?(?:templates?|skeleton|boilerplate|scaffold)(?:[-_]skills?)?_*$/i;
const BLANK_DESCRIPTION = /^(?:[{<[]|TODO\b|replace (?:this|with|me)\b)/i;

/**
 * @param scanned The Maps where some harness or plugin looks for a skill, which are skills whatever they hold.
 * @param named Paths from the command line, which are linted whatever they hold.
 */
export function findSetAside(
  found: readonly string[],
  scanned: ReadonlySet<string>,
  named: readonly string[],
  document: (path: string) => Document,
): SetAside[] {
  const maps = [...new Set(found)].sort();
  const loose = maps.filter((map) => !scanned.has(map));
  const templates = new Set(loose.filter((map) => isTemplate(map, document)));
  const translations = translationsAmong(loose, maps, document);

  const aside = new Set([...templates, ...translations]);
  const skills = maps.filter((map) => !aside.has(map));
  // A named folder that also holds real skills was named for those, so its templates and
  // translations stay aside.
  const onlyAside = named.filter((path) => !skills.some((map) => isWithin(path, map)));
  const isNamed = (map: string): boolean =>
    named.includes(dirName(map)) || onlyAside.some((path) => isWithin(path, map));
  return maps
    .filter((map) => skills.length > 0 && aside.has(map) && !isNamed(map))
    .map((path) => ({ path, kind: templates.has(path) ? 'template' : 'translation' }));
}

/** The language of a path under a locale folder in a tree of docs or translations. */
function languageOfPath(path: string): string | undefined {
  const names = dirName(path).toLowerCase().split('/');
  const tree = names.findIndex((name) => TRANSLATED_TREE.test(name));
  if (tree < 0) return undefined;
  const suffix = TRANSLATED_TREE.exec(names[tree] ?? '')?.[1] ?? '';
  // A root's own folders are categories, as in `skills/docs/it`.
  const isCategory = /^docs?$/.test(names[tree] ?? '') && names[tree - 1] === 'skills';
  return isCategory
    ? undefined
    : [suffix, ...names.slice(tree + 1), names[tree - 1] ?? ''].map(languageOf).find(Boolean);
}

/** Where every copy is under a locale, the English one, or else the first, is the skill. */
function translationsAmong(
  loose: readonly string[],
  maps: readonly string[],
  document: (path: string) => Document,
): string[] {
  const localised = new Set(loose.filter((map) => languageOfPath(map)));
  if (localised.size === 0) return [];
  const namesOf = (map: string): string[] => {
    const names = [baseName(dirName(map)), valueOf('name', document(map))];
    return names.map((name) => withoutLocale(looseName(name))).filter(Boolean);
  };
  const taken = new Set(maps.filter((map) => !localised.has(map)).flatMap(namesOf));
  const isEnglish = (map: string): boolean => /^en/.test(languageOfPath(map) ?? '');
  const englishFirst = partition([...localised], isEnglish).flat();
  return englishFirst.filter((map) => {
    const names = namesOf(map);
    const isNamesake = names.some((name) => taken.has(name));
    if (!isNamesake) for (const name of names) taken.add(name);
    return isNamesake;
  });
}

/** Real skills are also kept under `templates`, or are about templates, so the place is not enough. */
function isTemplate(map: string, document: (path: string) => Document): boolean {
  const names = dirName(map).split('/');
  const [folder = '', parent] = names.toReversed();
  if (/\{\{.+\}\}/.test(folder)) return true;
  if (!names.some((name) => TEMPLATE_FOLDER.test(name))) return false;

  const name = valueOf('name', document(map));
  const description = valueOf('description', document(map));
  if (BLANK_NAME.test(name) || BLANK_DESCRIPTION.test(description)) return true;
  if (!TEMPLATE_FOLDER.test(folder)) return false;
  const passesForASkill = parent === 'skills' && name === folder;
  return /^[._]/.test(folder) || name === '' || (TEMPLATE_FOLDER.test(name) && !passesForASkill);
}

/** From the raw text, since a template's `{{name}}` and a careless translation are not YAML. */
function valueOf(key: 'name' | 'description', { text }: Document): string {
  const value = new RegExp(`^${key}:(.*)`, 'm').exec(text.slice(0, 4096))?.[1] ?? '';
  return value.trim().replace(/^(["'])(.*)\1$/, '$2');
}
