import type { Workspace } from '../../model/index.js';
import { ancestors, baseName, groupBy } from '../../util/index.js';

/** Folder names, less any `_` or `.` around them, that say that the skills inside are not worked on here. */
const FOLDERS = {
  vendored: /^(?:vendor(?:s|ed)?|third[-_]?party|3rd[-_]?party|externals?|upstream|imported)$/,
  archived: /^(?:archived?|archives|attic|deprecated|retired|obsolete|legacy|old|backups?|bak)$/,
  'like test data': /^(?:(?:test[-_])?fixtures?|test[-_]?data)$/,
};

/** The outermost of `FOLDERS` that hold skills. A skill that is itself called `backup` does not count. */
export function ignoreOffers(
  workspace: Workspace,
): { glob: string; looks: string; skills: number }[] {
  const homes = workspace.distinctSkills.filter(({ root }) => root.layer !== 'user');
  const byFolder = groupBy(homes, ({ dir, path, flat }) =>
    ancestors(flat ? path : dir).findLast(looksOf),
  );
  return [...byFolder].flatMap(([folder = '', inside]) => {
    const looks = looksOf(folder);
    const glob = `${folder.replace(/[\\*?[\]{}()!]/g, '\\$&')}/**`;
    return looks ? { glob, looks, skills: inside.length } : [];
  });
}

function looksOf(folder: string): string | undefined {
  const name = baseName(folder)
    .toLowerCase()
    .replace(/^[._]+(?:skills?[-_])?|^skills?[-_]|[-_]skills?$|_+$/g, '');
  return Object.entries(FOLDERS).find(([, names]) => names.test(name))?.[0];
}
