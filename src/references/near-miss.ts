import type { Files, Skill } from '../model/index.js';
import {
  ancestors,
  baseName,
  dirName,
  groupBy,
  joinPath,
  looseName,
  relativePath,
  stem,
} from '../util/index.js';

const indexes = new WeakMap<Skill['files'], Map<string, { path: string }[]>>();

const nameKey = (path: string): string => looseName(baseName(path));
const stemKey = (path: string): string => `${dirName(path)}/${looseName(stem(path))}`;

/** The skill's files that a missing path may mean: that name in any folder, or that stem beside it. */
export function nearMisses({ files, path: map }: Skill, missing: string): string[] {
  let index = indexes.get(files);
  if (!index) {
    const keyed = files.flatMap(({ path }) =>
      path === map ? [] : [nameKey(path), stemKey(path)].map((key) => ({ key, path })),
    );
    indexes.set(files, (index = groupBy(keyed, ({ key }) => key)));
  }
  const found = index.get(nameKey(missing)) ?? index.get(stemKey(missing)) ?? [];
  return found.map(({ path }) => path);
}

/** What a missing path may mean outside the skill, at its nearest. `from` is where it starts. */
export function matchesElsewhere(written: string, from: string, files: Files): string[] {
  const names = written.split('/').filter((name) => !/^\.*$/.test(name));
  if (names.length < 2 && !written.startsWith('../')) return [];
  // The commonest slip is one `../` too few or too many.
  const atAnotherLevel = [from, ...ancestors(from)]
    .map((dir) => joinPath(dir, ...names))
    .find((path) => files.kind(path));
  if (atAnotherLevel) return [atAnotherLevel];

  const tail = names.slice(written.endsWith('/') ? -1 : -2).join('/');
  const stepsUp = (path: string): number => relativePath(from, path).lastIndexOf('../');
  const real = files
    .named(baseName(tail))
    .filter((path) => `/${path}`.endsWith(`/${tail}`))
    .flatMap((path) => files.realPath(path) ?? []);
  const nearest = real.reduce((fewest, path) => Math.min(fewest, stepsUp(path)), Infinity);
  return [...new Set(real)].filter((path) => stepsUp(path) === nearest);
}
