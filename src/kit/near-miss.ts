import { groupBy } from './collections.js';
import type { Skill } from './model.js';
import { baseName, dirName, stem } from './paths.js';
import { looseName } from './words.js';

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
