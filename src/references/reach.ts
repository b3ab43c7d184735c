import type { Document, SkillFile } from '../model/index.js';
import {
  ancestors,
  baseName,
  dirName,
  foldCase,
  groupBy,
  isMarkdown,
  percentDecoded,
  stem,
} from '../util/index.js';
import { spellingsOf, splitDestination } from './destination.js';

const WILDCARD = /[*<{[$]/;
/** Names that the mention scan finds whole. Any other is sought in the text itself. */
const ORDINARY_NAME = /^[\w.-]+\.(?:md|txt|py|sh|js|ts|json|ya?ml)$/;
const MODULE = /\.(?:py|[cm]?[jt]s|rb)$/;
const IMPORT_LINE = /\b(?:import|from|require(?:_relative)?)\b.{1,200}/g;
const COMPUTED_NAME = /\breferences?\/[*{$%]/;

/**
 * How many steps each file is from the Map. It errs towards "reached": a bare file name, a folder
 * or a glob will do, since an agent can follow any of them.
 */
export function hopsFromMap(
  files: readonly SkillFile[],
  document: (path: string) => Document,
): Map<string, number> {
  const [map] = files;
  const hops = new Map(map ? [[map.path, 0]] : []);
  if (!map || files.length === 1) return hops;

  const byKey = groupBy(
    files.flatMap((file) => keysOf(file).map((key) => ({ key, file }))),
    ({ key }) => key,
  );
  const oddlyNamed = files.filter(({ name }) => !ORDINARY_NAME.test(baseName(name)));
  const unreached = (candidates: readonly SkillFile[]): SkillFile[] =>
    candidates.filter(({ path }) => !hops.has(path));

  const citedBy = (file: SkillFile): SkillFile[] => {
    if (!isMarkdown(file.name))
      return usedByScript(
        file.content.text,
        unreached(files).filter(({ name }) => /^references?\//.test(name)),
      );
    const page = document(file.path);
    const { mentions, text } = page;
    const keys = new Set(
      [...new Set(mentions.map((mention) => mention.text))].flatMap((written) =>
        keysCitedAs(foldCase(percentDecoded(written)), dirName(file.name)),
      ),
    );
    for (const [, folder = ''] of text.matchAll(/\b(references?)[`*]{0,2} (?:folder|director)/gi))
      keys.add(`${folder.toLowerCase()}/`);
    // An escape or an entity hides a name from the scan, and only such a link is parsed for this.
    const keyOf = (target: string): string =>
      foldCase(baseName(percentDecoded(splitDestination(target).file)));
    const isNew = (key: string): boolean => !keys.has(key) && byKey.has(key);
    for (const { target } of page.links((each) => isNew(keyOf(each)))) keys.add(keyOf(target));
    return [
      ...[...keys].flatMap((key) => byKey.get(key) ?? []).map((each) => each.file),
      ...namedIn(text, unreached(oddlyNamed)),
    ];
  };

  // Scripts wait until the Markdown is done, and are read only while they could still matter.
  const [pages, others]: [SkillFile[], SkillFile[]] = [[map], []];
  const isWorthReading = (): boolean =>
    unreached(files).some(({ name }) => /^references?\//.test(name));
  for (
    let file;
    hops.size < files.length &&
    (file = pages.shift() ?? (isWorthReading() ? others.shift() : undefined));
  ) {
    for (const next of citedBy(file)) {
      if (hops.has(next.path)) continue;
      hops.set(next.path, (hops.get(file.path) ?? 0) + 1);
      (isMarkdown(next.name) ? pages : others).push(next);
    }
  }
  return hops;
}

/** Its own name, its path without the extension, and each folder above it, with a closing `/`. */
function keysOf({ name }: SkillFile): string[] {
  const folded = foldCase(name);
  const folders = ancestors(folded).filter(Boolean);
  return [
    baseName(folded),
    folded.replace(/\.\w+$/, ''),
    ...folders.map((folder) => `${baseName(folder)}/`),
  ];
}

function keysCitedAs(mention: string, fromDir: string): string[] {
  const path = mention
    .replace(/(?<=\w)\\_/g, '_')
    .replaceAll('\\', '/')
    .replace(/^[$<{][^/]*\//, '')
    .replace(/^(?:\.\.?\/)+/, '');
  const wildcard = path.search(WILDCARD);
  if (wildcard >= 0)
    return [
      baseName(path),
      `${baseName(dirName(path.slice(0, wildcard + 1))) || baseName(fromDir)}/`,
    ];
  if (path.endsWith('/')) return [`${baseName(path.slice(0, -1))}/`];
  return [baseName(path), `${baseName(path)}/`, path, path.replace(/\.\w+$/, '')];
}

/** A script may also import a module by its stem, or work out a file's name in the folder. */
function usedByScript(text: string, files: readonly SkillFile[]): SkillFile[] {
  if (COMPUTED_NAME.test(text)) return [...files];
  const imported = new Set(text.match(IMPORT_LINE)?.flatMap((line) => line.split(/[^\w-]+/)));
  return [
    ...namedIn(text, files),
    ...files.filter(({ name }) => MODULE.test(name) && imported.has(stem(name))),
  ];
}

function namedIn(text: string, files: readonly SkillFile[]): SkillFile[] {
  if (files.length === 0) return [];
  const folded = foldCase(text);
  return files.filter(({ name }) =>
    spellingsOf(baseName(name)).some((written) => folded.includes(foldCase(written))),
  );
}
