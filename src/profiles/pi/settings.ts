// The `skills` list of pi's settings holds more roots, and patterns that turn skills off or on.
import ignore from 'ignore';
import picomatch from 'picomatch';
import type { Listing, Refusal, Skill } from '../../model/index.js';
import type { JsonFile, Keys } from '../../parse/json-file.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  isWithin,
  joinPath,
  quote,
  relativePath,
  type Span,
} from '../../util/index.js';
import { skips } from '../parts/refusals.js';
import { movableFolder, pluginRoot, settingsRoot } from '../parts/roots.js';
import { mappingAt, pathFrom, textsAt, turnedOff, valueAt } from '../parts/settings.js';
import type { ProjectReader, RootSpec, User } from '../profile.js';

const PATTERN = /^[!+-]/;
/** Such as `git:github.com/team/kit@v1`, with its host and its path. */
const GIT_SOURCE =
  /^(?:git:|(?=\w+:\/\/))(?:\w+:\/\/)?(?:git@)?([^/:]+)[/:]([^@#]+?)(?:\.git)?(?:[@#].*)?$/;
const IGNORE_FILES = ['.gitignore', '.ignore', '.fdignore'];

export function agentFolder(user: User): string {
  return movableFolder(user, 'PI_CODING_AGENT_DIR', '.pi/agent');
}

/** The project's, and then the user's. */
export function settingsFiles(reader: ProjectReader, base = ''): JsonFile[] {
  const { user, start = base } = reader;
  const folders = [joinPath(start, '.pi'), ...(user ? [agentFolder(user)] : [])];
  return folders.map((folder) => reader.json(childPath(folder, 'settings.json')));
}

/** A root from settings beats the usual ones of its layer. A package's manifest may list its folders of skills. */
export function extraRoots(reader: ProjectReader): RootSpec[] {
  const named = settingsFiles(reader).flatMap(({ file, value }, index) =>
    textsAt(value, 'skills')
      .flatMap((path) =>
        PATTERN.test(path) ? [] : (pathFrom(dirName(file.path), path, reader) ?? []),
      )
      .map((path) => settingsRoot(path, index === 0 ? 2 : -1)),
  );
  const packaged = packagesOf(reader).flatMap(({ dir }) => {
    const manifest = mappingAt(reader.json(childPath(dir, 'package.json')).value, 'pi');
    const folders = textsAt(manifest, 'skills').map((path) => path.replace(/\/?\*.*/, ''));
    const hasNone = folders.length === 0 && Object.keys(manifest).length > 0;
    return hasNone ? [] : pluginRoot(dir, folders);
  });
  return [...named, ...packaged];
}

/** Each package's folder, and the keys that lead to its own patterns. Installed ones lie beside the settings. */
function packagesOf(reader: ProjectReader): { dir: string; settings: JsonFile; keys: Keys }[] {
  return settingsFiles(reader).flatMap((settings) =>
    [valueAt(settings.value, 'packages')].flat().flatMap((entry, index) => {
      const [source] = [...textsAt(entry), ...textsAt(entry, 'source')];
      const written = source
        ?.replace(/^npm:(@?[^@]+).*/, 'npm/node_modules/$1')
        .replace(GIT_SOURCE, 'git/$1/$2');
      const dir = written && pathFrom(dirName(settings.file.path), written, reader);
      return dir === undefined ? [] : { dir, settings, keys: ['packages', index, 'skills'] };
    }),
  );
}

/**
 * `!glob` turns skills off, `+path` turns one back on, and `-path` turns one off for good.
 * A package's list also turns off all that its plain globs leave out.
 */
export function disabledBySettings(
  { seenAt, root }: Skill,
  reader: ProjectReader,
): Partial<Listing> {
  const owner =
    root.layer === 'plugin' ? packagesOf(reader).find(({ dir }) => dir === root.base) : undefined;
  const usual = settingsFiles(reader, root.base)[root.layer === 'project' ? 0 : 1];
  const { settings = usual, keys = ['skills'] } = owner ?? {};
  if (!settings || valueAt(settings.value, ...keys) === undefined) return {};

  const fromRoot = relativePath(dirName(root.path), seenAt);
  const paths = [fromRoot, dirName(fromRoot)];
  const isExact = (path: string): boolean => paths.includes(joinPath(path));
  const fitsGlob = (glob: string): boolean =>
    glob !== '' && [...paths, ...paths.map(baseName)].some((path) => picomatch.isMatch(path, glob));
  const patterns = settings.strings(keys);
  const marked = (mark: string, matches: typeof isExact): Span | undefined =>
    patterns.find(({ value }) => value.startsWith(mark) && matches(value.slice(1)));
  const plain = patterns.filter(({ value }) => !PATTERN.test(value));
  const isUnlisted =
    owner &&
    (plain.length > 0 || patterns.length === 0) &&
    !plain.some(({ value }) => fitsGlob(value));
  const excluded = isUnlisted ? settings.locate(keys) : marked('!', fitsGlob);
  return turnedOff('skills', marked('-', isExact) ?? (marked('+', isExact) ? undefined : excluded));
}

/** The scan heeds the ignore files that stand in the root and below it, and none above it. */
export function ignoredInRoot(
  { seenAt, root, path }: Skill,
  reader: ProjectReader,
): Refusal | undefined {
  const file = ancestors(seenAt)
    .filter((dir) => isWithin(root.path, dir))
    .flatMap((dir) => IGNORE_FILES.map((name) => reader.readText(childPath(dir, name))))
    .find(({ path: list, text }) => {
      const relative = relativePath(dirName(list), seenAt);
      return text && ignore({ allowRelativePaths: true }).add(text).ignores(relative);
    });
  if (!file) return undefined;
  const message = `A pattern in ${quote(file.path)} matches the skill, and pi heeds that file`;
  return skips(path, message, 'Move the pattern to an ignore file above the root');
}
