import { groupBy, type Skill, uniqueBy, withUnixLines, type Workspace } from '../kit/index.js';

/** From the surest sign that two skills are one, to the weakest. */
const LIKENESSES: readonly ((skill: Skill) => string)[] = [
  ({ dir, flat, path }) => (flat ? path : dir),
  ({ name }) => name,
  ({ map, frontmatter }) =>
    `${frontmatter.string('description')?.value ?? ''}\0${withUnixLines(map.body)}`,
  ({ frontmatter }) => frontmatter.string('description')?.value ?? '',
  ({ map }) => (map.body.length > 200 ? withUnixLines(map.body) : ''),
];

/** For each skill's Map, the path that it had before, if it was there at all. */
export function pairSkills(
  before: Workspace,
  after: Pick<Workspace, 'skills'>,
): Map<string, string> {
  const pairs = new Map<string, string>();
  let [gone, added] = [
    uniqueBy(before.skills, ({ path }) => path),
    uniqueBy(after.skills, ({ path }) => path),
  ];
  for (const likeness of LIKENESSES) {
    if (gone.length === 0 || added.length === 0) break;
    const candidates = groupBy(gone, likeness);
    for (const [key, [skill, ...rivals]] of groupBy(added, likeness)) {
      const match = candidates.get(key);
      if (match?.length === 1 && rivals.length === 0 && (key !== '' || likeness === LIKENESSES[0]))
        pairs.set(skill.path, match[0].path);
    }
    const taken = new Set(pairs.values());
    [gone, added] = [
      gone.filter(({ path }) => !taken.has(path)),
      added.filter(({ path }) => !pairs.has(path)),
    ];
  }
  return pairs;
}
