// Places and shapes that more than one loader skips.
import {
  childPath,
  count,
  isMarkdown,
  quote,
  type Refusal,
  type Skill,
  stem,
  wholeFile,
} from '../../kit/index.js';
import type { Placement, Site } from '../profile.js';

export function skips(file: string, message: string, help: string, doubtful = false): Refusal {
  return { at: wholeFile(file), message, help, outcome: 'skips', doubtful };
}

export function tooDeep(
  { trail = [] }: Placement,
  skill: Skill,
  deepest: number,
  doubtful = false,
): Refusal | undefined {
  if (trail.length <= deepest) return undefined;
  const root = quote(skill.root.path || '.');
  return skips(
    skill.path,
    `Skill is ${count(trail.length, 'folder')} below ${root}, and the loader looks only ${count(deepest, 'folder')} down`,
    `Move its folder directly into ${root}`,
    doubtful,
  );
}

export function blankBody({ map, path }: Skill): Refusal | undefined {
  if (map.body.trim() !== '') return undefined;
  return skips(
    path,
    'The Map has no text after its frontmatter',
    'Write the instructions, or delete the skill',
  );
}

/** Markdown files directly in a root that were plainly meant as skills. */
export function looseSkills(root: string, site: Site): Refusal[] {
  return [...site.tree.list(root).keys()]
    .filter((name) => isMarkdown(name) && !/^(?:skill|readme|index|agents|claude)\./i.test(name))
    .map((name) => childPath(root, name))
    .filter(
      (path) =>
        site.tree.entry(path) === 'file' && site.document(path).frontmatter.field('description'),
    )
    .map((path) =>
      skips(
        path,
        'A skill must be a folder, and this is a loose file',
        `Move it to ${quote(`${childPath(root, stem(path))}/SKILL.md`)}`,
      ),
    );
}
