// The config's globs and the baseline's entries, which must go on applying to the skill.
import type { Config } from '../../config/config.js';
import { globMatcher } from '../../config/globs.js';
import { BASELINE_NAME, readBaseline } from '../../lint/baseline.js';
import { replace, type Replacement } from '../../model/index.js';
import { LARGEST_JSON, parseJson } from '../../parse/json-file.js';
import { pathAfter } from '../../references/index.js';
import { escapeRegExp, isRecord, type Located } from '../../util/index.js';
import { jsonString } from './names.js';
import type { Renaming } from './renaming.js';

/** The globs of `ignore` and `overrides`, wherever they are written. */
export function globsOf({ layers }: Config): Located<string>[] {
  const files = new Set(layers.flatMap(({ origin }) => origin?.json ?? []));
  return [...files].flatMap((json) => [
    ...json.strings(['ignore']),
    ...(isRecord(json.value) && Array.isArray(json.value.overrides)
      ? json.value.overrides
      : []
    ).flatMap((_, index) => json.strings(['overrides', index, 'files'])),
  ]);
}

/** Whether a glob matches some of the skill's files now, and would cease to. */
export function losesSkill(glob: string, renaming: Renaming, globAfter = glob): boolean {
  const matcher = (text: string): ((path: string) => boolean) =>
    globMatcher([text.replace(/^!/, '')]);
  const [matches, willMatch] = [matcher(glob), matcher(globAfter)];
  return renaming.skills
    .flatMap(({ files }) => files)
    .some(({ path }) => matches(path) && !willMatch(pathAfter(renaming.moves, path)));
}

/** For a name behind a wildcard or among braces, which is in no path that could be followed. */
export function globEdits(globs: readonly Located<string>[], renaming: Renaming): Replacement[] {
  const { skills, name, workspace } = renaming;
  const word = new RegExp(
    `(?<=["!/{,(|])${escapeRegExp(skills[0].dirName)}(?=["/},)|]|\\.md)`,
    'g',
  );
  return globs.flatMap(({ file, start, end, value }) => {
    if (!losesSkill(value, renaming)) return [];
    const source = workspace.reader.readText(file).text.slice(start, end);
    const mend = [...source.matchAll(word)].find(({ index, 0: old }) => {
      const mended = JSON.parse(
        source.slice(0, index) + name + source.slice(index + old.length),
      ) as string;
      return !losesSkill(value, renaming, mended);
    });
    return mend
      ? replace({ file, start: start + mend.index, end: start + mend.index + mend[0].length }, name)
      : [];
  });
}

export function baselineEdits(renaming: Renaming): Replacement[] {
  const { tree } = renaming.workspace.reader;
  const { references } = renaming.workspace;
  const entries = readBaseline(tree);
  if (!entries) return [];
  const json = parseJson(tree.readText(BASELINE_NAME, LARGEST_JSON));
  const counts = new Map<string, number>();

  return entries.flatMap(({ owner, rule, subject }) => {
    const index = counts.get(owner) ?? 0;
    counts.set(owner, index + 1);
    const moved = pathAfter(renaming.moves, owner);
    // A subject is a path as its file writes it, or the name of a skill that it is confused with.
    const isTwin = rule === 'description-overlap' && renaming.oldNames.includes(subject);
    const after = isTwin
      ? renaming.name
      : references
          .retarget(renaming.moves, [{ path: owner, text: subject }])
          .reduceRight(
            (text, change) => text.slice(0, change.start) + change.text + text.slice(change.end),
            subject,
          );
    return [
      ...(index === 0 && moved !== owner ? [jsonString(json.key(['findings', owner]), moved)] : []),
      ...(after === subject
        ? []
        : [jsonString(json.locate(['findings', owner, index, 'subject']), after)]),
    ];
  });
}
